package api

import (
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

func parse(t *testing.T, text string) *source.Value {
	t.Helper()
	document, err := source.Parse("api.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func TestDescribe(t *testing.T) {
	for _, c := range []struct {
		document, name, schemas string
		modern, hasDialect      bool
	}{
		{`{"swagger": "2.0"}`, "Swagger 2.0", "/definitions", false, false},
		{`{"openapi": "3.0.3", "jsonSchemaDialect": "urn:a"}`, "OpenAPI 3.0.3", "/components/schemas", false, false},
		{`{"openapi": "3.1.0", "$schema": "https://spec.openapis.org/oas/3.1/schema"}`, "OpenAPI 3.1.0", "/components/schemas", true, false},
		{`{"openapi": "3.2.0", "jsonSchemaDialect": "urn:a"}`, "OpenAPI 3.2.0", "/components/schemas", true, true},
		{`{"asyncapi": "2.6.0"}`, "AsyncAPI 2.6.0", "/components/schemas", false, false},
		{`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}`, "a CRD", "", false, false},
	} {
		d := Describe(parse(t, c.document))
		if d == nil || d.String() != c.name || d.Schemas != c.schemas || d.Modern != c.modern || (d.Dialect != nil) != c.hasDialect || d.CheckVersion() != nil {
			t.Errorf("%s: got %#v", c.document, d)
		}
	}
	for _, plain := range []string{`true`, `{"type": "object"}`, `{"openapi": {}}`, `{"openapi": "3.1.0", "$schema": "http://json-schema.org/schema"}`} {
		if d := Describe(parse(t, plain)); d != nil {
			t.Errorf("%s: got %+v, want nil", plain, d)
		}
	}
}

func TestWrappedSchema(t *testing.T) {
	for document, want := range map[string]string{
		`{"apiVersion": "v1", "spec": {"versions": [{"schema": {"openAPIV3Schema": {}}}]}}`: "/spec/versions/0/schema/openAPIV3Schema",
		`{"apiVersion": "v1beta1", "spec": {"validation": {"openAPIV3Schema": {}}}}`:        "/spec/validation/openAPIV3Schema",
		`{"asyncapi": "3.0.0", "components": {"schemas": {}}}`:                              "/components/schemas",
		`{"apiVersion": "v1", "kind": "Pod"}`:                                               "",
	} {
		if got := WrappedSchema(parse(t, document)); got != want {
			t.Errorf("%s: got %q, want %q", document, got, want)
		}
	}
}
