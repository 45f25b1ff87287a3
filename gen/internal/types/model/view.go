package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// view is a set of schemas that all apply to one value, as seen for some kinds of value. Equal
// views are one view, and so one type.
//
// Take S = {"anyOf": [{"type": "string"}, {"$ref": "#/$defs/pet"}]}, seen for objects only. Then given is
// [S]. Only the second branch takes objects, so the choice is as good as made: decided is
// [S without its anyOf, pet]. If pet has an allOf, parts has the members of that too.
type view struct {
	key   string
	given []*graph.Node // the schemas, without those that add nothing
	mask  graph.Kinds   // the kinds that the view is for

	// decided accepts the same values as given, but has no anyOf or oneOf with just one possible branch.
	decided []*graph.Node
	// parts is decided with all that it includes by $ref and allOf.
	parts []*graph.Node
	fact
	// untyped says that no keyword rules a kind out.
	untyped bool
	// values lists all that is valid, if finite is set.
	values []listedValue
	finite bool

	// These are made on demand.
	object *objectPlan
	byTag  *[]alternative
}

func (b *builder) view(nodes []*graph.Node, mask graph.Kinds) *view {
	given := b.essential(nodes)
	possible := impl.AnyKind
	for _, n := range given {
		possible &= b.factsOf(n).kinds
	}
	if maskHidesNothing := possible&^mask == 0; maskHidesNothing {
		mask = impl.AnyKind
	}
	sorted := slices.SortedFunc(slices.Values(given), func(a, b *graph.Node) int { return a.ID - b.ID })
	key := ids(sorted) + strconv.Itoa(int(mask&widen(possible)))
	if b.edition != edition.Numbered(1) {
		key += fmt.Sprintf(" %p", b.edition) // editions give one view different types
	}
	if v := b.views[key]; v != nil {
		return v
	}

	v := &view{key: key, given: given, mask: mask, decided: given, untyped: possible&mask == impl.AnyKind}
	b.views[key] = v
	v.kinds = possible & mask
	// Deciding a choice may narrow the kinds, which may decide the next.
	b.narrowKinds(v)
	for b.decideForcedChoice(v) {
		b.narrowKinds(v)
	}
	b.listValues(v)
	return v
}

// standsFor follows bare references to the last root or definition on the way. Without one it stops at
// the first schema that the user has named, or else at the end.
func (b *builder) standsFor(n *graph.Node) *graph.Node {
	var named, last *graph.Node
	for ; n != nil; n = n.Forwards() {
		firstNamedByUser := b.Named[n] && named == nil
		if b.isTop(n) || firstNamedByUser {
			named = n
		}
		last = n
	}
	return cmp.Or(named, last)
}

// essential drops the nodes that accept everything or are part of another.
func (b *builder) essential(nodes []*graph.Node) []*graph.Node {
	var kept []*graph.Node
	for _, n := range nodes {
		target := b.standsFor(n)
		if !target.IsTrue() && !slices.Contains(kept, target) {
			kept = append(kept, target)
		}
	}
	if len(kept) < 2 {
		return kept
	}
	var parts []*graph.Node
	for _, n := range kept {
		parts = append(parts, n.Parts()...)
	}
	included := setOf(graph.Closure(parts...))
	return slices.DeleteFunc(kept, func(n *graph.Node) bool { return included[n] })
}

// narrowKinds works out the parts and the facts of a view from its decided schemas.
func (b *builder) narrowKinds(v *view) {
	v.parts = graph.Closure(v.decided...)
	v.fact = fact{kinds: v.kinds}
	for _, n := range v.decided {
		v.fact = v.and(b.factsOf(n))
	}
	if !slices.ContainsFunc(v.parts, (*graph.Node).HasChoice) {
		return
	}
	// Facts do not see that {"not": {"type": "string"}} refuses all strings, but a sample does.
	for _, class := range classes(v.kinds &^ v.sensitive) {
		if !b.accepts(v.decided, samples[class]) {
			v.kinds &^= class
		}
	}
}

// decideForcedChoice decides one choice that has a single possible branch, and reports whether there was one.
func (b *builder) decideForcedChoice(v *view) bool {
	for _, c := range choices(v.parts) {
		if branches := b.possibleBranches(c, v.kinds); len(branches) == 1 {
			decided, _ := b.decide(v.decided, c, branches[0], true)
			v.decided = b.essential(decided)
			return true
		}
	}
	return false
}

// possibleBranches returns the branches that a value of the given kinds may match.
func (b *builder) possibleBranches(c Choice, kinds graph.Kinds) []*graph.Node {
	return slices.DeleteFunc(slices.Clone(c.branches()), func(n *graph.Node) bool { return b.factsOf(n).kinds&kinds == 0 })
}

func (b *builder) accepts(nodes []*graph.Node, value *source.Value) bool {
	return !slices.ContainsFunc(nodes, func(n *graph.Node) bool { return !b.table.Accepts(n, value) })
}

// primary is the schema that a view's type is written as.
func (v *view) primary() *graph.Node {
	if len(v.given) == 0 {
		return &graph.Node{}
	}
	return v.given[len(v.given)-1]
}

func (b *builder) schemaOf(v *view) *graph.Node { return b.allOf(v.given, v.mask) }

// namesNullAndMore reports whether the view allows null by name, and some other kind too.
func (v *view) namesNullAndMore() bool {
	return !v.untyped && v.kinds&impl.Null != 0 && v.kinds != impl.Null
}
