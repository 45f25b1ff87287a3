package model

import (
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// derived makes the nodes that the model needs and the graph lacks. Each is made once, so that
// equal requests lead to one type.
type derived struct {
	made   map[string]*graph.Node
	nextID *int
}

func newDerived(firstID int) derived { return derived{map[string]*graph.Node{}, &firstID} }

func (d derived) once(key string, n graph.Node) *graph.Node {
	if d.made[key] == nil {
		n.ID, n.IsDefinition = *d.nextID, false
		*d.nextID++
		d.made[key] = &n
	}
	return d.made[key]
}

func ids(nodes []*graph.Node) string {
	var key []byte
	for _, n := range nodes {
		key = append(strconv.AppendInt(key, int64(n.ID), 36), ' ')
	}
	return string(key)
}

// allOf returns a node for the values of the kinds in mask that obey all the nodes.
func (d derived) allOf(nodes []*graph.Node, mask graph.Kinds) *graph.Node {
	if len(nodes) == 1 && mask == impl.AnyKind {
		return nodes[0]
	}
	n := graph.Node{AllOf: nodes}
	if len(nodes) > 0 {
		n.Origin = nodes[len(nodes)-1].Origin
	}
	if mask != impl.AnyKind {
		n.Types, n.Never = mask, mask == 0
	}
	return d.once("all "+ids(nodes)+strconv.Itoa(int(mask)), n)
}

// anyOf returns a node for the values that obey any of the nodes, of which there is at least one.
func (d derived) anyOf(nodes []*graph.Node) *graph.Node {
	if len(nodes) == 1 {
		return nodes[0]
	}
	return d.once("any "+ids(nodes), graph.Node{Origin: nodes[0].Origin, AnyOf: nodes})
}

// choice is one anyOf or oneOf.
type choice struct {
	holder    *graph.Node
	exclusive bool // oneOf
}

func (c choice) branches() []*graph.Node {
	if c.exclusive {
		return c.holder.OneOf
	}
	return c.holder.AnyOf
}

func choices(parts []*graph.Node) []choice {
	var found []choice
	for _, n := range parts {
		if len(n.AnyOf) > 0 {
			found = append(found, choice{n, false})
		}
		if len(n.OneOf) > 0 {
			found = append(found, choice{n, true})
		}
	}
	return found
}

// decide returns nodes that say the same as the given ones, with a choice decided for one branch.
//
// An unevaluated keyword must still see the branch. Where other branches may have matched as well
// (sole is false) it is dropped instead, and the result is looser than the given nodes.
func (d derived) decide(nodes []*graph.Node, c choice, branch *graph.Node, sole bool) (decided []*graph.Node, looser bool) {
	type rewritten struct {
		nodes   []*graph.Node
		changed bool
	}
	done := map[*graph.Node]rewritten{}
	var all func(nodes []*graph.Node) rewritten
	one := func(n *graph.Node) rewritten {
		inner := all(n.Parts())
		if !inner.changed && n != c.holder {
			return rewritten{nodes: []*graph.Node{n}}
		}
		own, key := *n, "own "+ids([]*graph.Node{n})
		own.Refs, own.AllOf = nil, nil
		var after []*graph.Node
		if n == c.holder {
			if after = []*graph.Node{branch}; c.exclusive {
				own.OneOf, key = nil, key+"-oneOf "
			} else {
				own.AnyOf, key = nil, key+"-anyOf "
			}
		}
		if own.Object.Unevaluated != nil || own.Array.Unevaluated != nil {
			if sole {
				own.AllOf = slices.Concat(inner.nodes, after)
				if len(after) > 0 {
					// What is written of a variant is its branch.
					own.Annotations = branch.Annotations
				}
				return rewritten{[]*graph.Node{d.once(key+"with "+ids(own.AllOf), own)}, true}
			}
			own.Object.Unevaluated, own.Array.Unevaluated, looser = nil, nil, true
		}
		return rewritten{slices.Concat([]*graph.Node{d.once(key, own)}, inner.nodes, after), true}
	}
	all = func(nodes []*graph.Node) rewritten {
		var r rewritten
		seen := map[*graph.Node]bool{}
		for _, n := range nodes {
			if _, ok := done[n]; !ok {
				done[n] = one(n)
			}
			for _, m := range done[n].nodes {
				if !seen[m] {
					seen[m], r.nodes = true, append(r.nodes, m)
				}
			}
			r.changed = r.changed || done[n].changed
		}
		return r
	}
	decided = all(nodes).nodes
	return decided, looser
}
