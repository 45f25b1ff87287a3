package export

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// forTool writes the bundle as the parameters of a tool that is not strict. The APIs then take any keyword, and ask
// only for a plain object at the root, with keys that Anthropic allows, and for items in every array.
func forTool(t *Target, n *graph.Node) (*Result, error) {
	top, isObject := asObject(n, n)
	if isObject {
		top = plainRoot(top)
	}
	var plan reply.Plan
	var warnings []*source.Diagnostic
	switch {
	case !isObject:
		top, plan, warnings = inBox(n), boxPlan, []*source.Diagnostic{wrapped(t, n)}
	case refusedKeys(top) != nil:
		top, plan = inBox(n), boxPlan
		warnings = append(warnings, source.Errorf(n.Pos, `Anthropic refuses a key at the root; the document moves into the member "value"`))
	}
	b := newBundler()
	b.header = func(*graph.Node) *source.Value { return nil }
	b.statesItems = true
	schema := b.bundle(top)
	schema.Members = slices.DeleteFunc(schema.Members, func(m source.Member) bool { return m.Name == "$schema" })
	if schema.Get("properties") == nil {
		(*object)(&schema.Members).set("properties", object{}.value())
	}
	spellOutBooleans(schema.Get("properties"))
	return t.result(schema, plan, warnings)
}

// asObject returns written, which stands for n, with the type "object" at its top. It fails if n means more than objects.
func asObject(n, written *graph.Node) (*graph.Node, bool) {
	top, _ := inlineTop(written)
	if n.Referent().Types != impl.Object && !meansObject(n) {
		return nil, false
	}
	if n.Referent().Types == impl.Object && top.Types == impl.Object {
		return written, true
	}
	top.Types = impl.Object
	return top, true
}

// boxPlan leads back from a document that [inBox] has moved.
var boxPlan = reply.Plan{{Objects: []reply.Object{{Box: true, Members: []reply.Member{{Name: "value"}}}}}}

// inBox returns the schema of an object whose one member, "value", obeys n.
func inBox(n *graph.Node) *graph.Node {
	return &graph.Node{Types: impl.Object, Object: graph.ObjectRules{
		Properties: []graph.Property{{Name: "value", Schema: n}}, Required: []string{"value"}, Additional: &graph.Node{Never: true},
	}}
}

// spellOutBooleans replaces true and false among a root's properties, where tools must have objects.
func spellOutBooleans(properties *source.Value) {
	if properties == nil {
		return
	}
	for i, p := range properties.Members {
		if p.Value.Kind == source.Bool {
			properties.Members[i].Value = spelledOut(p.Value.Bool)
		}
	}
}

func spelledOut(acceptsAll bool) *source.Value {
	if acceptsAll {
		return object{}.value()
	}
	return single("not", object{}.value())
}

// stateItems gives the schema of an array its items, as an object. That would change what unevaluatedItems sees.
func (b *bundler) stateItems(out *object, n *graph.Node) {
	if !b.statesItems || b.countsItems || n.Types&impl.Array == 0 {
		return
	}
	i := slices.IndexFunc(*out, func(m source.Member) bool { return m.Name == "items" })
	switch {
	case i < 0:
		out.set("items", spelledOut(true))
	case (*out)[i].Value.Kind == source.Bool:
		(*out)[i].Value = spelledOut((*out)[i].Value.Bool)
	}
}
