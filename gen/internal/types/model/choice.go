package model

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

const (
	// maxVariants ends the flattening of nested choices.
	maxVariants = 1000
	// maxCopiedFields bounds the shared members that are repeated in the variants of one union.
	maxCopiedFields = 3000
	// fewCopiedFields bounds them where one struct would do too.
	fewCopiedFields = 200
)

// Choice is one anyOf or oneOf.
type Choice struct {
	Holder    *graph.Node
	Exclusive bool // oneOf
}

// Keyword returns "anyOf" or "oneOf".
func (c Choice) Keyword() string {
	if c.Exclusive {
		return "oneOf"
	}
	return "anyOf"
}

func (c Choice) branches() []*graph.Node {
	if c.Exclusive {
		return c.Holder.OneOf
	}
	return c.Holder.AnyOf
}

func choices(parts []*graph.Node) []Choice {
	var found []Choice
	for _, n := range parts {
		if len(n.AnyOf) > 0 {
			found = append(found, Choice{n, false})
		}
		if len(n.OneOf) > 0 {
			found = append(found, Choice{n, true})
		}
	}
	return found
}

// shapingChoice returns the one anyOf or oneOf that makes a union of a view of objects or arrays.
//
// There is none where the branches only constrain, as in oneOf [{"required": ["a"]}, {"required": ["b"]}].
// Nor is there where several choices have shapes: their product would be no use to anyone, so they leave
// one struct with all their fields.
func (b *builder) shapingChoice(v *view) (Choice, bool) {
	if v.finite {
		return Choice{}, false
	}
	shapes := b.shapesObjects
	if v.kinds == impl.Array {
		shapes = b.shapesArrays
	}
	shaping := slices.DeleteFunc(choices(v.parts), func(c Choice) bool { return !shapes(v, c) })
	if len(shaping) != 1 {
		return Choice{}, false
	}
	return shaping[0], true
}

// shapesArrays reports whether only the branches of a choice say what the items are.
func (b *builder) shapesArrays(v *view, c Choice) bool {
	inBranches := graph.Describing(b.possibleBranches(c, v.kinds)...)
	return !slices.ContainsFunc(v.parts, describesItems) && slices.ContainsFunc(inBranches, describesItems)
}

// shapesObjects reports whether the branches of a choice are different sorts of object.
func (b *builder) shapesObjects(v *view, c Choice) bool {
	branches := b.possibleBranches(c, v.kinds)
	shared := declared(v.parts)
	switch {
	case !b.addMembers(branches, v.parts):
		return false
	case len(shared) == 0:
		return true
	case len(shared)*len(branches) > maxCopiedFields:
		return false
	}
	// Beside shared members, it takes a tag or a name for each branch to make them different things.
	views := make([]*view, len(branches))
	for i, branch := range branches {
		decided, _ := b.decide(v.decided, c, branch, c.Exclusive)
		views[i] = b.view(decided, impl.Object)
	}
	_, tagged := b.findTag(views, false)
	someInline := slices.ContainsFunc(branches, func(n *graph.Node) bool { return !b.isTop(b.standsFor(n)) })
	isSmall := len(shared)*len(branches) <= fewCopiedFields
	// A value may match several branches of an anyOf, and a variant would have fields for only one of them.
	splitsInline := b.edition.SplitsObjects && c.Exclusive && isSmall
	return tagged || !someInline || splitsInline
}

// addMembers reports whether some branch describes a member that the base does not, or only vaguely.
func (b *builder) addMembers(branches, base []*graph.Node) bool {
	inBase, shapedInBase := declared(base), map[string]bool{}
	for _, n := range base {
		for _, p := range n.Object.Properties {
			shapedInBase[p.Name] = shapedInBase[p.Name] || b.isShaped(p.Schema)
		}
	}
	isAdded := func(p graph.Property) bool {
		isNew := !inBase[p.Name] && !p.Schema.Never
		return isNew || (!shapedInBase[p.Name] && b.isShaped(p.Schema))
	}
	return slices.ContainsFunc(graph.Describing(branches...), func(n *graph.Node) bool {
		return describesUnlistedMembers(n) || slices.ContainsFunc(n.Object.Properties, isAdded)
	})
}

// isShaped reports whether a schema says more than "anything" or "some object or array".
func (b *builder) isShaped(n *graph.Node) bool {
	if onlyScalars := b.factsOf(n).kinds&containers == 0; onlyScalars {
		return true
	}
	return slices.ContainsFunc(graph.Closure(n), func(n *graph.Node) bool { return addsShape(n, nil) })
}

// alternative is a view with one branch of a choice decided.
type alternative struct {
	view   *view
	branch *graph.Node // nil where there was no choice
}

// splitting is the nested choices of one kind of value, flattened into alternatives.
type splitting struct {
	alternatives []alternative
	choices      []Choice // that were flattened, the outermost first
	// looser says that an alternative accepts more than its branch, as an unevaluated keyword was dropped.
	looser bool
}

// split adds the alternatives of a view, which came from a branch of an outer choice or else from none.
func (b *builder) split(s *splitting, v *view, from *graph.Node) {
	c, splits := b.shapingChoice(v)
	if !splits && from == nil && b.splitByTag(v) != nil {
		s.alternatives = b.splitByTag(v)
		return
	}
	if splits && from != nil {
		// A branch that is a union with a name stays one variant.
		named := b.reusable(v, true)
		splits = named == nil && len(s.alternatives) < maxVariants
	}
	if !splits {
		if v.kinds != 0 {
			s.alternatives = append(s.alternatives, alternative{v, from})
		}
		return
	}
	s.choices = append(s.choices, c)
	for _, branch := range b.possibleBranches(c, v.kinds) {
		decided, looser := b.decide(v.decided, c, branch, c.Exclusive)
		s.looser = s.looser || looser
		b.split(s, b.view(decided, v.kinds), branch)
	}
}

func hasUnevaluated(n *graph.Node) bool {
	return n.Object.Unevaluated != nil || n.Array.Unevaluated != nil
}
