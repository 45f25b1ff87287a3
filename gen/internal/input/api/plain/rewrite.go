package plain

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// Rewrite returns a schema with plain keywords in place of those that have a plain equal. It leaves the subschemas
// as they are, for their own turn.
func Rewrite(written *source.Value) (schema *source.Value, warnings []*source.Diagnostic) {
	if written.Kind != source.Object {
		return written, nil
	}
	schema = written.Without("$recursiveAnchor") // the caller has read it, and 2020-12 has no such flag
	if required := schema.Get("required"); required != nil && required.Kind == source.Bool {
		schema = schema.Without("required")
		if required.Bool {
			warnings = append(warnings, source.Errorf(required.Pos,
				`"required": true is ignored; list the member's name in "required" of the enclosing object`))
		}
	}
	for _, name := range []string{"nullable", "x-nullable"} {
		if flag := schema.Get(name); flag != nil && flag.Kind != source.Bool {
			warnings = append(warnings, source.Errorf(flag.Pos, "%q must be a boolean, and is ignored; write true or false, without quotes", name))
		}
	}
	for _, step := range []func(*source.Value) *source.Value{
		exclusiveBounds, fileType, example, enumNames, extensibleEnum, slashedPattern, foreignPattern,
		intOrString, setList, embeddedResource, celRules,
	} {
		schema = step(schema)
	}
	return schema, warnings
}

// exclusiveBounds turns a flag beside a bound into an exclusive bound.
func exclusiveBounds(schema *source.Value) *source.Value {
	for _, pair := range [][2]string{{"minimum", "exclusiveMinimum"}, {"maximum", "exclusiveMaximum"}} {
		bound, exclusive := pair[0], pair[1]
		switch flag := schema.Get(exclusive); {
		case flag == nil || flag.Kind != source.Bool:
		case flag.Bool && schema.Get(bound) != nil:
			schema = schema.With(exclusive, schema.Get(bound)).Without(bound)
		default:
			schema = schema.Without(exclusive)
		}
	}
	return schema
}

// fileType spells Swagger's type of a file as OpenAPI 3 does.
func fileType(schema *source.Value) *source.Value {
	if schema.TextOf("type") != "file" {
		return schema
	}
	pos := schema.Get("type").Pos
	return schema.With("type", pos.NewString("string")).With("format", pos.NewString("binary"))
}

func example(schema *source.Value) *source.Value {
	one := schema.Get("example")
	if one == nil || schema.Get("examples") != nil {
		return schema
	}
	return schema.Without("example").With("examples", one.Pos.NewArray(one))
}

func enumNames(schema *source.Value) *source.Value {
	if schema.Get("x-enum-varnames") != nil {
		return schema
	}
	return schema.With("x-enum-varnames", schema.Get("x-enumNames"))
}

// extensibleEnum lists the known values as one branch, beside another that takes any. Each is either the value
// itself, or an object with the value and its description.
func extensibleEnum(schema *source.Value) *source.Value {
	listed := schema.Get("x-extensible-enum")
	if listed == nil || len(listed.Items) == 0 || schema.Get("enum") != nil || schema.Get("anyOf") != nil {
		return schema
	}
	pos := listed.Pos
	values, descriptions := pos.NewArray(), pos.NewArray()
	for _, item := range listed.Items {
		values.Items = append(values.Items, cmp.Or(item.Get("value"), item))
		descriptions.Items = append(descriptions.Items, pos.NewString(item.TextOf("description")))
	}
	known := pos.NewObject().
		With("enum", values).
		With("x-enum-varnames", schema.Get("x-enum-varnames")).
		With("x-enum-descriptions", cmp.Or(schema.Get("x-enum-descriptions"), descriptions))
	return schema.With("anyOf", pos.NewArray(known, pos.NewObject()))
}

// Unwrap returns the schema within one of AsyncAPI's {schemaFormat, schema} objects, or nil if v is no such thing.
func Unwrap(v *source.Value) (*source.Value, *source.Diagnostic) {
	format, inner := v.Get("schemaFormat"), v.Get("schema")
	if format == nil || inner == nil {
		return nil, nil
	}
	if problem := CheckSchemaFormat(format); problem != nil {
		return nil, problem
	}
	return inner, nil
}

// CheckSchemaFormat returns an error unless a schemaFormat of AsyncAPI is nil or a kind of JSON Schema.
func CheckSchemaFormat(format *source.Value) *source.Diagnostic {
	if format == nil {
		return nil
	}
	mediaType := strings.ToLower(format.Text)
	for _, start := range []string{"application/vnd.aai.asyncapi", "application/schema+", "application/vnd.oai.openapi"} {
		if strings.HasPrefix(mediaType, start) {
			return nil
		}
	}
	name := strconv.Quote(format.Text)
	for _, language := range []string{"Avro", "Protobuf", "RAML"} {
		if strings.Contains(mediaType, strings.ToLower(language)) {
			name = language
		}
	}
	return source.Errorf(format.Pos, "this schema is written in %s, and schemagen reads only JSON Schema; convert it, or select other operations or types", name)
}
