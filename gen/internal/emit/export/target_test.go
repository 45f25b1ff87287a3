package export

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/tools/sample"
)

func closed(properties string, required ...string) string {
	return fmt.Sprintf(`{"type":"object","additionalProperties":false,"properties":{%s},"required":[%s]}`, properties, spell(texts(required)...))
}

func repeated(count int, format string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, ",")
}

var tree = closed(`"name":{"type":"string"},"children":{"type":"array","items":{"$ref":"#"}}`, "children")

// lossless has schemas of which every document survives every target.
var lossless = map[string]string{
	"null and absent":  closed(`"a":{"type":["string","null"]},"b":{"type":"null"},"c":{"enum":[null,"x",1,true]},"d":true,"e":false`),
	"map":              `{"type":"object","minProperties":1,"maxProperties":2,"propertyNames":{"pattern":"^[a-c]+$"},"additionalProperties":` + closed(`"n":{"type":"integer"}`) + `}`,
	"patterns":         `{"type":"object","additionalProperties":false,"patternProperties":{"^a":{"type":"string"},"^b":{"type":"object"}}}`,
	"members and more": `{"type":"object","properties":{"other_members":{"type":"string"}},"additionalProperties":{"type":"number"}}`,
	"free":             `{"type":"array","items":{"type":["object","string","array"]}}`,
	"scalar":           `{"type":"string","format":"uri","maxLength":40,"pattern":"^(?!ftp)"}`,
	"tags":             `{"oneOf":[` + closed(`"t":{"const":"a"},"x":{"type":"object"}`, "t") + `,` + closed(`"t":{"const":"b"},"x":{"type":"string"}`, "t") + `]}`,
	"no tags":          `{"anyOf":[` + closed(`"x":{"type":"object"}`) + `,` + closed(`"x":{"type":["string","null"]}`) + `]}`,
	"patterns as tags": `{"anyOf":[` + closed(`"t":{"type":"string","pattern":"^a"},"x":{"type":"null"}`, "t") + `,` +
		closed(`"t":{"type":"string","format":"date"},"y":{"type":"null"}`, "t") + `,` + closed(`"t":{"type":"string"},"z":{"type":"null"}`, "t") + `]}`,
	"list or map":  `{"type":["array","object"],"items":{"type":"string"},"additionalProperties":{"type":"string"}}`,
	"tuple":        `{"type":"array","prefixItems":[{"type":"string"},{"type":"object"}],"items":false}`,
	"empty list":   closed(`"a":{"type":"array","items":false}`),
	"complex enum": closed(`"a":{"enum":[[1],{"b":2},"[1]"]}`),
	"allOf": `{"type":"object","unevaluatedProperties":false,"allOf":[{"properties":{"a":{"type":"integer","minimum":1}}},
		{"properties":{"a":{"minimum":5},"b":{"type":"boolean"}},"required":["a"]}]}`,
	"conditional": `{"type":"object","unevaluatedProperties":false,"properties":{"k":{"type":"boolean"}},"required":["k"],
		"if":{"properties":{"k":{"const":true}}},"then":{"properties":{"n":{"type":"number"}},"required":["n"]}}`,
	"shared":        `{"$defs":{"a b":` + closed(`"e":{"enum":["Up","up"]}`) + `},"type":"array","prefixItems":[{"$ref":"#/$defs/a%20b","description":"First."}],"items":{"$ref":"#/$defs/a%20b"}}`,
	"many optional": closed(repeated(50, `"p%d":{"type":"string"}`)),
	"long enum":     closed(`"a":{"enum":[`+repeated(1200, `"v%d"`)+`]}`, "a"),
	"odd keys": closed(`"@type":{"type":"string"},"_type":{"type":"integer"},"$type":{"type":["boolean","null"]},"":{"type":"object"},
		"名":{"const":1},"a\"\n":{"const":2},`+repeated(2, `"`+strings.Repeat("k", 70)+`%d":{"type":"boolean"}`), "@type"),
	"odd keys and more":   `{"type":"object","properties":{"@id":{"type":"string"}},"propertyNames":{"enum":["@id","_id","\""]},"additionalProperties":{"type":"number"}}`,
	"odd keys in a union": `{"anyOf":[` + closed(`"@a":{"type":"string"}`, "@a") + `,` + closed(`"$a":{"type":"string"}`, "$a") + `,` + closed(`"_a":{"type":"string"}`, "_a") + `]}`,
	"odd values":          closed(`"a":{"enum":["5\"","5'","a\nb","a b","a\tb",null]},"b":{"anyOf":[{"const":"\""},{"const":"'"}]}`),
	"odd values or any":   closed(`"a":{"anyOf":[{"const":"\""},{"type":"string","pattern":"^'$"}]},"b":{"enum":["\"",{"c":1}]}`),
	"odd tags":            `{"oneOf":[` + closed(`"t":{"const":"\""}`, "t") + `,` + closed(`"t":{"const":"'"}`, "t") + `]}`,
	"recursion":           tree,
	"negated look":        `{"type":"string","not":{"pattern":"^(?=a)"},"oneOf":[{"pattern":"(?<!a)$"},{"pattern":"a(?!.)"}]}`,
}

