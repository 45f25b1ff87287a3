package export

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

var (
	anything  = &graph.Node{}
	anyString = &graph.Node{Types: impl.String}
)

// array fills in the items of v.
func (s *shaper) array(v *variant) {
	s.constrain(v, gather(v.nodes, (*rules).arrays))
	at := func(i int) (schemas []*graph.Node) {
		for _, n := range v.nodes {
			if a := &n.Array; i < len(a.Prefix) {
				schemas = append(schemas, a.Prefix[i])
			} else if a.Items != nil {
				schemas = append(schemas, a.Items)
			}
		}
		return schemas
	}
	tuple := anything
	for _, n := range v.nodes {
		if len(n.Array.Prefix) > len(tuple.Array.Prefix) {
			tuple = n
		}
	}
	length := len(tuple.Array.Prefix)
	items := s.use(at(length)...)
	if items.isEmpty() {
		r := rules{node: cmp.Or(tuple.Array.Items, items.origin)}
		r.counts("Items", 0, &length, "item", "items")
		s.constrain(v, r.list)
	}
	if !s.closed {
		for i := range length {
			item := s.use(at(i)...)
			if item.isEmpty() {
				break
			}
			v.prefix = append(v.prefix, item)
		}
	} else if length > 0 {
		// Every position gets the choice of all. Items after a tuple are seldom meant, unless described.
		choices := slices.Clone(tuple.Array.Prefix)
		if rest := at(length); rest != nil {
			choices = append(choices, rest[0])
		}
		items = s.use(s.anyOf(choices))
		r := rules{node: tuple}
		r.schema("prefixItems", graph.Node{Array: graph.ArrayRules{Prefix: tuple.Array.Prefix, Items: tuple.Array.Items}})
		s.constrain(v, r.list)
	}
	if !items.isEmpty() {
		v.items = &items
	} else if s.closed {
		v.items = new(formOf(items.origin, &variant{kinds: impl.Null, typ: "null"})) // items must be given
	}
}

// object fills in v. It returns false if no object can be valid.
func (s *shaper) object(v *variant, described []union) bool {
	var required []string
	for _, n := range v.nodes {
		required = append(required, n.Object.Required...)
	}
	conditional := conditionalSchemas(v.nodes, described)
	for _, name := range memberNames(slices.Concat(v.nodes, conditional)) {
		schemas := memberSchemas(v.nodes, name)
		if schemas == nil {
			// Only a condition speaks of this member, so it may be what any of them says.
			for _, n := range conditional {
				if own := n.Object.Property(name); own != nil {
					schemas = append(schemas, own)
				}
			}
			if schemas != nil {
				schemas = []*graph.Node{s.anyOf(schemas)}
			}
		}
		m := &member{name: name, use: s.use(schemas...)}
		if !slices.Contains(required, name) {
			m.absent = reply.Omitted
		}
		if !m.isEmpty() {
			v.members = append(v.members, m)
		} else if m.absent == "" {
			return false
		}
	}
	s.others(v)
	s.constrain(v, gather(v.nodes, (*rules).objects))
	return true
}

// conditionalSchemas returns the schemas that apply to an object only in some cases.
func conditionalSchemas(nodes []*graph.Node, described []union) (found []*graph.Node) {
	add := func(n *graph.Node) {
		found = flatten(found, slices.DeleteFunc([]*graph.Node{n.Then, n.Else}, func(n *graph.Node) bool { return n == nil })...)
		for _, d := range n.Object.Dependencies {
			found = flatten(found, cmp.Or(d.Schema, anything))
		}
	}
	for _, u := range described {
		found = flatten(found, u.branches...)
	}
	for _, n := range nodes {
		add(n)
	}
	for i := 0; i < len(found); i++ {
		add(found[i])
		found = flatten(found, slices.Concat(found[i].AnyOf, found[i].OneOf)...)
	}
	return found
}

