package plain

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/rational"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Notes has an entry for each schema that is read by these rules, under its Source. Copies of a node share that.
type Notes map[*source.Value]*Note

// Note is what the loader knows of a schema beyond its node.
type Note struct {
	Side           graph.Side
	OmitsOtherSide bool
	AssertsFormats bool
	// Discriminator may be nil.
	Discriminator *Discriminator
	// standsFor is the component that a made-up schema is the base of, or nil.
	standsFor *graph.Node
}

// nodes returns those that the graph's roots reach and that have a note, each after all that apply to the same value.
func (notes Notes) nodes(g *graph.Graph) []*graph.Node {
	all := graph.Describing(graph.Reachable(g.Nodes...)...)
	return slices.DeleteFunc(all, func(n *graph.Node) bool { return notes[n.Source] == nil })
}

// Translate gives plain keywords to the nodes that have a note. No cycle in the graph may stay on one value. It
// adds nodes, so the caller has to number them again.
func Translate(g *graph.Graph, notes Notes) (warnings []*source.Diagnostic) {
	for _, n := range notes.nodes(g) {
		keyList(n)
		if notes[n.Source].AssertsFormats {
			boundByFormat(n)
		}
	}
	for _, n := range notes.nodes(g) {
		relaxOneWayMembers(n, notes[n.Source])
	}
	for _, n := range notes.nodes(g) {
		omitOtherSide(n, notes[n.Source])
	}
	nodes := notes.nodes(g)
	tagging := newTagger(notes)
	for _, n := range nodes {
		tagging.tagBranches(n)
	}
	// This comes last, since it moves a node's keywords into a branch.
	for _, n := range slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool { return !isNullable(n) }) {
		allowNull(n)
	}
	if warning := countRules(nodes); warning != nil {
		return append(tagging.warnings, warning)
	}
	return tagging.warnings
}

// derivedFrom returns the origin of a node that is made up for what stands at another's place.
func derivedFrom(n *graph.Node, schema *source.Value) graph.Origin {
	return graph.Origin{Document: n.Document, Pointer: n.Pointer, Pos: n.Pos, Source: schema, Derived: true}
}

// integerFormats has the least and the greatest value of each.
var integerFormats = map[string][2]string{
	"int32":  {"-2147483648", "2147483647"},
	"int64":  {"-9223372036854775808", "9223372036854775807"},
	"uint32": {"0", "4294967295"},
	"uint64": {"0", "18446744073709551615"},
}

// boundByFormat keeps a number within its format, where the schema's own bounds do not.
func boundByFormat(n *graph.Node) {
	limits, isInteger := integerFormats[n.Format]
	if !isInteger || (n.Types != 0 && n.Types&impl.Number == 0) {
		return
	}
	if n.Types != 0 {
		n.Types &^= impl.Fraction
	}
	isWithin := func(literal string) bool {
		x := rational.Parse(literal)
		return x != nil && x.Cmp(rational.Parse(limits[0])) >= 0 && x.Cmp(rational.Parse(limits[1])) <= 0
	}
	r := &n.Number
	if !isWithin(r.Minimum) && !isWithin(r.ExclusiveMinimum) {
		r.Minimum = tighter(r.Minimum, limits[0], +1)
	}
	if !isWithin(r.Maximum) && !isWithin(r.ExclusiveMaximum) {
		r.Maximum = tighter(r.Maximum, limits[1], -1)
	}
}

// tighter returns the written bound if it compares to the limit as given, and otherwise the limit.
func tighter(written, limit string, comparison int) string {
	if x := rational.Parse(written); x != nil && x.Cmp(rational.Parse(limit)) == comparison {
		return written
	}
	return limit
}
