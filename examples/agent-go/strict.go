package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// What OpenAI's strict mode takes.
var (
	strictKeywords = strings.Fields(`title description type enum const anyOf $ref $defs properties required additionalProperties
		items pattern format multipleOf minimum maximum exclusiveMinimum exclusiveMaximum minItems maxItems`)
	strictFormats = strings.Fields("date-time time date duration email hostname ipv4 ipv6 uuid")
)

// checkStrict is the mock's check of a schema in a request.
func checkStrict(at string, isStrict bool, root object) error {
	switch {
	case !isStrict:
		return fmt.Errorf("%s: the mock serves only strict mode", at)
	case root["type"] != "object" || root["anyOf"] != nil:
		return fmt.Errorf("%s: the root must be an object", at)
	}
	return errors.Join(strictFaults(at, root)...)
}

func strictFaults(at string, value any) (faults []error) {
	schema, _ := value.(object)
	need := func(holds bool, rule string) {
		if !holds {
			faults = append(faults, fmt.Errorf("%s: %s", at, rule))
		}
	}
	for keyword := range schema {
		need(slices.Contains(strictKeywords, keyword), keyword+" is not permitted")
	}
	format, hasFormat := schema["format"].(string)
	need(!hasFormat || slices.Contains(strictFormats, format), "the format "+format+" is not permitted")
	need(schema["type"] != nil || schema["anyOf"] != nil || schema["$ref"] != nil, "a type is required")
	need(schema["type"] != "object" || schema["additionalProperties"] == false, "additionalProperties must be false")

	properties, _ := schema["properties"].(object)
	required, _ := schema["required"].([]any)
	for name, member := range properties {
		need(slices.Contains(required, any(name)), name+" must be required")
		faults = append(faults, strictFaults(at+"/properties/"+name, member)...)
	}
	definitions, _ := schema["$defs"].(object)
	for name, definition := range definitions {
		faults = append(faults, strictFaults(at+"/$defs/"+name, definition)...)
	}
	branches, _ := schema["anyOf"].([]any)
	for i, branch := range branches {
		faults = append(faults, strictFaults(fmt.Sprint(at, "/anyOf/", i), branch)...)
	}
	if schema["type"] == "array" {
		faults = append(faults, strictFaults(at+"/items", schema["items"])...)
	}
	return faults
}
