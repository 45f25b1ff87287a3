package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/emit/export"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// exportFile prints the root of the current unit as it is exported for APIs.
func (e *emitter) exportFile() {
	if len(e.unit.Exports) == 0 || !slices.Contains(e.decls(), e.unit.Root) {
		return
	}
	f := e.newFile("export")
	for _, x := range e.unit.Exports {
		f.add(e.exported(x)...)
	}
}

func (e *emitter) exported(x *export.Result) []jen.Code {
	root, api := e.names.Types[e.unit.Root], x.Target.Title
	names := root.Exports[api]
	schema, plan := e.privateName("source"+names.Name), e.privateName("plan"+names.Name)
	value := func() *jen.Statement { return jen.Id("v").Dot("Value") }
	method := func(doc string) *jen.Statement { return comment(doc).Func().Params(jen.Id("v").Id(names.Name)) }
	bytesAndError := func() *jen.Statement { return jen.Params(jen.Index().Byte(), jen.Error()) }
	return []jen.Code{
		comment(names.Name + " is [" + root.Name + "] as " + api + " takes it. Send its JSONSchema, and decode the reply into it or with [" +
			names.Parse + "]. It encodes as the document, not as the reply.").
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
		method("AppendJSON appends the compact encoding of Value to dst.").
			Id(naming.AppendJSON).Params(bytesParam("dst")).Add(bytesAndError()).Add(returns(value().Dot(naming.AppendJSON).Call(jen.Id("dst")))),
		method("MarshalJSON implements [encoding/json.Marshaler].").
			Id(naming.MarshalJSON).Params().Add(bytesAndError()).Add(returns(value().Dot(naming.MarshalJSON).Call())),
		jen.Const().Defs(jen.Id(schema).Op("=").Add(text(string(x.Schema.JSON()))), jen.Id(plan).Op("=").Add(text(x.Plan))),
	}
}
