package export

import (
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/tools/sample"
)

func TestPlainRootMeansTheSame(t *testing.T) {
	const (
		a = `{"properties":{"k":{"const":"a"},"x":{"type":"string"}},"required":["k"]}`
		b = `{"properties":{"k":{"const":"b"},"y":{"type":"integer"}},"required":["y"]}`
	)
	probes := load(t, 0, closed(`"k":{"enum":["a","b",1]},"x":{"enum":["s",1,{},{"k":"a"}]},"y":{"enum":["s",1]},"z":{"const":1}`), "")
	for schema, members := range map[string]string{
		`"oneOf":[` + a + `,` + b + `]`:                                                                     "k x y",
		`"anyOf":[` + a + `,` + b + `],"unevaluatedProperties":false`:                                       "k x y",
		`"oneOf":[` + closed(`"x":{"type":"string"}`, "x") + `,` + closed(`"y":true`, "y") + `]`:            "x y",
		`"allOf":[` + a + `,{"properties":{"x":{"minLength":2},"y":{"type":"integer"}}}]`:                   "k x y",
		`"allOf":[` + a + `],"properties":{"z":true,"k":true},"additionalProperties":false`:                 "z k x",
		`"properties":{"x":{"type":"string"},"y":true},"anyOf":[{"required":["x"]},{"required":["y"]}]`:     "x y",
		`"properties":{"x":{"$ref":"#"}},"not":{"required":["z"]}`:                                          "x",
		`"$ref":"#/$defs/a","required":["z"],"$defs":{"a":` + a + `}`:                                       "k x z",
		`"anyOf":[{"oneOf":[` + a + `,` + b + `]},false],"if":{"required":["z"]},"then":{"required":["x"]}`: "k x y",
	} {
		m, err := newFakeModel(t, Lookup("mcp"), load(t, 0, `{"type":"object",`+schema+`}`, ""))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(memberNames([]*graph.Node{m.exported}), " "); got != members || m.Plan != "[]" {
			t.Errorf("%s lists %q with the plan %s; want %q", schema, got, m.Plan, members)
		}
		documents, verdicts := sample.New(m.table, 1), map[bool]bool{}
		for range 600 {
			document, _ := documents.Value(probes)
			want := m.table.Accepts(m.original, document)
			verdicts[want] = true
			if m.table.Accepts(m.exported, document) != want {
				t.Fatalf("%s and its export %s differ on %s", schema, m.Schema.JSON(), document.JSON())
			}
		}
		if len(verdicts) != 2 {
			t.Errorf("%s got only the verdict %v", schema, verdicts)
		}
	}
}

// headersIn lists each x-mcp-header in a schema with its path and the type beside it.
func headersIn(v *source.Value, path string) (found []string) {
	if header := v.Get("x-mcp-header"); header != nil {
		found = append(found, path+" "+header.Text+" "+spell(v.Get("type")))
	}
	for _, m := range v.Members {
		found = append(found, headersIn(m.Value, path+"/"+m.Name)...)
	}
	for _, item := range v.Items {
		found = append(found, headersIn(item, path+"/-")...)
	}
	return found
}

func TestHeadersStayWithinReach(t *testing.T) {
	const (
		region  = `{"type":"string","x-mcp-header":"Region"}`
		defs    = `"$defs":{"region":` + region + `,"text":{"type":"string"},"place":{"properties":{"r":` + region + `}}}`
		atRoot  = `/properties/r Region "string"`
		inPlace = `/properties/p/properties/r Region "string"`
	)
	for _, c := range []struct {
		schema, want string
		warnings     int
	}{
		{`"properties":{"r":` + region + `}`, atRoot, 0},
		{`"properties":{"r":{"$ref":"#/$defs/region"}}`, atRoot, 0},
		{`"properties":{"r":{"$ref":"#/$defs/text","x-mcp-header":"Region"}}`, atRoot, 0},
		{`"properties":{"r":{"enum":["eu"],"x-mcp-header":"Region"}}`, atRoot, 0},
		{`"properties":{"r":{"type":"string","pattern":"^(?!x)","x-mcp-header":"Region"}}`, atRoot, 1},
		{`"properties":{"r":` + region + `,"next":{"$ref":"#"}}`, atRoot, 0},
		{`"properties":{"r":` + region + `},"oneOf":[{"required":["r"]},{"required":["s"]}]`, atRoot, 0},
		{`"allOf":[{"$ref":"#/$defs/place"}],"minProperties":1`, atRoot, 0},
		{`"properties":{"p":{"$ref":"#/$defs/place"}}`, inPlace, 0},
		{`"properties":{"p":{"allOf":[{"$ref":"#/$defs/place"}],"required":["r"]}}`, inPlace, 0},
		{`"properties":{"p":{"$ref":"#/$defs/place"},"q":{"$ref":"#/$defs/place"}}`, inPlace, 1},
		{`"properties":{"r":{"$ref":"#/$defs/region"},"s":{"$ref":"#/$defs/region"}}`, atRoot, 1},
		{`"properties":{"r":` + region + `,"next":{"$ref":"#"}},"allOf":[{"properties":{"next":{"minProperties":1}}}]`, atRoot, 1},
		{`"properties":{"next":{"$ref":"#"}},"allOf":[{"properties":{"next":{"minProperties":1}}}]`, "", 0},
		{`"properties":{"list":{"items":` + region + `}}`, "", 1},
	} {
		result, err := Lookup("mcp").Export(load(t, 0, `{"type":"object",`+c.schema+`,`+defs+`}`, ""))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(headersIn(result.Schema, ""), ", "); got != c.want || len(result.Warnings) != c.warnings {
			t.Errorf("%s\n gives %s\n with %v", c.schema, result.Schema.JSON(), result.Warnings)
		}
	}
	if got := headersIn(Bundle(load(t, 0, `{"properties":{"r":`+region+`}}`, "")), ""); !slices.Equal(got, []string{atRoot}) {
		t.Errorf("the bundle has %q", got)
	}
}

func TestMCPWarnsOfKeysThatHostsRefuse(t *testing.T) {
	result, err := Lookup("mcp").Export(load(t, 0, closed(`"@type":{"type":"string"},"a.b":{"type":"string"}`), ""))
	if err != nil || len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].Message, `"@type"`) {
		t.Errorf("got %v, %v", result, err)
	}
}
