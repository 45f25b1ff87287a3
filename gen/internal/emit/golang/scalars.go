package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// A union of scalars holds its value without a pointer, so that == and map keys work:
//
//	type BoolOrString struct {
//		Kind        schemart.Kind
//		StringValue string
//		BoolValue   bool
//	}

var scalarKinds = map[graph.Kinds]string{impl.String: "KindString", impl.Number: "KindNumber", impl.Boolean: "KindBool", impl.Null: "KindNull"}

func (e *emitter) kindOf(v *model.Variant) *jen.Statement { return e.runtime(scalarKinds[v.Kinds]) }

// holdsScalars reports whether a use is such a union.
func holdsScalars(u model.Use) bool {
	union, isUnion := u.Underlying().(*model.Union)
	return isUnion && u.Custom == nil && union.OfScalars()
}

func (e *emitter) scalarFields(s *model.Union) []jen.Code {
	fields := []jen.Code{comment("Kind says which of the other fields has the value.").Id(naming.Kind).Add(e.runtime("Kind"))}
	for _, v := range s.Variants {
		if !isNull(v) {
			fields = append(fields, jen.Id(e.names.Variants[v].Field).Add(e.useType(v.Use)))
		}
	}
	return fields
}

// unionOf returns a value of a union with one variant set. value is the content of the variant's slot.
func (e *emitter) unionOf(d *model.Decl, v *model.Variant, value jen.Code) *jen.Statement {
	var f matcherFields
	if v.ByValue {
		f.add(true, naming.Kind, e.kindOf(v))
	}
	f.add(!v.ByValue || !isNull(v), e.names.Variants[v].Field, value)
	return e.typeName(d).Values(f...)
}

// scalarFunctions prints the constructors of a union of scalars, or of an alias of one.
func (e *emitter) scalarFunctions(d *model.Decl, s *model.Union) []jen.Code {
	t := e.names.Types[d]
	var code []jen.Code
	for i, v := range s.Variants {
		var params []jen.Code
		if !isNull(v) {
			params = []jen.Code{jen.Id("value").Add(e.useType(v.Use))}
		}
		code = append(code, jen.Func().Id(t.From[i]).Params(params...).Id(t.Name).Add(returns(e.unionOf(d, v, jen.Id("value")))))
	}
	if d.Target() != d {
		return code
	}
	add := func(method, doc string, results *jen.Statement, function string) {
		if !e.HandWritten[t.Name+"."+method] {
			head := comment(method + " " + doc).Func().Params(jen.Id("v").Id(t.Name)).Id(method).Params().Add(results)
			code = append(code, head.Add(returns(e.impl(function).Call(jen.Id("v")))))
		}
	}
	add("String", "returns the value as it is written, without the quotes of a string.", jen.String(), "Display")
	// There is no UnmarshalText, since a key does not say whether it was 1 or "1".
	add("MarshalText", "returns that text for the key of a map.", jen.Params(jen.Index().Byte(), jen.Error()), "Text")
	return code
}