func memberNames(nodes []*graph.Node) (names []string) {
	seen := map[string]bool{}
	add := func(more ...string) {
		for _, name := range more {
			if !seen[name] {
				seen[name] = true
				names = append(names, name)
			}
		}
	}
	for _, n := range nodes {
		for _, p := range n.Object.Properties {
			add(p.Name)
		}
	}
	for _, n := range nodes {
		add(n.Object.Required...)
		for _, d := range n.Object.Dependencies {
			add(d.Required...)
		}
	}
	return names
}

func memberSchemas(nodes []*graph.Node, name string) (schemas []*graph.Node) {
	for _, n := range nodes {
		own := n.Object.Listed(name)
		schemas = append(schemas, own...)
		if own == nil && n.Object.Additional != nil {
			schemas = append(schemas, n.Object.Additional)
		}
	}
	return schemas
}

// otherSchemas returns the schemas for the members that are not listed. values is nil where nothing
// is said of them.
func (s *shaper) otherSchemas(v *variant) (keys, values []*graph.Node, moved []rule) {
	keys = []*graph.Node{anyString}
	var unevaluated []*graph.Node
	for _, n := range v.nodes {
		o, r := &n.Object, rules{node: n}
		if o.Names != nil {
			keys = append(keys, o.Names)
			if !s.closed {
				r.schema("propertyNames", graph.Node{Object: graph.ObjectRules{Names: o.Names}})
			}
		}
		var choices []*graph.Node
		for _, p := range o.Patterns {
			choices = append(choices, p.Schema)
		}
		if o.Additional != nil && (choices == nil || !o.Additional.Referent().Never) {
			choices = append(choices, o.Additional)
		}
		if o.Additional == nil && choices != nil && !s.closed {
			choices = nil // a key may match no pattern, and then have any value
		}
		if len(choices) == 1 && len(o.Patterns) == 1 {
			r.add("patternProperties", nil, "Keys that are not listed must match the regular expression "+o.Patterns[0].Pattern.Source)
		} else if len(o.Patterns) > 0 {
			r.schema("patternProperties", graph.Node{Object: graph.ObjectRules{Patterns: o.Patterns}})
		}
		if choices != nil {
			values = append(values, s.anyOf(choices))
		}
		moved = append(moved, r.list...)
		if o.Unevaluated != nil {
			unevaluated = append(unevaluated, o.Unevaluated)
		}
	}
	if values == nil {
		values = unevaluated
	}
	return keys, values, moved
}

// others settles how the members that are not listed are written.
func (s *shaper) others(v *variant) {
	keys, values, moved := s.otherSchemas(v)
	s.constrain(v, moved)
	key, value := s.use(keys...), s.use(values...)
	isFree := !slices.ContainsFunc(values, func(n *graph.Node) bool { return !n.IsTrue() })
	switch {
	case value.isEmpty() || key.isEmpty():
	case !s.closed && isFree:
		v.open = true
	case !s.closed:
		v.rest = &value
	case len(v.members) == 0 && isFree && len(keys) == 1:
		s.free(v, "A JSON object")
	case len(v.members) == 0:
		v.typ = "array"
		v.entries = &entries{key, value}
		v.notes = append(v.notes, "A map, written as a list of entries. Give each key once.")
	case values == nil:
		owner := v.nodes[max(0, slices.IndexFunc(v.nodes, func(n *graph.Node) bool { return !n.Object.IsZero() }))]
		s.warnings = append(s.warnings, source.Errorf(owner.Pos,
			"%s needs closed objects, so a reply has only the listed members; set additionalProperties to allow others", s.Title))
	default:
		name := "other_members"
		for v.member(name) != nil {
			name += "_"
		}
		list := &variant{typ: "array", entries: &entries{key, value}}
		list.notes = []string{"The members that are not listed beside this one. Give each key once."}
		v.members = append(v.members, &member{name: name, use: formOf(value.origin, list), spread: true})
	}
}
