package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// listed prints items on one line if they are few, and otherwise a line each.
func listed(open, closer string, items []jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: open, Close: closer, Separator: ",", Multi: len(items) > 4}, items...)
}

// wrapped breaks a list of short items into lines.
func wrapped(items []jen.Code) []jen.Code {
	const perLine = 6
	broken := slices.Clone(items)
	for i := perLine; i < len(items); i += perLine {
		broken[i] = jen.Line().Add(items[i])
	}
	return broken
}

// packed prints the braces of a list of short items, with several on each line.
func packed(items []jen.Code) *jen.Statement { return jen.Values(wrapped(items)...) }

// cases prints the head of a case clause.
func cases(values []jen.Code) *jen.Statement { return jen.Case(wrapped(values)...) }

// longestSwitch is the most values that IsValid has a switch for. The compiler's time grows with the square
// of their number, so a larger enum gets a table.
const longestSwitch = 256

// enumConstants prints the values of an enum, or the known ones of a string.
func (e *emitter) enumConstants(d *model.Decl) []jen.Code {
	name := e.names.Types[d].Name
	var defs []jen.Code
	for _, v := range model.Values(d.Shape) {
		defs = append(defs, comment(docParagraphs(v.Doc)...).Id(e.names.Constants[v]).Id(name).Op("=").Add(literal(d.Shape, v.Value)))
	}
	if defs == nil {
		return nil
	}
	doc := "The values of " + name + "."
	if _, isOpen := d.Shape.(*model.String); isOpen {
		doc = "The known values of " + name + ". The schema allows others too."
	}
	return []jen.Code{comment(doc).Const().Defs(defs...)}
}

func (e *emitter) aliasConstants(d *model.Decl) []jen.Code {
	var defs []jen.Code
	for i, name := range e.names.AliasConstants[d] {
		defs = append(defs, jen.Id(name).Op("=").Add(e.qualified(d.Target(), e.names.Constants[model.Values(d.Target().Shape)[i]])))
	}
	return constants("", defs)
}

// enumFunctions prints the list of a type's constants, and IsValid unless it may have other values too.
func (e *emitter) enumFunctions(d *model.Decl) []jen.Code {
	t := e.names.Types[d]
	var all []jen.Code
	for _, v := range model.Values(d.Shape) {
		all = append(all, jen.Id(e.names.Constants[v]))
	}
	values := methodDoc(d, t.Values+" returns the constants of "+t.Name+", in the schema's order.").
		Func().Id(t.Values).Params().Index().Id(t.Name)
	list := jen.Index().Id(t.Name).Add(packed(all))
	if target := d.Target(); target != d {
		return []jen.Code{values.Add(returns(e.qualified(target, e.names.Types[target].Values).Call()))}
	}
	if _, isOpen := d.Shape.(*model.String); isOpen {
		return []jen.Code{values.Add(returns(list))}
	}
	isValid := methodDoc(d, "IsValid reports whether v is one of the values of "+t.Name+".").
		Func().Params(jen.Id("v").Id(t.Name)).Id(naming.IsValid).Params().Bool()
	if len(all) <= fewValues {
		equals := make([]condition, len(all))
		for i, constant := range all {
			equals[i] = compared(true, jen.Id("v"), "==", constant)
		}
		return []jen.Code{values.Add(returns(list)), isValid.Add(returns(or(equals...).code))}
	}
	if len(all) <= longestSwitch {
		return []jen.Code{
			values.Add(returns(list)),
			isValid.Block(jen.Switch(jen.Id("v")).Block(cases(all).Block(jen.Return(jen.True()))), jen.Return(jen.False())),
		}
	}
	set := e.privateName("valuesOf" + t.Name)
	return []jen.Code{
		values.Add(returns(call(set, "All"))),
		isValid.Add(returns(call(set, "Has", jen.Id("v")))),
		jen.Var().Id(set).Op("=").Add(e.impl("Set")).Types(jen.Id(t.Name)).Values(jen.Id("Values").Op(":").Add(list)),
	}
}

// isTextOnly reports whether a type is an inline enum of strings, for which encoding/json needs no
// more than the text methods.
func (e *emitter) isTextOnly(d *model.Decl) bool {
	enum, ok := d.Shape.(*model.Enum)
	return ok && isString(enum) && e.names.Types[d].Parse == ""
}

func isString(s model.Shape) bool {
	_, ok := model.Base(s).(*model.String)
	return ok
}

func (e *emitter) enumText(d *model.Decl, s *model.Enum) []jen.Code {
	name, v := e.names.Types[d].Name, id("v")
	marshal := methodDoc(d, "MarshalText implements [encoding.TextMarshaler].").
		Func().Params(v().Id(name)).Id("MarshalText").Params().Params(jen.Index().Byte(), jen.Error())
	unmarshal := methodDoc(d, "UnmarshalText implements [encoding.TextUnmarshaler]. It refuses any other value.").
		Func().Params(v().Op("*").Id(name)).Id("UnmarshalText").Params(jen.Id("text").Index().Byte()).Error()
	if !isString(s) {
		return []jen.Code{
			marshal.Add(returns(v().Dot("MarshalJSON").Call())),
			unmarshal.Add(returns(v().Dot("UnmarshalJSON").Call(jen.Id("text")))),
		}
	}
	return []jen.Code{
		marshal.Add(returns(jen.Index().Byte().Call(v()), jen.Nil())),
		unmarshal.Add(returns(e.impl("UnmarshalEnum").Call(v(), jen.Id("text"), e.schemaRef(d.Schema)))),
	}
}
