package plain

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// family is a schema with a discriminator, and the schemas that extend it.
type family struct {
	parent        *graph.Node
	discriminator *Discriminator
	heirs         []*graph.Node
	// base has the parent's own members.
	base *graph.Node
}

// SplitParents turns each parent with a discriminator into a union, and moves its own members to a base. So
//
//	Pet: {discriminator: sort, properties: ...}   Cat: {allOf: [Pet, ...]}
//
// becomes
//
//	Pet: {discriminator: sort, oneOf: [PetBase, Cat]}   PetBase: {properties: ...}   Cat: {allOf: [PetBase, ...]}
//
// A union whose branches extend it gets a base too, which is no branch. The caller has to number the nodes again.
func SplitParents(g *graph.Graph, notes Notes) (warnings []*source.Diagnostic) {
	nodes := withHeirs(g, notes)
	var families []*family
	byParent := map[*graph.Node]*family{}
	for _, n := range nodes {
		if f := familyOf(n, notes); f != nil {
			families = append(families, f)
			byParent[n] = f
		}
	}
	warnings = loneParents(nodes, notes, byParent)
	for _, f := range families {
		for _, n := range graph.Closure(f.heirs...) {
			extendBases(n, byParent)
		}
	}
	for _, n := range nodes {
		borrowDiscriminator(n, notes, families)
	}
	for _, f := range families {
		f.shareMapping(byParent)
	}
	for _, f := range families {
		f.split(notes, byParent)
		f.declareBase(g)
	}
	return warnings
}

// withHeirs returns the nodes that have a note. No edge need lead to an heir or a default yet.
func withHeirs(g *graph.Graph, notes Notes) []*graph.Node {
	all := digraph.PreOrder(g.Nodes, func(n *graph.Node) []*graph.Node {
		next := n.Children()
		if d := notes.discriminatorOf(n); d != nil {
			next = append(next, d.Heirs...)
			if d.Default != nil {
				next = append(next, d.Default)
			}
		}
		return next
	})
	return slices.DeleteFunc(all, func(n *graph.Node) bool { return notes[n.Source] == nil })
}

// familyOf returns nil unless a node has a discriminator, and is extended. It makes a default a branch.
func familyOf(n *graph.Node, notes Notes) *family {
	d := notes.discriminatorOf(n)
	if d == nil {
		return nil
	}
	heirs := slices.DeleteFunc(slices.Clone(d.Heirs), func(heir *graph.Node) bool { return heir == n })
	if len(branchesOf(n)) > 0 {
		addDefault(n, d.Default)
		heirs = slices.DeleteFunc(slices.Clone(branchesOf(n)), func(b *graph.Node) bool { return !slices.Contains(graph.Closure(b), n) })
	}
	if len(heirs) == 0 {
		return nil
	}
	return &family{parent: n, discriminator: d, heirs: heirs, base: &graph.Node{}}
}

func addDefault(union, fallback *graph.Node) {
	leadsToIt := func(b *graph.Node) bool { return slices.Contains(forwarding(b), fallback) }
	switch {
	case fallback == nil || slices.ContainsFunc(branchesOf(union), leadsToIt):
	case len(union.OneOf) > 0:
		union.OneOf = append(union.OneOf, fallback)
	default:
		union.AnyOf = append(union.AnyOf, fallback)
	}
}

// loneParents warns of the discriminators that have nothing to pick from. Many generators repeat a parent's on each of
// its heirs, which is harmless.
func loneParents(nodes []*graph.Node, notes Notes, byParent map[*graph.Node]*family) (warnings []*source.Diagnostic) {
	inFamily := map[*graph.Node]bool{}
	for parent, f := range byParent {
		for _, n := range append(graph.Closure(f.heirs...), parent) {
			inFamily[n] = true
		}
	}
	for _, n := range nodes {
		if d := notes.discriminatorOf(n); d != nil && len(branchesOf(n)) == 0 && !inFamily[n] {
			warnings = append(warnings, source.Errorf(d.Pos,
				`this discriminator has nothing to pick from, and is ignored; put it beside "oneOf", or on a component that others extend with "allOf"`))
		}
	}
	return warnings
}

// extendBases points each part of n that is a parent at its base.
func extendBases(n *graph.Node, byParent map[*graph.Node]*family) {
	redirect := func(parts []*graph.Node) {
		for i, part := range parts {
			// Past an allOf of one item stands another heir, whose own turn comes.
			chain := forwarding(part)
			at := slices.IndexFunc(chain, func(link *graph.Node) bool { return byParent[link] != nil || len(link.AllOf) > 0 })
			if at >= 0 && byParent[chain[at]] != nil {
				parts[i] = byParent[chain[at]].base
			}
		}
	}
	redirect(n.AllOf)
	if isAlias := n.Forwards() != nil; !isAlias {
		redirect(n.Refs)
	}
}

