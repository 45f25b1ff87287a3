package export

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// unlisted is what an open alternative says of a member that only others list.
var unlisted = graph.Node{Annotations: graph.Annotations{Description: "Anything, in an alternative that does not list this member."}}

// plainRoot rewrites an object's schema without a combinator at its top, which model APIs refuse in
// a tool. The meaning stays the same, so callers send what they would have sent. The root lists every
// member for the model to see, and what that leaves unsaid moves under a condition that always holds:
//
//	{"oneOf": [A, B]}  ->  {"properties": {those of A and B}, "if": true, "then": {"oneOf": [A, B]}}
func plainRoot(n *graph.Node) *graph.Node {
	if !hasCombinator(n) {
		return n
	}
	top, _ := inlineTop(n)
	root := &graph.Node{Origin: top.Origin, Annotations: top.Annotations, MaxBodyBytes: top.MaxBodyBytes, Types: impl.Object}
	always := flatten(nil, top)
	for _, name := range memberNames(slices.Concat(always, conditionalSchemas(always, unionsOf(always)))) {
		schema := memberView{name, map[*graph.Node]*graph.Node{}}.of(top)
		if schema == nil {
			schema = &graph.Node{}
		}
		root.Object.Properties = append(root.Object.Properties, graph.Property{Name: name, Schema: schema})
	}
	for _, n := range always {
		for _, name := range n.Object.Required {
			if !slices.Contains(root.Object.Required, name) {
				root.Object.Required = append(root.Object.Required, name)
			}
		}
	}
	if slices.ContainsFunc(always, saysMoreThanMembers) {
		root.If, root.Then = &graph.Node{}, remainder(top)
	}
	return root
}

func hasCombinator(n *graph.Node) bool {
	// The bundle also needs an allOf where two dependencies name one member.
	bundle := Bundle(n)
	return slices.ContainsFunc([]string{"allOf", "anyOf", "oneOf", "not"}, func(keyword string) bool { return bundle.Get(keyword) != nil })
}

func saysMoreThanMembers(n *graph.Node) bool {
	rest := *n
	rest.Object.Properties, rest.Object.Required = nil, nil
	if rest.Types&impl.Object != 0 {
		rest.Types = 0
	}
	return rest.Constrains()
}

// remainder returns top without what the new root says in its place.
func remainder(top *graph.Node) *graph.Node {
	rest := inPlace(top)
	rest.Annotations, rest.MaxBodyBytes = graph.Annotations{}, 0
	rest.Object.Properties, rest.Object.Required = nil, nil
	if top.Object.Additional != nil || top.Object.Unevaluated != nil {
		// These two need to know which members are listed.
		for _, p := range top.Object.Properties {
			rest.Object.Properties = append(rest.Object.Properties, graph.Property{Name: p.Name, Schema: &graph.Node{}})
		}
	}
	return rest
}

// inPlace returns a copy of n, which the bundle writes where it is used.
func inPlace(n *graph.Node) *graph.Node {
	c := *n
	c.IsDefinition = false
	return &c
}

// memberView finds what schemas of objects say of one member.
type memberView struct {
	name  string
	known map[*graph.Node]*graph.Node
}

// of returns a schema that the member obeys in every object that n accepts, or nil if n is silent.
func (m memberView) of(n *graph.Node) *graph.Node {
	schema, ok := m.known[n]
	if !ok {
		schema = m.find(flatten(nil, n))
		m.known[n] = schema
	}
	return schema
}

func (m memberView) find(nodes []*graph.Node) *graph.Node {
	var all []*graph.Node
	for _, schema := range memberSchemas(nodes, m.name) {
		if schema.Never {
			return schema
		}
		all = append(all, inPlace(schema))
	}
	if all == nil {
		for _, u := range unionsOf(nodes) {
			if schema := m.ofUnion(u); schema != nil {
				all = append(all, schema)
			}
		}
	}
	return allOf(all)
}

// allOf returns a schema for a value that obeys all the given ones, or nil for none.
func allOf(schemas []*graph.Node) *graph.Node {
	switch len(schemas) {
	case 0:
		return nil
	case 1:
		return schemas[0]
	}
	return &graph.Node{AllOf: schemas}
}

func (m memberView) ofUnion(u union) *graph.Node {
	var choices []*graph.Node
	var someSilent bool
	seen := map[string]bool{}
	for _, branch := range u.branches {
		schema := m.of(branch)
		if schema == nil {
			someSilent = true
		} else if spelled := spell(Bundle(schema)); !schema.Never && !seen[spelled] {
			seen[spelled] = true
			choices = append(choices, schema)
		}
	}
	switch {
	case someSilent && choices == nil:
		return nil
	case someSilent:
		return &graph.Node{AnyOf: append(choices, new(unlisted))}
	case len(choices) == 1:
		return choices[0]
	}
	return &graph.Node{AnyOf: choices, Never: choices == nil}
}