func TestDocumentsSurvive(t *testing.T) {
	for name, schema := range lossless {
		for _, target := range Targets {
			if schema == tree && target.Name == "anthropic" {
				continue // see TestRefusals
			}
			t.Run(name+"/"+target.Name, func(t *testing.T) {
				m, err := newFakeModel(t, target, load(t, 0, schema, ""))
				if err != nil {
					t.Fatal(err)
				}
				documents := sample.New(m.table, 1)
				for range 40 {
					document, ok := documents.Value(m.original)
					if !ok {
						t.Fatal("no document")
					}
					written := m.reply(document)
					if written == nil {
						t.Fatalf("cannot write %s", document.JSON())
					}
					m.roundTrip(t, document, written)
				}
			})
		}
	}
}

func TestMovedConstraints(t *testing.T) {
	schema := closed(`
"a":{"type":"string","minLength":2,"format":"uri","pattern":"^(?!x)"},
"b":{"type":"array","items":{"type":"integer","maximum":9},"uniqueItems":true}`, "a", "b")
	sentences := map[string]string{
		"minLength": "At least 2 characters.", "format": "Format: uri.", "pattern": "regular expression ^(?!x)",
		"maximum": "At most 9.", "uniqueItems": "must be unique",
	}
	for target, want := range map[string]string{
		"mcp":       "2:51 pattern",
		"openai":    "2:22 minLength,2:36 format,2:51 pattern,3:60 uniqueItems",
		"anthropic": "2:22 minLength,2:51 pattern,3:47 maximum,3:60 uniqueItems",
		"gemini":    "2:22 minLength,2:36 format,2:51 pattern,3:60 uniqueItems",
	} {
		result, err := Lookup(target).Export(load(t, 0, schema, ""))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, w := range result.Warnings {
			keyword := strings.TrimSuffix(strings.Fields(w.Message)[4], ";")
			got = append(got, fmt.Sprintf("%d:%d %s", w.Pos.Line, w.Pos.Column, keyword))
			if !strings.Contains(string(result.Schema.JSON()), sentences[keyword]) {
				t.Errorf("%s: no description has %s: %s", target, keyword, result.Schema.JSON())
			}
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%s moves %q; want %s", target, got, want)
		}
	}
}

func TestGeminiKeepsKeysThatMatchNoPattern(t *testing.T) {
	m, err := newFakeModel(t, Lookup("gemini"), load(t, 0, `{"type":"object","patternProperties":{"^x":{"type":"number"}}}`, ""))
	if err != nil {
		t.Fatal(err)
	}
	document := single("other", text("a"))
	m.roundTrip(t, document, document)
}

func TestRefusals(t *testing.T) {
	deep := `{"type":"string"}`
	for range 11 {
		deep = "\n" + closed(`"a":`+deep, "a")
	}
	for _, c := range []struct {
		target, schema, want string
		line                 int
	}{
		{"anthropic", tree, "recursive", 1},
		{"gemini", `{"type":["array","string"],"items":{"$ref":"#"}}`, "recur through a property", 1},
		{"openai", `false`, "accepts nothing", 1},
		{"openai", deep, "10 levels", 12},
		{"openai", closed(repeated(5001, `"p%d":{"type":"boolean"}`)), "5000 properties", 1},
		{"anthropic", closed(repeated(17, "\n"+`"p%d":{"type":["string","number"]}`)), "16 unions", 18},
	} {
		_, err := Lookup(c.target).Export(load(t, 0, c.schema, ""))
		if d, ok := errors.AsType[*source.Diagnostic](err); !ok || !strings.Contains(d.Message, c.want) || d.Pos.Line != c.line {
			t.Errorf("%s: got %v; want %q on line %d", c.target, err, c.want, c.line)
		}
	}
}