// borrowDiscriminator gives a parent's discriminator to a oneOf of its heirs that has none. Read plainly, such a
// oneOf refuses each value that two heirs accept.
func borrowDiscriminator(n *graph.Node, notes Notes, families []*family) {
	if len(n.OneOf) < 2 || notes.discriminatorOf(n) != nil {
		return
	}
	for _, f := range families {
		isStranger := func(b *graph.Node) bool { return !slices.Contains(graph.Closure(b), f.base) }
		if d := f.discriminator; !slices.ContainsFunc(n.OneOf, isStranger) {
			notes[n.Source].Discriminator = &Discriminator{Member: d.Member, Pos: d.Pos, Mapping: d.Mapping, isBorrowed: true}
			return
		}
	}
}

// subfamily returns the family of an heir that is itself a parent by the same member, or nil.
func (f *family) subfamily(heir *graph.Node, byParent map[*graph.Node]*family) *family {
	sub := byParent[heir]
	if sub == nil || len(sub.discriminator.Heirs) == 0 || sub.discriminator.Member != f.discriminator.Member {
		return nil
	}
	return sub
}

// shareMapping makes a tag mean the same in a family and in those within it.
func (f *family) shareMapping(byParent map[*graph.Node]*family) {
	for _, heir := range f.heirs {
		if sub := f.subfamily(heir, byParent); sub != nil {
			outer, inner := f.discriminator, sub.discriminator
			both := slices.Concat(outer.Mapping, slices.DeleteFunc(slices.Clone(inner.Mapping), func(m Mapped) bool { return slices.Contains(outer.Mapping, m) }))
			outer.Mapping, inner.Mapping = both, both
			outer.isBorrowed, inner.isBorrowed = true, true
		}
	}
}

func (f *family) split(notes Notes, byParent map[*graph.Node]*family) {
	parent, note := f.parent, notes[f.parent.Source]
	own := parent.Source.Without("discriminator", "oneOf", "anyOf", "nullable", "x-nullable", "x-go-type", "x-go-type-name", "x-go-name")
	notes[own] = &Note{Side: note.Side, OmitsOtherSide: note.OmitsOtherSide, AssertsFormats: note.AssertsFormats, standsFor: parent}
	*f.base = *parent
	f.base.Origin = derivedFrom(parent, own)
	f.base.OneOf, f.base.AnyOf, f.base.MaxBodyBytes = nil, nil, 0
	f.base.Annotations = graph.Annotations{}

	union := graph.Node{ID: parent.ID, Origin: parent.Origin, Annotations: parent.Annotations, MaxBodyBytes: parent.MaxBodyBytes}
	switch branches := branchesOf(parent); {
	case len(branches) == 0:
		f.discriminator.untagged = f.base
		union.OneOf = []*graph.Node{f.base}
		for _, heir := range f.heirs {
			if sub := f.subfamily(heir, byParent); sub != nil {
				heir = sub.base // its own heirs are among these
			}
			union.OneOf = append(union.OneOf, heir)
		}
		*parent = union
	case len(branches) == len(f.heirs): // each branch has the parent's members already
		union.OneOf, union.AnyOf = parent.OneOf, parent.AnyOf
		*parent = union
	}
}

// declareBase gives the base a name, right after its parent's, if it has members or is a branch.
func (f *family) declareBase(g *graph.Graph) {
	hasMembers := slices.ContainsFunc(graph.Closure(f.base), func(n *graph.Node) bool { return len(n.Object.Properties) > 0 })
	name := componentName(f.parent)
	if name == "" || (!hasMembers && f.discriminator.untagged == nil) {
		return
	}
	f.base.IsDefinition, f.base.Definition, f.base.Qualifier = true, name+" base", f.parent.Qualifier
	f.base.Description = "The members that every " + name + " has."
	for _, root := range g.Roots {
		if i := slices.Index(root.Definitions, f.parent); i >= 0 {
			root.Definitions = slices.Insert(root.Definitions, i+1, f.base)
		}
	}
}

// componentName returns the name of a named schema, that of its file for one that fills a file, and otherwise "".
func componentName(n *graph.Node) string {
	switch {
	case n.IsDefinition:
		return n.Definition
	case n.Pointer == "" && !n.Derived:
		return strings.TrimSuffix(n.Document.Name, filepath.Ext(n.Document.Name))
	}
	return ""
}
