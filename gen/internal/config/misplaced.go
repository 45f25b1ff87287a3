package config

import (
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/schemart"
)

// misplaced says where an unknown key belongs, if it is in an output and belongs at the top level, or the reverse.
// Both have the sections go and ts, so that is easily done. For any other violation it returns "".
func misplaced(v schemart.Violation) string {
	if v.Keyword != "additionalProperties" {
		return ""
	}
	schema, err := source.Parse("config.schema.json", Schema)
	if err != nil {
		return ""
	}
	keys := strings.Split(v.Pointer, "/")[1:]
	isInOutput := len(keys) > 2 && keys[0] == "outputs"
	switch {
	case isInOutput && declares(schema, "", keys[2:]):
		return strings.Join(keys[2:], ".") + " belongs at the top level of the config, and not in an output; move it there"
	case !isInOutput && declares(schema, "/definitions/output", keys):
		return strings.Join(keys, ".") + " belongs in an output, and not at the top level of the config; move it there"
	}
	return ""
}

// declares reports whether some keys lead to a property, from the part of a schema that is at a pointer.
func declares(schema *source.Value, pointer string, keys []string) bool {
	for _, key := range keys {
		pointer += "/properties/" + key
		if ref := schema.Find(pointer + "/$ref"); ref != nil {
			pointer = strings.TrimPrefix(ref.Text, "#")
		}
	}
	return schema.Find(pointer) != nil
}
