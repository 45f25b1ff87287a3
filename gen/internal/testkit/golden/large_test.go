package golden

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/gen/internal/testkit/harness"
)

type object = map[string]any

// large is just past the sizes from which Go has tables instead of code.
const large = 260

// memberKinds are the schemas that the members of a wide object take in turn, with a value for each.
var memberKinds = []struct{ schema, value string }{
	{`{"type": "string"}`, `"a"`},
	{`{"type": "integer", "minimum": 1}`, `2`},
	{`{"type": ["number", "null"]}`, `null`},
	{`{"type": "boolean"}`, `true`},
	{`{"type": "string", "format": "date-time"}`, `"2024-02-29T12:00:00Z"`},
	{`{"type": "null"}`, `null`},
	{`{"const": "fixed"}`, `"fixed"`},
	{`{"const": [1]}`, `[1]`},
	{`{"type": "array", "items": {"type": "string", "pattern": "^a"}, "uniqueItems": true}`, `["a", "ab"]`},
	{`{"type": "object", "additionalProperties": {"type": "integer"}}`, `{"a": 1}`},
	{`{"$ref": "#/$defs/colour"}`, `"red"`},
	{`{"not": {"required": ["a"]}}`, `{"b": 1}`},
}

// wideObject returns a schema with a member m0, m1 and so on for each position, and a document that has
// the required ones. Those are the first of each kind, and the last member.
func wideObject(kind func(position int) (schema, value string), more object) (schema, document object) {
	properties, document := object{"self": object{"$ref": "#"}, "never": false, "a\"b": object{"type": "string"}}, object{}
	var required []string
	for i := range large {
		name := fmt.Sprint("m", i)
		schema, value := kind(i)
		properties[name] = json.RawMessage(schema)
		if i < len(memberKinds) || i == large-1 {
			required = append(required, name)
			document[name] = json.RawMessage(value)
		}
	}
	schema = object{"type": "object", "properties": properties, "required": required, "$defs": object{"colour": object{"enum": []string{"red", "blue"}}}}
	maps.Copy(schema, more)
	return schema, document
}

func mixedKind(i int) (schema, value string) {
	kind := memberKinds[i%len(memberKinds)]
	return kind.schema, kind.value
}

// ownKind gives each member code of its own.
func ownKind(i int) (schema, value string) {
	return fmt.Sprintf(`{"type": "integer", "maximum": %d}`, i), fmt.Sprint(i)
}

// changed returns variations of a document: it with more members, it without one, and it with one twice.
func changed(t *testing.T, document object) (texts []string) {
	plain := encoded(t, document)
	texts = []string{plain, `[]`, `{"m0": ` + encoded(t, document["m0"]) + "," + plain[1:]}
	for _, member := range []string{`"other": 1`, `"other": "a"`, `"never": 1`, `"a\"b": ""`, `"self": {}`, `"self": ` + plain, `"branch": "a"`, `"branch": 1`} {
		texts = append(texts, "{"+member+","+plain[1:])
	}
	for i := large - 1 - len(memberKinds); i < large-1; i++ {
		_, fitting := mixedKind(i)
		for _, value := range []string{fitting, `0`, fmt.Sprint(i), fmt.Sprint(i + 1), `["a", "a"]`, `{"a": 1}`} {
			texts = append(texts, fmt.Sprintf(`{"m%d": %s,%s`, i, value, plain[1:]))
		}
	}
	for name := range document {
		fewer := maps.Clone(document)
		delete(fewer, name)
		texts = append(texts, encoded(t, fewer))
	}
	return texts
}

func encoded(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// largeCase takes the verdicts from the engine. The harness holds those to the oracle.
func largeCase(t *testing.T, name string, schema object, texts []string) *harness.Case {
	t.Helper()
	path := filepath.Join(t.TempDir(), "root.json")
	if err := os.WriteFile(path, []byte(encoded(t, schema)), 0o666); err != nil {
		t.Fatal(err)
	}
	engine, err := harness.Engine(path, gen.Dialect{})
	if err != nil {
		t.Fatal(err)
	}
	c := &harness.Case{Name: name, Config: gen.Config{Outputs: harness.OneSchema(path)}}
	counts := map[harness.Verdict]int{}
	for _, text := range texts {
		verdict := engine([]byte(text)).Verdict
		counts[verdict]++
		repeatsKey := verdict == harness.Malformed
		c.Documents = append(c.Documents, &harness.Document{Text: []byte(text), Want: verdict, NotTS: repeatsKey, NotOracle: repeatsKey})
	}
	if counts[harness.Valid] == 0 || counts[harness.Invalid] == 0 {
		t.Fatalf("%s needs documents of both verdicts; it has %v", name, counts)
	}
	return c
}

// TestLargeSchemas runs the code for wide structs and large enums, which is too long to keep as goldens.
func TestLargeSchemas(t *testing.T) {
	wantTable := map[*harness.Case]string{}
	var cases []*harness.Case
	add := func(name, table string, schema object, texts []string) {
		c := largeCase(t, name, schema, texts)
		cases, wantTable[c] = append(cases, c), table
	}

	schema, document := wideObject(mixedKind, object{
		"if": object{"required": []string{"m0"}}, "then": object{"properties": object{"branch": object{"type": "string"}}},
	})
	add("open", "impl.Fields[", schema, changed(t, document))
	schema, document = wideObject(ownKind, object{"additionalProperties": false, "maxProperties": len(memberKinds) + 2})
	add("closed", "impl.Fields[", schema, changed(t, document))

	var words, integers, fractions []any
	for i := range large {
		words, integers, fractions = append(words, fmt.Sprint("v", i)), append(integers, 2*i), append(fractions, float64(i)/4)
	}
	enums := object{"word": object{"enum": words}, "integer": object{"enum": integers}, "fraction": object{"enum": fractions}}
	add("enums", "impl.Set[", object{"type": "object", "properties": enums}, []string{
		`{"word": "v0", "integer": 0, "fraction": 0}`, `{"word": "v259", "integer": 518, "fraction": 64.75}`,
		`{"word": "v260"}`, `{"word": ""}`, `{"integer": 1}`, `{"integer": 2.0}`, `{"fraction": 0.3}`,
	})

	harness.Run(t, cases, harness.Options{Mutations: 10})
	for _, c := range cases {
		if c.Err != nil {
			t.Fatalf("%s: %v", c.Name, c.Err)
		}
		for _, fault := range c.AllFaults() {
			t.Errorf("%s: %.600s", c.Name, fault)
		}
		checkGetters(t, c)
		if !strings.Contains(c.Files["go/root_codec.go"]+c.Files["go/root_methods.go"], wantTable[c]) {
			t.Errorf("%s is too small to get a table", c.Name)
		}
	}
}

// checkGetters holds the getters of the last members to each valid document's scalars.
func checkGetters(t *testing.T, c *harness.Case) {
	for _, d := range c.Documents {
		if d.Want != harness.Valid || d.Go == nil {
			continue
		}
		var members object
		if err := json.Unmarshal(d.Text, &members); err != nil {
			t.Fatal(err)
		}
		for i := large - 1 - len(memberKinds); i < large; i++ {
			switch value := members[fmt.Sprint("m", i)]; value.(type) {
			case string, float64, bool:
				want := fmt.Sprintf("GetM%d() = %s", i, encoded(t, value))
				if !slices.Contains(d.Go.Getters, want) {
					t.Errorf("%s: want %s for %s", c.Name, want, d.Text)
				}
			}
		}
	}
}
