package plain

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// tagger works out the tags of each branch of a union with a discriminator.
type tagger struct {
	notes    Notes
	listers  map[string]lister // by member
	warnings []*source.Diagnostic
	// written has the branch that each narrowed one stands for.
	written map[*graph.Node]*graph.Node
}

func newTagger(notes Notes) *tagger {
	return &tagger{notes: notes, listers: map[string]lister{}, written: map[*graph.Node]*graph.Node{}}
}

// branch is one of a union with a discriminator.
type branch struct {
	node *graph.Node
	// own is the constants that the branch lists for the member.
	own listing
	// tags is complete unless the branch takes any tag.
	tags listing
	// sharesList says that own has several values, and that another branch has just the same.
	sharesList bool
}

// tagsOf gives each branch its tags: its entries in the mapping and its own constants, or else its component's name.
//
// A list that several branches share, as when they inherit an enum of all the tags, tells none of them apart. Each
// of its values goes to the branch that has it by the mapping, by a list of its own, or by name.
func (t *tagger) tagsOf(union *graph.Node, d *Discriminator) []*branch {
	branches := t.listBranches(union, d.Member)
	t.applyMapping(branches, d)
	var claimed listing
	for _, b := range branches {
		if !b.sharesList {
			b.tags = b.tags.or(b.own)
		}
		name := t.nameOf(b.node)
		listsNothing := len(b.own.values) == 0 && !b.own.isComplete
		if len(b.tags.values) == 0 && name != nil && (listsNothing || b.own.has(name)) {
			b.tags.values = []*source.Value{name}
		}
		claimed = claimed.or(b.tags)
	}
	// What nobody claims goes to those that have no tag yet, or failing that to all that list it.
	isLeftOver := func(b *branch) bool { return b.sharesList && len(b.tags.values) == 0 }
	takers := slices.DeleteFunc(slices.Clone(branches), func(b *branch) bool { return !isLeftOver(b) })
	for _, b := range branches {
		if b.sharesList && (len(takers) == 0 || slices.Contains(takers, b)) {
			b.tags = b.tags.or(listing{values: slices.DeleteFunc(slices.Clone(b.own.values), claimed.has)})
		}
		b.tags.isComplete = len(b.tags.values) > 0 || b.own.isComplete
	}
	return branches
}

func (t *tagger) listBranches(union *graph.Node, member string) []*branch {
	if _, ok := t.listers[member]; !ok {
		t.listers[member] = memberLister(member)
	}
	var branches []*branch
	byList := map[string]*branch{}
	for _, n := range branchesOf(union) {
		b := &branch{node: n, own: t.listers[member].of(n)}
		branches = append(branches, b)
		if len(b.own.values) < 2 {
			continue
		}
		list := string(n.Pos.NewArray(b.own.values...).JSON())
		if earlier := byList[list]; earlier != nil {
			earlier.sharesList, b.sharesList = true, true
		}
		byList[list] = b
	}
	return branches
}

func (t *tagger) applyMapping(branches []*branch, d *Discriminator) {
	// A target that is a branch itself comes before one that lies within a nested union.
	direct, nested := map[*source.Value][]*branch{}, map[*source.Value][]*branch{}
	for _, b := range branches {
		for _, n := range t.namesFor(b.node) {
			direct[n.Source] = append(direct[n.Source], b)
		}
		for _, n := range digraph.PreOrder([]*graph.Node{b.node}, t.within) {
			nested[n.Source] = append(nested[n.Source], b)
		}
	}
	for _, m := range d.Mapping {
		targets := direct[m.Target]
		if targets == nil {
			targets = nested[m.Target]
		}
		if targets == nil && !d.isBorrowed {
			t.warnings = append(t.warnings, source.Errorf(m.Pos, "the tag %q is mapped to a schema that is no branch here, so it picks none; add that branch, or remove the entry", m.Tag))
		}
		for _, b := range targets {
			b.tags = b.tags.or(listing{values: []*source.Value{tagValue(m, b.node, d.Member)}})
		}
	}
}

// namesFor returns the schemas that a branch may be called by: itself, those that it only refers to, and the parent of
// a base. It stops at a component that extends another, even if that adds nothing.
func (t *tagger) namesFor(n *graph.Node) []*graph.Node {
	var names []*graph.Node
	for _, link := range forwarding(cmp.Or(t.written[n], n)) {
		if note := t.notes[link.Source]; note != nil && note.standsFor != nil {
			return append(names, note.standsFor)
		}
		names = append(names, link)
		if componentName(link) != "" && len(link.AllOf) > 0 {
			break
		}
	}
	return names
}

// within returns what a schema stands for, and the branches of that.
func (t *tagger) within(n *graph.Node) []*graph.Node {
	return slices.Concat(t.namesFor(n), n.OneOf, n.AnyOf)
}

// nameOf returns the name of a branch's component as a tag, or nil.
func (t *tagger) nameOf(n *graph.Node) *source.Value {
	for _, link := range t.namesFor(n) {
		if name := componentName(link); name != "" {
			return n.Pos.NewString(name)
		}
	}
	return nil
}

// tagValue returns a mapping's key as a string, or as the number or boolean that it spells if the member is one.
func tagValue(m Mapped, branch *graph.Node, member string) *source.Value {
	takesNoString := func(n *graph.Node) bool { return n.Types != 0 && n.Types&impl.String == 0 }
	if slices.ContainsFunc(graph.Closure(schemasOf(branch, member)...), takesNoString) {
		if m.Tag == "true" || m.Tag == "false" {
			return m.Pos.NewBool(m.Tag == "true")
		}
		if n, err := strconv.Atoi(m.Tag); err == nil {
			return &source.Value{Kind: source.Number, Pos: m.Pos, Text: strconv.Itoa(n)}
		}
	}
	return m.Pos.NewString(m.Tag)
}

// schemasOf returns the schemas that an object's schema, or any that may apply with it, gives to a member.
func schemasOf(object *graph.Node, member string) []*graph.Node {
	var schemas []*graph.Node
	for _, n := range graph.Describing(object) {
		if schema := n.Object.Property(member); schema != nil {
			schemas = append(schemas, schema)
		}
	}
	return schemas
}
