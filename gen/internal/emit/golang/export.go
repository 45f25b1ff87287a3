package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/emit/export"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// exportFile prints the root of the current unit as it is exported for APIs.
func (e *emitter) exportFile() {
	if len(e.unit.Exports) == 0 || !slices.Contains(e.decls(), e.unit.Root) {
		return
	}
	f := e.newFile("export")
	var cases []jen.Code
	for _, x := range e.unit.Exports {
		name := e.names.Types[e.unit.Root].Exports[x.Target.Title].Name
		schema, plan := e.privateName("source"+name), e.privateName("plan"+name)
		f.add(e.exported(x, schema, plan)...)
		cases = append(cases, jen.Case(jen.Lit(x.Target.Name)).Block(jen.Return(jen.Id(schema), jen.Id(plan))))
	}
	if !e.rootHasField(schemaFor) {
		f.add(e.schemaForMethod(cases))
	}
}

// schemaFor is the method by which package envelope finds a root's exports.
const schemaFor = "JSONSchemaFor"

// rootHasField reports whether a field of the root has a name, which it then keeps.
func (e *emitter) rootHasField(name string) bool {
	switch s := e.unit.Root.Target().Shape.(type) {
	case *model.Struct:
		return slices.ContainsFunc(s.Fields, func(f *model.Field) bool { return e.names.Fields[f].Field == name })
	case *model.Union:
		return slices.ContainsFunc(s.Variants, func(v *model.Variant) bool { return e.names.Variants[v].Field == name })
	}
	return false
}

func (e *emitter) schemaForMethod(cases []jen.Code) jen.Code {
	root := e.names.Types[e.unit.Root]
	return comment(schemaFor+" serves envelope.Tools. It returns the export for a target and the plan that reads its replies, or else nothing.").
		Func().Params(jen.Id(root.Name)).Id(schemaFor).Params(jen.Id("target").String()).Params(jen.List(jen.Id("schema"), jen.Id("plan")).String()).
		Block(jen.Switch(jen.Id("target")).Block(cases...), jen.Return(jen.Lit(""), jen.Lit("")))
}

// exported prints one wrapper. schema and plan are the names of its constants.
func (e *emitter) exported(x *export.Result, schema, plan string) []jen.Code {
	root, api := e.names.Types[e.unit.Root], x.Target.Taker()
	names := root.Exports[x.Target.Title]
	value := func() *jen.Statement { return jen.Id("v").Dot("Value") }
	method := func(doc string) *jen.Statement { return comment(doc).Func().Params(jen.Id("v").Id(names.Name)) }
	bytesAndError := func() *jen.Statement { return jen.Params(jen.Index().Byte(), jen.Error()) }
	encoding := value().Dot(naming.MarshalJSON).Call()
	if x.Target.IsStrict() {
		encoding = jen.Qual(e.Runtime+"/impl/reply", "Encode").Call(jen.Id(plan), jen.Id(schema), value())
	} else if !x.IsPlain() {
		encoding = jen.Qual(e.Runtime+"/impl/reply", "Box").Call(value())
	}
	return []jen.Code{
		comment(names.Name + " is [" + root.Name + "] as " + api + " takes it. Send its JSONSchema, and decode the reply into it or with [" +
			names.Parse + "].").
			Type().Id(names.Name).Struct(jen.Id("Value").Id(root.Name)),
		comment(names.Parse+" turns a reply that follows ["+names.Name+".JSONSchema] into a document of the original schema, and validates that in full.").
			Func().Id(names.Parse).Params(bytesParam("data")).Params(jen.Id(root.Name), jen.Error()).
			Block(jen.Return(jen.Qual(e.Runtime+"/impl/reply", "Parse").Types(jen.Id(root.Name)).Call(jen.Id(plan), jen.Id("data")))),
		comment("JSONSchema returns the schema of " + root.Name + " within the rules of " + api + ".").
			Func().Params(jen.Id(names.Name)).Id(naming.JSONSchema).Params().Index().Byte().Add(returns(jen.Index().Byte().Call(jen.Id(schema)))),
		comment("UnmarshalJSON sets Value as ["+names.Parse+"] does, and leaves it alone on failure.").
			Func().Params(jen.Id("v").Op("*").Id(names.Name)).Id(naming.UnmarshalJSON).Params(bytesParam("data")).Error().Block(
			jen.List(jen.Id("parsed"), jen.Err()).Op(":=").Id(names.Parse).Call(jen.Id("data")),
			jen.If(jen.Err().Op("==").Nil()).Block(value().Op("=").Id("parsed")),
			jen.Return(jen.Err()),
		),
		method("Validate validates Value.").Id(naming.Validate).Params().Error().Add(returns(value().Dot(naming.Validate).Call())),
		method("AppendJSON appends the compact encoding of Value to dst: the document, not the reply.").
			Id(naming.AppendJSON).Params(bytesParam("dst")).Add(bytesAndError()).Add(returns(value().Dot(naming.AppendJSON).Call(jen.Id("dst")))),
		method("MarshalJSON writes Value as a reply, which UnmarshalJSON reads back.").
			Id(naming.MarshalJSON).Params().Add(bytesAndError()).Add(returns(encoding)),
		jen.Const().Defs(jen.Id(schema).Op("=").Add(text(string(x.Schema.JSON()))), jen.Id(plan).Op("=").Add(text(x.Plan))),
	}
}
