package docs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/markdown"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// A constraint is the words that follow "it", such as "has at most 3 items".

// facts returns the sentences for the constraints of a place, and of the items or values within it. It leaves out what the
// place's type says, be it in a few words or in a section of its own.
func (p *page) facts(u model.Use) []string {
	var sentences []string
	if own := p.constraints(u); own != nil {
		sentences = append(sentences, sentence(list(own, "and")))
	}
	shape := u.Shape
	if isOwnSection := u.Schema == nil; isOwnSection {
		shape = u.Underlying()
	}
	switch s := shape.(type) {
	case *model.List:
		return append(sentences, p.factsOfPart("Each item", "", s.Item)...)
	case *model.Map:
		return append(sentences, p.factsOfPart("Each value", "", s.Value)...)
	case *model.Ref:
		return append(sentences, p.factsByKind(u)...)
	}
	return sentences
}

// factsOfPart tells of an item, a map's value or a variant: "Each item is at least 1.", "As a string, it matches `^a`."
func (p *page) factsOfPart(label, subject string, u model.Use) []string {
	sentences := slices.Concat(p.facts(u), p.rules(u))
	if sentences == nil {
		return nil
	}
	opening := label + ": "
	if startsWithVerb := p.constraints(u) != nil; startsWithVerb {
		opening = label + subject + " "
	}
	sentences[0] = opening + strings.ToLower(sentences[0][:1]) + sentences[0][1:]
	return sentences
}

// factsByKind tells what a place demands of each variant of its union. Places share such a type, so its section cannot.
func (p *page) factsByKind(u model.Use) (sentences []string) {
	union, isUnion := u.Underlying().(*model.Union)
	if !isUnion || len(union.Variants) != len(union.Cases) {
		return nil
	}
	for _, v := range union.Variants {
		label := "As " + strings.TrimPrefix(isOfKind(cmp.Or(kindsOf(v.Use.Shape), v.Kinds)), "is ")
		here := v.Use
		here.Schema = u.Schema
		var known []string
		if !p.isSpelledOut(u.Decl()) {
			if u.Decl().Role != model.Inline {
				continue // a place that adds to a definition gets a type of its own
			}
			known = p.factsOfPart(label, ", it", v.Use)
		}
		sentences = append(sentences, distinct(p.factsOfPart(label, ", it", here), known...)...)
	}
	return sentences
}

func (p *page) constraints(u model.Use) []string {
	return p.ownTo(u, func(n *graph.Node, shape model.Shape) []string { return p.beyondShape(n, shape, kindsOf(shape)) })
}

// beyondShape returns the constraints in a schema's own keywords that no shape shows.
func (p *page) beyondShape(n *graph.Node, shape model.Shape, kinds graph.Kinds) []string {
	all := slices.Concat(valueConstraints(n), scalarConstraints(n, kinds), sizeConstraints(n, kinds), p.innerConstraints(n, kinds, 0))
	switch s := shape.(type) {
	case *model.Any:
		if n.Types != 0 {
			all = append(all, isOfKind(n.Types))
		}
	case *model.Map:
		all = append(all, requirement(n.Object.Required)...)
		for _, pattern := range n.Object.Patterns {
			if n.Object.Additional != nil && n.Object.Additional.Never && len(n.Object.Patterns) == 1 {
				all = append(all, "has only names that match "+markdown.Code(pattern.Pattern.Source))
			}
		}
	case *model.List:
		if s.Tuple != nil && !s.Tuple.Open && n.Array.MaxItems == nil && len(n.Array.Prefix) > 0 {
			all = append(all, "has at most "+count(s.Tuple.Listed, "item"))
		}
	}
	return all
}

func isOfKind(kinds graph.Kinds) string {
	switch names := kindNames(kinds); {
	case kinds == impl.Null:
		return "is null"
	case strings.ContainsAny(names[:1], "aio"):
		return "is an " + names
	default:
		return "is a " + names
	}
}

func valueConstraints(n *graph.Node) (all []string) {
	if n.Const != nil {
		all = append(all, "is "+literal(n.Const))
	}
	if len(n.Enum) > 0 {
		all = append(all, "is "+list(literals(n.Enum), "or"))
	}
	return all
}

func scalarConstraints(n *graph.Node, kinds graph.Kinds) (all []string) {
	add := func(words, value string) {
		if value != "" {
			all = append(all, words+value)
		}
	}
	if r := n.Number; kinds&impl.Number != 0 {
		add("is at least ", r.Minimum)
		add("is more than ", r.ExclusiveMinimum)
		add("is at most ", r.Maximum)
		add("is less than ", r.ExclusiveMaximum)
		add("is a multiple of ", r.MultipleOf)
	}
	if r := n.String; kinds&impl.String != 0 {
		add("has ", between(r.MinLength, r.MaxLength, "character"))
		if r.Pattern != nil {
			add("matches ", markdown.Code(r.Pattern.Source))
		}
	}
	if n.Format != "" && kinds&(impl.String|impl.Number) != 0 {
		add("has the format ", markdown.Code(n.Format))
	}
	return all
}

func sizeConstraints(n *graph.Node, kinds graph.Kinds) (all []string) {
	add := func(amount string) {
		if amount != "" {
			all = append(all, "has "+amount)
		}
	}
	if r := n.Array; kinds&impl.Array != 0 {
		add(between(r.MinItems, r.MaxItems, "item"))
		if r.Unique {
			add("no item twice")
		}
		if len(r.UniqueBy) > 0 {
			add("no two items with the same " + list(codes(r.UniqueBy), "and"))
		}
	}
	if r := n.Object; kinds&impl.Object != 0 {
		add(between(r.MinProperties, r.MaxProperties, "member"))
	}
	return all
}

// innerConstraints returns those of contains and propertyNames, which hold schemas.
func (p *page) innerConstraints(n *graph.Node, kinds graph.Kinds, depth int) (all []string) {
	if r := n.Array; r.Contains != nil && kinds&impl.Array != 0 {
		least := 1
		if r.MinContains != nil {
			least = *r.MinContains
		}
		if amount := between(least, r.MaxContains, "item"); amount != "" {
			all = append(all, "has "+amount+" where "+p.clause(subject{words: "the item"}, r.Contains, depth+1))
		}
	}
	if names := n.Object.Names; names != nil && !names.IsTrue() && kinds&impl.Object != 0 {
		all = append(all, "has only members where "+p.clause(subject{words: "the name"}, names, depth+1))
	}
	return all
}

func requirement(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	return []string{"has " + list(codes(names), "and")}
}
