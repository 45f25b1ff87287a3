package plain

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// staysBehind reports whether a member does not travel on the note's side: a readOnly one in a request, a writeOnly one
// in a response, and both where there is no side.
func (note *Note) staysBehind(member graph.Property) bool {
	return slices.ContainsFunc(graph.Closure(member.Schema), func(n *graph.Node) bool {
		return (n.ReadOnly && note.Side != graph.Response) || (n.WriteOnly && note.Side != graph.Request)
	})
}

// relaxOneWayMembers makes the members that stay behind optional. One part of an allOf may declare what another requires.
func relaxOneWayMembers(n *graph.Node, note *Note) {
	optional := map[string]bool{}
	for _, part := range graph.Closure(n) {
		for _, p := range part.Object.Properties {
			if note.staysBehind(p) {
				optional[p.Name] = true
			}
		}
	}
	if len(optional) > 0 {
		r := relaxer{optional: optional, done: map[*graph.Node]*graph.Node{}}
		r.change(n)
	}
}

func omitOtherSide(n *graph.Node, note *Note) {
	if note.OmitsOtherSide && note.Side != "" {
		n.Object.Properties = slices.DeleteFunc(slices.Clone(n.Object.Properties), note.staysBehind)
	}
}

type relaxer struct {
	optional map[string]bool
	done     map[*graph.Node]*graph.Node
}

func (r relaxer) isOptional(name string) bool { return r.optional[name] }

// change relaxes a node itself, and reports whether there was anything to relax.
func (r relaxer) change(n *graph.Node) bool {
	required := slices.DeleteFunc(slices.Clone(n.Object.Required), r.isOptional)
	refs, allOf := r.relaxAll(n.Refs), r.relaxAll(n.AllOf)
	if len(required) == len(n.Object.Required) && slices.Equal(refs, n.Refs) && slices.Equal(allOf, n.AllOf) {
		return false
	}
	n.Refs, n.AllOf, n.Object.Required = refs, allOf, nil
	if len(required) > 0 {
		n.Object.Required = required
	}
	return true
}

// relaxAll has a copy in place of each part that needs a change, since other schemas may use the part as it is.
func (r relaxer) relaxAll(parts []*graph.Node) []*graph.Node {
	relaxed := slices.Clone(parts)
	for i, part := range parts {
		if r.done[part] == nil {
			r.done[part] = part
			changed := *part
			changed.Origin = derivedFrom(part, part.Source)
			if r.change(&changed) {
				r.done[part] = &changed
			}
		}
		relaxed[i] = r.done[part]
	}
	return relaxed
}
