package plain

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// tagBranches says in plain keywords what a union's discriminator means: a value with a tag is valid if a branch with
// that tag, or with no tags at all, accepts it. For a value without one the union is what it was.
//
// Each branch is narrowed to its tags, unless its own constants do that already:
//
//	oneOf: [Cat, Dog]  becomes  oneOf: [{allOf: [Cat], properties: {sort: {const: Cat}}}, ...]
func (t *tagger) tagBranches(union *graph.Node) {
	d := t.notes.discriminatorOf(union)
	if d == nil || len(branchesOf(union)) == 0 {
		return
	}
	union.Discriminator = d.Member
	branches := t.tagsOf(union, d)
	fallback := t.fallbackOf(branches, d)
	var narrowed []*graph.Node
	for _, b := range branches {
		needsTag := fallback != nil && b != fallback
		switch {
		case b == fallback && d.Default != nil:
			narrowed = append(narrowed, t.narrow(b, d, otherTags(b, branches), false))
		case b.sharesList && len(b.tags.values) == 0 && requires(b.node, d.Member):
			// Other branches have all the values that this one may have.
		default:
			narrowed = append(narrowed, t.narrow(b, d, ownTags(b, d.Member), needsTag && !requires(b.node, d.Member)))
		}
	}
	switch written := union.OneOf; {
	case len(written) == 0:
		union.AnyOf = narrowed
	case !overlap(branches) || len(union.AnyOf) > 0:
		union.OneOf = narrowed
	default:
		union.AnyOf, union.OneOf = narrowed, nil
		if fallback == nil {
			union.AllOf = append(slices.Clone(union.AllOf), taggedOrOneOf(union, d.Member, written))
		}
	}
}

// fallbackOf returns the branch that alone takes the values without a tag, or nil.
func (t *tagger) fallbackOf(branches []*branch, d *Discriminator) *branch {
	wanted := cmp.Or(d.Default, d.untagged)
	if wanted == nil {
		return nil
	}
	isWanted := func(n *graph.Node) bool { return n.Source == wanted.Source }
	for _, b := range branches {
		if isWanted(b.node) || slices.ContainsFunc(t.namesFor(b.node), isWanted) {
			return b
		}
	}
	return nil
}

func requires(object *graph.Node, member string) bool {
	return slices.ContainsFunc(graph.Closure(object), func(n *graph.Node) bool { return slices.Contains(n.Object.Required, member) })
}

// overlap reports whether some tag leaves two branches to try.
func overlap(branches []*branch) bool {
	seen := map[string]bool{}
	for _, b := range branches {
		if !b.tags.isComplete && len(branches) > 1 {
			return true
		}
		for _, tag := range b.tags.values {
			if seen[table.Canonical(tag)] {
				return true
			}
			seen[table.Canonical(tag)] = true
		}
	}
	return false
}

// ownTags returns the schema that keeps a branch's member to its tags, or nil if there is no need for one.
func ownTags(b *branch, member string) *graph.Node {
	listsOnlyTags := b.own.isComplete && !slices.ContainsFunc(b.own.values, b.tags.lacks)
	if listsOnlyTags || !b.tags.isComplete {
		return nil
	}
	values := b.tags.values
	allowsNull := func(n *graph.Node) bool { return saysNullable(n) || n.Types&impl.Null != 0 }
	if slices.ContainsFunc(graph.Describing(schemasOf(b.node, member)...), allowsNull) {
		values = append(slices.Clone(values), &source.Value{Kind: source.Null, Pos: b.node.Pos}) // which is no tag
	}
	return among(b.node, values)
}

// otherTags returns the schema that keeps a default branch from the tags of the others.
func otherTags(fallback *branch, branches []*branch) *graph.Node {
	var others listing
	for _, b := range branches {
		others = others.or(b.tags)
	}
	taken := among(fallback.node, slices.DeleteFunc(others.values, fallback.tags.has))
	return &graph.Node{Origin: derivedFrom(taken, taken.Pos.NewObject().With("not", taken.Source)), Not: taken}
}

func among(at *graph.Node, values []*source.Value) *graph.Node {
	if len(values) == 1 {
		return &graph.Node{Origin: derivedFrom(at, at.Pos.NewObject().With("const", values[0])), Const: values[0]}
	}
	written := at.Pos.NewObject().With("enum", at.Pos.NewArray(values...))
	return &graph.Node{Origin: derivedFrom(at, written), Enum: append([]*source.Value{}, values...)}
}

// narrow returns a branch whose member also obeys a schema, which may be nil.
func (t *tagger) narrow(b *branch, d *Discriminator, member *graph.Node, isRequired bool) *graph.Node {
	if member == nil && !isRequired {
		return b.node
	}
	written := d.Pos.NewObject().With("allOf", d.Pos.NewArray(b.node.Source))
	n := &graph.Node{Origin: derivedFrom(b.node, written), AllOf: []*graph.Node{b.node}}
	n.Title, n.Description, n.Deprecated = b.node.Title, b.node.Description, b.node.Deprecated
	if member != nil {
		n.Object.Properties = []graph.Property{{Name: d.Member, Schema: member}}
	}
	if isRequired {
		n.Object.Required = []string{d.Member}
	}
	t.written[n] = b.node
	return n
}

// taggedOrOneOf returns a schema for the values that have a tag, or else match just one of the branches. It says so
// under "not", where it has no bearing on types.
func taggedOrOneOf(union *graph.Node, member string, branches []*graph.Node) *graph.Node {
	made := func(n graph.Node) *graph.Node {
		n.Origin = derivedFrom(union, union.Pos.NewObject())
		return &n
	}
	hasTag := made(graph.Node{Types: impl.Object, Object: graph.ObjectRules{
		Required:   []string{member},
		Properties: []graph.Property{{Name: member, Schema: made(graph.Node{Types: impl.AnyKind &^ impl.Null})}},
	}})
	either := made(graph.Node{AnyOf: []*graph.Node{hasTag, made(graph.Node{OneOf: branches})}})
	return made(graph.Node{Not: made(graph.Node{Not: either})})
}
