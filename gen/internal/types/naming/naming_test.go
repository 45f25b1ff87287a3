package naming_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// named is the schema of a file called order.json, with its names.
type named struct {
	*model.Unit
	*naming.Names
}

// expand lets the cases write ENUM for any schema that needs a type, and LIST for any list.
var expand = strings.NewReplacer("ENUM", `{"enum": ["a", "b"]}`, "LIST", `{"type": "array"}`)

func build(t *testing.T, editionNumber int, schema string) *model.Unit {
	t.Helper()
	read := func(string) ([]byte, error) { return []byte(expand.Replace(schema)), nil }
	g, _, err := resolve.Load([]resolve.Input{{Path: "order.json"}}, resolve.Options{ReadFile: read})
	if err != nil {
		t.Fatal(err)
	}
	homes := map[*graph.Node]model.Home{}
	for _, node := range g.Nodes {
		homes[node] = model.Home{Edition: edition.Numbered(editionNumber)}
	}
	m, err := model.Build(g, model.Options{Homes: homes})
	if err != nil {
		t.Fatal(err)
	}
	return m.Units[0]
}

func assign(t *testing.T, editionNumber int, schema string, language naming.Language) named {
	t.Helper()
	u := build(t, editionNumber, schema)
	names, err := naming.Assign([]naming.Package{{Units: []*model.Unit{u}}}, language, naming.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return named{u, names}
}

// rule is a schema and some of its names, in Go and in TypeScript. An empty inTS is the same as inGo.
type rule struct{ rule, schema, inGo, inTS string }

func check(t *testing.T, rules []rule, pick func(named) []string) {
	t.Helper()
	checkEdition(t, 1, rules, pick)
}

func checkEdition(t *testing.T, editionNumber int, rules []rule, pick func(named) []string) {
	t.Helper()
	for _, r := range rules {
		t.Run(r.rule, func(t *testing.T) {
			if r.inTS == "" {
				r.inTS = r.inGo
			}
			for language, want := range map[naming.Language]string{naming.Go: r.inGo, naming.TypeScript: r.inTS} {
				picked := strings.Join(pick(assign(t, editionNumber, r.schema, language)), " ")
				if got := strings.Join(strings.Fields(picked), " "); got != want {
					t.Errorf("got %s; want %s", got, want)
				}
			}
		})
	}
}

func object(properties string) string {
	return `{"type": "object", "properties": {` + properties + `}}`
}

func TestTypes(t *testing.T) {
	check(t, []rule{
		{"a root is named after its file", `{"type": "string"}`, "Order", ""},
		{"or after a short title", `{"title": "purchase order", "type": "string"}`, "PurchaseOrder", ""},
		{"a definition is named after its key", `{"type": "string", "$defs": {"line_item": {"title": "Row", "type": "string"}}}`, "LineItem Order", ""},
		{"only Go keeps initialisms", `{"type": "string", "$defs": {"user_id": ENUM, "CIDR": ENUM}}`, "CIDR Order UserID", "Cidr Order UserId"},
		{"a name starts with a capital", `{"type": "string", "$defs": {"2fa": ENUM}}`, "Order X2fa", ""},
		{"a member of the root gives its name alone", object(`"state": ENUM`), "Order State", ""},
		{"a deeper one follows its parent", object(`"line": ` + object(`"state": ENUM`)), "Line LineState Order", ""},
		{"an item is the singular of its list", object(`"policies": {"type": "array", "items": ENUM}`), "Order Policy", ""},
		{"or has a suffix", object(`"news": {"type": "array", "items": ENUM}`), "NewsItem Order", ""},
		{"a map has keys and values", object(`"env": {"type": "object", "propertyNames": ENUM, "additionalProperties": ENUM}`), "EnvKey EnvValue Order", ""},
		{"an array variant adds no word", object(`"steps": {"type": ["string", "array"], "items": ENUM}`), "Order Step Steps", ""},

		{"a definition yields to the root", `{"type": "string", "$defs": {"order": ENUM}}`, "Order OrderDef", ""},
		{"an inline type yields to a definition", `{"properties": {"state": ENUM}, "$defs": {"state": {"type": "string"}}}`, "Order State StateType", ""},
		{"an item yields to a member in the singular", object(`"tags": {"type": "array", "items": ENUM}, "tag": ENUM`), "Order Tag TagsItem", ""},
		{"the TypeScript runtime keeps its names", `{"type": "string", "$defs": {"violation": ENUM}}`, "Order Violation", "Order ViolationDef"},
	}, named.types)
}

// types returns the names of all the types, sorted.
func (n named) types() []string {
	var names []string
	for _, d := range n.Decls {
		names = append(names, n.Types[d].Name)
	}
	slices.Sort(names)
	return names
}

// members returns the names of the root's fields, in the schema's order.
func (n named) members(pick func(*naming.Member) string) []string {
	var names []string
	for _, f := range n.Root.Shape.(*model.Struct).Fields {
		names = append(names, pick(n.Fields[f]))
	}
	return names
}

func TestFields(t *testing.T) {
	check(t, []rule{
		{"words are split at symbols and capitals", object(`"first-name": true, "lastName": true, "MAX_SIZE": true`), "FirstName LastName MaxSize", ""},
		{"an initialism may be plural", object(`"image_urls": true`), "ImageURLs", "ImageUrls"},
		{"numbers stay apart", object(`"v1.2": true`), "V1_2", ""},
		{"a name without words spells its symbols", object(`"*": true, "": true`), "Star Empty", ""},
		{"the plainer text keeps the name", object(`"@type": true, "type": true`), "AtType Type", ""},
		{"in either order", object(`"type": true, "@type": true`), "Type AtType", ""},
		{"case is spelled where nothing else differs", object(`"Name": true, "name": true`), "NameTitle Name", ""},
		{"a Go field yields to a method", object(`"validate": true`), "ValidateField", "Validate"},
		{"and to a getter", object(`"getSize": true, "size": true`), "GetSizeField Size", "GetSize Size"},
		{"and any to the extra members", object(`"extra": true`), "ExtraField", ""},
	}, func(n named) []string { return n.members(func(m *naming.Member) string { return m.Field }) })
}

func TestSetters(t *testing.T) {
	check(t, []rule{
		{"a list has a setter for one item", object(`"children": LIST`), "WithChildren AddChild children", "withChildren addChild children"},
		{"a map has one for an entry", object(`"labels": {"type": "object"}`), "WithLabels PutLabel labels", "withLabels putLabel labels"},
		{"a plural yields to a singular", object(`"tags": LIST, "tag": LIST`), "WithTags AddTags tags WithTag AddTag tag", "withTags addTags tags withTag addTag tag"},
		{"a parameter is no keyword", object(`"type": true`), "WithType value", "withType value"},
	}, func(n named) []string {
		return n.members(func(m *naming.Member) string { return m.With + " " + m.Add + m.Put + " " + m.Param })
	})
}

func TestConstants(t *testing.T) {
	check(t, []rule{
		{"Go starts a constant with its type", `{"enum": ["open", "in-progress"]}`, "OrderOpen OrderInProgress", "Open InProgress"},
		{"a number keeps its sign", `{"enum": [1, -1]}`, "Order1 OrderMinus1", "_1 Minus1"},
		{"and prefers a title", `{"oneOf": [{"const": 1, "title": "low"}, {"const": 2, "title": "high"}]}`, "OrderLow OrderHigh", "Low High"},
		{"a constant yields to a type", `{"enum": ["line"], "$defs": {"order_line": {"type": "string"}}}`, "OrderLineValue", "Line"},
	}, func(n named) []string {
		var names []string
		for _, v := range n.Root.Shape.(*model.Enum).Values {
			names = append(names, n.Constants[v])
		}
		return names
	})
}

func TestHelpers(t *testing.T) {
	const inTS = "parseOrder isOrder validateOrder OrderSchema"
	check(t, []rule{
		{"a struct has a builder", object(`"a": true`), "NewOrder OrderBuilder ParseOrder", "newOrder OrderBuilder " + inTS},
		{"a union has one in Go", `{"type": ["string", "integer"]}`, "NewOrder OrderBuilder ParseOrder OrderVariant", inTS},
		{"an enum lists its values in Go", `ENUM`, "ParseOrder OrderValues", inTS},
		{"a helper yields to a type", `{"type": "string", "$defs": {"parse_order": ENUM, "order_schema": ENUM}}`, "ParseOrderJSON", inTS + "Object"},
	}, func(n named) []string {
		h := n.Types[n.Root]
		return []string{h.New, h.Builder, h.Parse, h.Values, h.VariantType, h.Is, h.Validate, h.Schema}
	})
}

func TestGivenNames(t *testing.T) {
	u := build(t, 1, object(`"a": ENUM, "b": ENUM`))
	fields := u.Root.Shape.(*model.Struct).Fields
	a, b := fields[0].Use.Decl(), fields[1].Use.Decl()
	packages := []naming.Package{{Units: []*model.Unit{u}}}

	names, err := naming.Assign(packages, naming.Go, naming.Options{Types: map[*graph.Node]string{a.Node: "Order"}})
	if err != nil {
		t.Fatal(err)
	}
	if given, root := names.Types[a].Name, names.Types[u.Root].Name; given != "Order" || root != "OrderRoot" {
		t.Errorf("got %s and %s; want the root to yield to a given name", given, root)
	}

	for want, o := range map[string]naming.Options{
		"is given to this schema and to the one at": {Types: map[*graph.Node]string{a.Node: "T", b.Node: "T"}},
		"is taken by a method or another field":     {Fields: func(*graph.Node) string { return naming.Validate }},
		"is given to a type or another constant":    {Constants: map[*graph.Node]map[string]string{a.Node: {"a": "C", "b": "C"}}},
	} {
		if _, err := naming.Assign(packages, naming.Go, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want an error that a name %s", err, want)
		}
	}
}
