package docs

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// mostValuesInCell is the size of an enum that still reads well in a table's cell.
const mostValuesInCell = 8

// isSpelledOut reports whether a type has no section, since each place that has it can say all in a few words.
func (b *book) isSpelledOut(d *model.Decl) bool {
	if d.Role != model.Inline {
		return false
	}
	switch s := d.Shape.(type) {
	case *model.Ref:
		return true
	case *model.Enum:
		return len(s.Values) <= mostValuesInCell && !slices.ContainsFunc(s.Values, isDescribed)
	case *model.Union:
		return len(s.Variants) == len(s.Cases) && !slices.ContainsFunc(s.Variants, needsRow)
	}
	return false
}

// needsRow reports whether the schema describes a variant, or holds yet another inline union in it.
func needsRow(v *model.Variant) bool { return v.Doc != model.Doc{} || holdsInlineUnion(v.Use) }

func holdsInlineUnion(u model.Use) bool {
	if d := u.Decl(); d != nil {
		_, isUnion := d.Shape.(*model.Union)
		return isUnion && d.Role == model.Inline
	}
	return slices.ContainsFunc(u.Shape.Uses(), func(inner *model.Use) bool { return holdsInlineUnion(*inner) })
}

// typeOf returns a few words for the type of a place, such as "array of [Pet](#pet), or null".
func (p *page) typeOf(u model.Use) string {
	words := p.typeOfShape(u.Shape)
	switch {
	case !u.Nullable:
		return words
	case strings.Contains(words, " "):
		return words + ", or null"
	}
	return words + " or null"
}

func (p *page) typeOfShape(shape model.Shape) string {
	switch s := shape.(type) {
	case *model.Ref:
		if p.isSpelledOut(s.Decl) {
			return p.typeOfShape(s.Decl.Shape)
		}
		return p.link(s.Decl)
	case *model.Constant:
		return literal(s.Value)
	case *model.Enum:
		var values []string
		for _, v := range s.Values {
			values = append(values, literal(v.Value))
		}
		return list(values, "or")
	case *model.Union:
		// "array of A or B" would read as one variant, so those with "of" go last.
		var plain, containers []string
		for _, v := range s.Variants {
			if words := p.typeOf(v.Use); len(v.Use.Shape.Uses()) > 0 {
				containers = append(containers, words)
			} else {
				plain = append(plain, words)
			}
		}
		return list(append(plain, containers...), "or")
	case *model.List:
		return p.container("array", s.Item)
	case *model.Map:
		if s.Key.Decl() != nil {
			return p.container("map from "+p.typeOf(s.Key), s.Value)
		}
		if _, isAny := s.Value.Shape.(*model.Any); isAny {
			return "object"
		}
		return p.container("map", s.Value)
	case *model.Any:
		return "any"
	case *model.Never:
		return "no value is valid"
	}
	return kindNames(kindsOf(shape))
}

func (p *page) container(name string, inner model.Use) string {
	if _, isAny := inner.Shape.(*model.Any); isAny {
		return name
	}
	words := p.typeOf(inner)
	if strings.Contains(words, " or ") {
		words = "(" + words + ")"
	}
	return name + " of " + words
}

// kindsOf returns the kinds of value whose constraints are told where a shape is. Those of a union are told by its variants.
func kindsOf(shape model.Shape) graph.Kinds {
	switch s := shape.(type) {
	case *model.Ref:
		return kindsOf(s.Decl.Shape)
	case *model.Any:
		return impl.AnyKind
	case *model.Other:
		return s.Kinds
	case *model.Null:
		return impl.Null
	case *model.Bool:
		return impl.Boolean
	case *model.String:
		return impl.String
	case *model.Integer:
		return impl.Integer
	case *model.Float, *model.Decimal:
		return impl.Number
	case *model.List, *model.Tuple:
		return impl.Array
	case *model.Map:
		return impl.Object
	case *model.Struct:
		return impl.Object | s.NonObject
	}
	return 0
}
