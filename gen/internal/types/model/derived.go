package model

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// derived makes the nodes that the model needs and the graph lacks. Each is made once, so that
// equal requests lead to one type.
type derived struct {
	made   map[string]*graph.Node
	nextID *int
	// originals has the schema that each copy with a decided choice comes from.
	originals map[*graph.Node]*graph.Node
}

func newDerived(firstID int) derived {
	return derived{map[string]*graph.Node{}, &firstID, map[*graph.Node]*graph.Node{}}
}

// once returns the node for a key, which is n if the key is new.
func (d derived) once(key string, n graph.Node) *graph.Node {
	if d.made[key] == nil {
		n.ID = *d.nextID
		n.IsDefinition = false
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
		n.Types = mask
		n.Never = mask == 0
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

// decide returns nodes that say the same as the given ones, with a choice decided for one branch. For
// {"required": ["a"], "oneOf": [X, Y]} and X, that is {"required": ["a"]} and X.
//
// isOnlyMatch says that no other branch matches the value. An unevaluated keyword then keeps the branch
// inside its own node, where it can see it. Otherwise the keyword is dropped, since the other branches may
// evaluate members too, and the result is looser than the given nodes.
func (d derived) decide(nodes []*graph.Node, c Choice, branch *graph.Node, isOnlyMatch bool) (decided []*graph.Node, looser bool) {
	dec := &decision{derived: d, choice: c, branch: branch, isOnlyMatch: isOnlyMatch, done: map[*graph.Node]rewritten{}}
	decided = dec.rewriteAll(nodes).nodes
	return decided, dec.looser
}

// conclude is decide for conditionals, each of which is known to lead to its outcomes.
func (d derived) conclude(nodes []*graph.Node, outcomes map[*graph.Node][]*graph.Node) []*graph.Node {
	dec := &decision{derived: d, outcomes: outcomes, isOnlyMatch: true, done: map[*graph.Node]rewritten{}}
	return dec.rewriteAll(nodes).nodes
}

type decision struct {
	derived
	choice      Choice
	branch      *graph.Node
	isOnlyMatch bool
	// outcomes is set in place of choice. It has what applies instead of the if, then and else of some nodes.
	outcomes map[*graph.Node][]*graph.Node

	done   map[*graph.Node]rewritten
	looser bool
}

// rewritten is what stands in for some nodes once the choice is decided.
type rewritten struct {
	nodes   []*graph.Node
	changed bool // the choice was among them or their parts
}

func (d *decision) rewriteAll(nodes []*graph.Node) rewritten {
	var all rewritten
	seen := map[*graph.Node]bool{}
	for _, n := range nodes {
		if _, ok := d.done[n]; !ok {
			d.done[n] = d.rewrite(n)
		}
		for _, m := range d.done[n].nodes {
			if !seen[m] {
				seen[m] = true
				all.nodes = append(all.nodes, m)
			}
		}
		all.changed = all.changed || d.done[n].changed
	}
	return all
}

// rewrite takes a node that leads to the choice apart: its own keywords, then its parts, then the branch.
func (d *decision) rewrite(n *graph.Node) rewritten {
	parts := d.rewriteAll(n.Parts())
	holdsChoice := n == d.choice.Holder
	outcome, isConcluded := d.outcomes[n]
	if !parts.changed && !holdsChoice && !isConcluded {
		return rewritten{nodes: []*graph.Node{n}}
	}

	own, key := *n, "own "+ids([]*graph.Node{n})
	own.Refs, own.AllOf = nil, nil
	rest := parts.nodes
	if holdsChoice {
		rest = append(rest, d.branch)
		key += "-" + d.choice.Keyword() + " "
		if d.choice.Exclusive {
			own.OneOf = nil
		} else {
			own.AnyOf = nil
		}
	}
	if isConcluded {
		rest = append(rest, outcome...)
		key += "-if "
		own.If, own.Then, own.Else = nil, nil, nil
	}
	if hasUnevaluated(n) && d.isOnlyMatch {
		own.AllOf = rest
		if holdsChoice {
			own.Annotations = d.branch.Annotations // what is written of a variant is its branch
		}
		return rewritten{[]*graph.Node{d.copy(n, key+"with "+ids(rest), own)}, true}
	}
	if hasUnevaluated(n) {
		own.Object.Unevaluated, own.Array.Unevaluated = nil, nil
		d.looser = true
	}
	return rewritten{slices.Insert(rest, 0, d.copy(n, key, own)), true}
}

func (d *decision) copy(of *graph.Node, key string, changed graph.Node) *graph.Node {
	n := d.once(key, changed)
	d.originals[n] = cmp.Or(d.originals[of], of)
	return n
}
