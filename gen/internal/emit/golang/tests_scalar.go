package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// scalarTest is test for what looks at a string, a number, a boolean or an any.
func (e *emitter) scalarTest(t checks.Test, v tested, wanted bool) condition {
	switch t := t.(type) {
	case checks.OfKind:
		return e.ofKind(t.Kinds, v, wanted)
	case checks.Among:
		return e.among(t, v, wanted)
	case checks.Matches:
		return holdsIf(wanted, e.patternVar(t.Pattern).Dot("Match").Call(v.as(jen.String())))
	case checks.HasFormat:
		return holdsIf(wanted, jen.Qual(e.Runtime+"/"+t.Format.GoPackage, t.Format.GoFunc).Call(v.as(jen.String())))
	case checks.Compare:
		return e.compare(v, string(t.Operator), &source.Value{Kind: source.Number, Text: t.Literal}, wanted)
	default:
		return e.multipleOf(t.(checks.MultipleOf).Literal, v, wanted)
	}
}

func (e *emitter) ofKind(kinds graph.Kinds, v tested, wanted bool) condition {
	wantsWhole := wanted == (kinds == impl.Integer)
	switch v.shape().(type) {
	case *model.Float:
		return holdsIf(wantsWhole, e.impl("IsWholeFloat").Call(v.as(jen.Float64())))
	case *model.Decimal:
		return holdsIf(wantsWhole, e.impl("IsWhole").Call(jen.String().Call(v.x.code())))
	default:
		return holdsIf(wanted, e.impl("IsKind").Call(v.scalar(), joined("|", e.kinds(kinds))))
	}
}

// fewValues is how many values are compared one by one, rather than looked up.
const fewValues = 4

func (e *emitter) among(t checks.Among, v tested, wanted bool) condition {
	if len(t.Values) > fewValues && isString(v.shape()) {
		if t.Enum != nil {
			return holdsIf(wanted, e.valuesVar(t.Enum).Dot("Has").Call(v.as(jen.String())))
		}
		arguments := []jen.Code{v.x.code()}
		for _, value := range t.Values {
			arguments = append(arguments, text(value.Text))
		}
		return holdsIf(wanted, e.impl("IsAmong").Call(wrapped(arguments)...))
	}
	terms := make([]condition, len(t.Values))
	for i, value := range t.Values {
		terms[i] = e.compare(v, "==", value, wanted)
	}
	if wanted {
		return or(terms...)
	}
	return and(terms...)
}

func (e *emitter) compare(v tested, operator string, with *source.Value, wanted bool) condition {
	switch shape := model.Base(v.shape()).(type) {
	case *model.Bool:
		return holdsIf(wanted == with.Bool, v.as(jen.Bool()))
	case *model.Decimal:
		return compared(wanted, e.impl("CompareNumber").Call(v.as(e.shapeType(shape)), text(with.Text)), operator, jen.Lit(0))
	case *model.Any:
		if with.Kind == source.Bool {
			return compared(wanted, v.scalar(), operator, jen.Lit(with.Bool))
		}
		return compared(wanted, v.scalar(), operator, text(with.Text))
	default:
		return compared(wanted, v.x.code(), operator, literal(shape, with))
	}
}

func (e *emitter) multipleOf(step string, v tested, wanted bool) condition {
	switch shape := v.shape().(type) {
	case *model.Integer:
		return compared(wanted, v.x.code().Op("%").Op(step), "==", jen.Lit(0))
	case *model.Float:
		return holdsIf(wanted, e.impl("IsMultiple").Call(v.as(jen.Float64()), text(step)))
	default:
		return holdsIf(wanted, e.impl("IsNumberMultiple").Call(v.as(e.shapeType(shape)), text(step)))
	}
}
