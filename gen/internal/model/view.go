package model

import (
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/graph"
	"github.com/schemagen-go/schemagen/gen/internal/source"
	"github.com/schemagen-go/schemagen/gen/internal/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// view is a set of schemas that all apply to one value, as seen for some kinds of value. Equal
// views are one view, and so one type.
type view struct {
	key   string
	given []*graph.Node // the schemas, without those that add nothing
	mask  graph.Kinds

	// roots says the same as given, with every choice decided that the kinds leave one branch of.
	roots []*graph.Node
	parts []*graph.Node // the closure of roots
	fact
	// untyped says that no keyword rules a kind out.
	untyped bool
	// values lists all that is valid, if finite is set.
	values []listedValue
	finite bool

	object *objectPlan // made on demand
}

type listedValue struct {
	value *source.Value
	from  *graph.Node // the node with the const or enum
}

func (b *builder) view(nodes []*graph.Node, mask graph.Kinds) *view {
	given := b.essential(nodes)
	possible := impl.AnyKind
	for _, n := range given {
		possible &= b.of(n).kinds
	}
	if possible&^mask == 0 {
		mask = impl.AnyKind
	}
	sorted := slices.SortedFunc(slices.Values(given), func(a, b *graph.Node) int { return a.ID - b.ID })
	key := ids(sorted) + strconv.Itoa(int(mask&widen(possible)))
	if v := b.views[key]; v != nil {
		return v
	}
	v := &view{key: key, given: given, mask: mask, roots: given, untyped: possible&mask == impl.AnyKind}
	b.views[key] = v
	v.kinds = possible & mask
	for b.settle(v) {
	}
	b.listValues(v)
	return v
}

// identity follows bare references to the last schema that has a name, or else to their end.
func (b *builder) identity(n *graph.Node) *graph.Node {
	var named *graph.Node
	for ; ; n = n.Forwards() {
		if b.isNamed(n) || b.Named[n] && named == nil {
			named = n
		}
		if n.Forwards() == nil {
			break
		}
	}
	if named != nil {
		return named
	}
	return n
}

// essential drops the nodes that accept everything or are part of another.
func (b *builder) essential(nodes []*graph.Node) []*graph.Node {
	var kept []*graph.Node
	for _, n := range nodes {
		if n = b.identity(n); !n.IsTrue() && !slices.Contains(kept, n) {
			kept = append(kept, n)
		}
	}
	if len(kept) < 2 {
		return kept
	}
	var parts []*graph.Node
	for _, n := range kept {
		parts = append(parts, n.Parts()...)
	}
	inner := setOf(closure(parts...))
	return slices.DeleteFunc(kept, func(n *graph.Node) bool { return inner[n] })
}

// settle works out the kinds of a view, and decides one choice that they leave a single branch of.
// It reports whether it did.
func (b *builder) settle(v *view) bool {
	v.parts = closure(v.roots...)
	v.fact = fact{kinds: v.kinds}
	for _, n := range v.roots {
		f := b.of(n)
		v.fact = fact{v.kinds & f.kinds, v.sensitive | f.sensitive, v.mentioned | f.mentioned, v.strict || f.strict}
	}
	if slices.ContainsFunc(v.parts, (*graph.Node).HasChoice) {
		for _, class := range classes(v.kinds &^ v.sensitive) {
			if !b.accepts(v.roots, samples[class]) {
				v.kinds &^= class
			}
		}
	}
	for _, c := range choices(v.parts) {
		if live := b.live(c, v.kinds); len(live) == 1 {
			decided, _ := b.decide(v.roots, c, live[0], true)
			v.roots = b.essential(decided)
			return true
		}
	}
	return false
}

// live returns the branches that a value of the given kinds may match.
func (b *builder) live(c choice, kinds graph.Kinds) []*graph.Node {
	return slices.DeleteFunc(slices.Clone(c.branches()), func(n *graph.Node) bool { return b.of(n).kinds&kinds == 0 })
}

func (b *builder) accepts(nodes []*graph.Node, value *source.Value) bool {
	return !slices.ContainsFunc(nodes, func(n *graph.Node) bool { return !b.table.Accepts(n, value) })
}

// listValues finds the values of a view that has only so many. The engine judges each candidate, so
// the list is exact whatever else the schemas say.
func (b *builder) listValues(v *view) {
	candidates, finite := b.candidates(v.parts, v.kinds, map[*graph.Node]bool{})
	if v.finite = finite; !finite {
		return
	}
	seen, kinds := map[string]bool{}, graph.Kinds(0)
	for _, c := range candidates {
		text := table.Canonical(c.value)
		// Draft 4 tells 1.0 from 1, and 1 is what an encoder writes.
		if c.value.Kind == source.Number && v.strict {
			c.value = &source.Value{Kind: source.Number, Pos: c.value.Pos, Text: text}
		}
		if graph.KindOf(c.value)&v.kinds != 0 && !seen[text] && b.accepts(v.roots, c.value) {
			seen[text] = true
			kinds |= graph.KindOf(c.value)
			v.values = append(v.values, c)
		}
	}
	v.kinds = kinds
}

// candidates returns a list that includes every value of the given kinds that obeys all the parts,
// if there is such a list. It skips branches that listed has, whose values it has returned already.
func (b *builder) candidates(parts []*graph.Node, kinds graph.Kinds, listed map[*graph.Node]bool) ([]listedValue, bool) {
	for _, n := range slices.Backward(parts) {
		if values, ok := ownValues(n); ok {
			found := make([]listedValue, len(values))
			for i, value := range values {
				found[i] = listedValue{value, n}
			}
			return found, true
		}
	}
	for _, c := range choices(parts) {
		live := b.live(c, kinds)
		if slices.ContainsFunc(live, func(n *graph.Node) bool { return b.infinite(n)&kinds != 0 }) {
			continue
		}
		var found []listedValue
		for _, branch := range live {
			if !listed[branch] {
				listed[branch] = true
				values, _ := b.candidates(closure(branch), kinds, listed)
				found = append(found, values...)
			}
		}
		return found, true
	}
	return nil, false
}

// infinite returns the kinds of which n may accept values that no const or enum lists.
func (b *builder) infinite(n *graph.Node) graph.Kinds {
	if kinds, ok := b.unlisted[n]; ok {
		return kinds
	}
	// candidates takes its list from one keyword, so the best single keyword counts.
	kinds := b.of(n).kinds
	parts := closure(n)
	if slices.ContainsFunc(parts, func(n *graph.Node) bool { return n.Const != nil || n.Enum != nil }) {
		kinds = 0
	} else if all := choices(parts); len(all) == 1 {
		var inBranches graph.Kinds
		for _, branch := range all[0].branches() {
			inBranches |= b.infinite(branch)
		}
		kinds &= inBranches
	}
	b.unlisted[n] = kinds
	return kinds
}

// primary is the schema that a view's type is written as.
func (v *view) primary() *graph.Node {
	if len(v.given) == 0 {
		return &graph.Node{}
	}
	return v.given[len(v.given)-1]
}

func (b *builder) schemaOf(v *view) *graph.Node { return b.allOf(v.given, v.mask) }

// undecided reports whether some choice or test among the parts depends on which value of the given
// kinds it sees. The others have been settled with a sample.
func (b *builder) undecided(parts []*graph.Node, kinds graph.Kinds) bool {
	sensitive := func(n *graph.Node) bool { return n != nil && b.of(n).sensitive&kinds != 0 }
	// A test that refuses every value of a kind shows only in a sample.
	settled := func(n *graph.Node) bool {
		only := b.once("logic "+ids([]*graph.Node{n}), graph.Node{
			Origin: n.Origin, AnyOf: n.AnyOf, OneOf: n.OneOf, Not: n.Not, If: n.If, Then: n.Then, Else: n.Else,
		})
		return !slices.ContainsFunc(classes(kinds), func(class graph.Kinds) bool { return !b.table.Accepts(only, samples[class]) })
	}
	for _, n := range parts {
		if !n.HasChoice() {
			continue
		}
		// One branch that takes every such value is enough for anyOf.
		takesAll := func(branch *graph.Node) bool {
			return !sensitive(branch) && len(classes(kinds)) == 1 && b.table.Accepts(branch, samples[widen(kinds)])
		}
		if slices.ContainsFunc(n.AnyOf, sensitive) && !slices.ContainsFunc(n.AnyOf, takesAll) ||
			slices.ContainsFunc(n.OneOf, sensitive) || slices.ContainsFunc([]*graph.Node{n.Not, n.If, n.Then, n.Else}, sensitive) ||
			!settled(n) {
			return true
		}
	}
	return false
}
