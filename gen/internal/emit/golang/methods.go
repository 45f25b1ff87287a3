package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// methodsFile prints what reads the types: their getters, and the functions of enums and unions.
func (e *emitter) methodsFile() {
	f := e.newFile("methods")
	isDeclared := map[*model.Decl]bool{}
	for _, u := range e.Units {
		for _, d := range u.Decls {
			isDeclared[d] = true
		}
	}
	for _, d := range e.decls() {
		t := e.names.Types[d]
		if t.Values != "" {
			f.add(e.enumFunctions(d)...)
		}
		if t.From != nil {
			f.add(e.scalarFunctions(d, d.Target().Shape.(*model.Union))...)
		}
		if t.VariantType != "" {
			f.add(e.variantMethod(d, d.Shape.(*model.Union)))
		}
		if s, ok := d.Shape.(*model.String); ok && s.DateTime {
			f.add(comment("Time returns the instant that v names.").
				Func().Params(jen.Id("v").Id(t.Name)).Id(naming.Time).Params().Params(jen.Qual("time", "Time"), jen.Error()).
				Add(returns(e.runtime("DateTime").Call(jen.Id("v")).Dot("Time").Call())))
		}
		f.add(e.getters(d)...)
		for i, base := range d.Bases {
			// A base in another package would add an import, which may close a cycle.
			if isDeclared[base] {
				f.add(e.baseGetter(d, base, t.As[i]))
			}
		}
	}
}

func (e *emitter) baseGetter(d, base *model.Decl, name string) jen.Code {
	return comment(name+" returns a copy of v as the ["+e.names.Types[base].Name+"] that it extends. It fails if v is no valid one.").
		Func().Params(jen.Id("v").Add(e.typeName(d))).Id(name).Params().Params(e.typeName(base), jen.Error()).
		Add(returns(e.impl("As").Types(e.typeName(base)).Call(jen.Id("v"))))
}
