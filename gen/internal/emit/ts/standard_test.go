package ts_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// checkDialects has another validator read what dialects.ts prints.
func checkDialects(t *testing.T, printed string) {
	var got struct {
		Documents []any
		Types     []struct {
			Name     string
			Schemas  [2]any
			Verdicts []bool
		}
	}
	if err := json.Unmarshal([]byte(printed), &got); err != nil || len(got.Types) != 16 {
		t.Fatalf("%d types, %v", len(got.Types), err)
	}
	inexpressible := map[string]string{"CountedSchema": "minContains", "BranchingSchema": "unevaluatedProperties"}
	for _, typ := range got.Types {
		for i, schema := range typ.Schemas {
			if keyword := inexpressible[typ.Name]; i == 1 && keyword != "" {
				if refusal, _ := schema.(string); !strings.Contains(refusal, keyword) {
					t.Errorf("%s: draft 7 got %v, want an error that names %s", typ.Name, schema, keyword)
				}
				continue
			}
			if top, ok := schema.(map[string]any); !ok || top["$ref"] != nil || typ.Name == "DialectsSchema" && top["type"] != "object" {
				t.Fatalf("%s: %v", typ.Name, schema)
			}
			c := jsonschema.NewCompiler()
			if err := c.AddResource("mem:schema", schema); err != nil {
				t.Fatal(err)
			}
			oracle, err := c.Compile("mem:schema")
			if err != nil {
				t.Fatalf("%s: %v", typ.Name, err)
			}
			for j, document := range got.Documents {
				if valid := oracle.Validate(document) == nil; valid != typ.Verdicts[j] {
					t.Errorf("%s: %v gives %v for %v", typ.Name, schema, valid, document)
				}
			}
		}
	}
}
