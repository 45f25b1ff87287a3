package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

func (e *emitter) codecFile() {
	f := e.newFile("codec")
	f.add(comment("This fails to compile if the runtime is older than the generator.").Const().Id("_").Op("=").Add(e.impl("Level2")))
	for _, d := range e.decls() {
		if alias, ok := d.Shape.(*model.Ref); ok {
			if d.Role != model.Inline {
				f.add(e.parseHead(d).Add(returns(e.qualified(alias.Decl, e.names.Types[alias.Decl].Parse).Call(jen.Id("data")))))
			}
			continue
		}
		if enum, ok := d.Shape.(*model.Enum); ok {
			f.add(e.enumText(d, enum)...)
		}
		if !e.isTextOnly(d) {
			f.add(slices.Concat(e.parsers(d), e.methods(d), e.functions(d))...)
		}
		f.add(e.everydayMethods(d)...)
	}
	// What the unit has asked for of other packages' types may ask for more.
	for ; len(e.borrowed) > 0; e.borrowed = e.borrowed[1:] {
		f.add(e.functions(e.borrowed[0])...)
	}
}

// functions prints the unexported code of a type.
func (e *emitter) functions(d *model.Decl) []jen.Code {
	e.hint = e.suffixes[d]
	code := e.decoder(d)
	if own := e.plan.OfDecl(d); hasRules(d, own) {
		e.hint = e.suffixes[d]
		code = append(code, e.rules(d, own))
	}
	// A scalar is written in place. Its encoder only serves its own methods, and a doubt of its checker.
	if e.isLocal(d) || scalarZero(d.Shape) == nil || needsEngine(e.plan.OfDecl(d)) {
		code = append(code, e.encoder(d)...)
	}
	return append(code, e.checker(d)...)
}

// methodDoc prints the comment of a function or method that many types have. Only a root's carry it, to say it once.
func methodDoc(d *model.Decl, doc string) *jen.Statement {
	if d.Role != model.Root {
		return jen.Null()
	}
	return comment(doc)
}

func bytesParam(name string) *jen.Statement { return jen.Id(name).Index().Byte() }

func (e *emitter) parseHead(d *model.Decl) *jen.Statement {
	t := e.names.Types[d]
	return methodDoc(d, t.Parse+" decodes and validates JSON in one pass. For a document that breaks the schema, "+
		"the error is a [*schemart.ValidationError] with every violation.").
		Func().Id(t.Parse).Params(bytesParam("data")).Params(jen.Id(t.Name), jen.Error())
}

// parsers prints ParseT, if the type has one, and UnmarshalJSON.
func (e *emitter) parsers(d *model.Decl) []jen.Code {
	t, limit := e.names.Types[d], d.Node.MaxBodyBytes
	decodeWith := func(function string, args ...jen.Code) *jen.Statement {
		if limit > 0 {
			function += "Within"
			args = slices.Insert(args, 0, jen.Code(jen.Lit(limit)))
		}
		return returns(e.impl(function).Call(append(args, jen.Id("data"), e.codec("decode", d), e.schemaRef(d.Schema))...))
	}
	var code []jen.Code
	if t.Parse != "" {
		code = append(code, e.parseHead(d).Add(decodeWith("Parse")))
	}
	doc := "UnmarshalJSON decodes and validates JSON, and leaves v alone on failure."
	if limit > 0 {
		doc += " The limit on size applies to the compact encoding of the value."
	}
	head := methodDoc(d, doc).Func().Params(jen.Id("v").Op("*").Id(t.Name)).Id(naming.UnmarshalJSON).Params(bytesParam("data")).Error()
	return append(code, head.Add(decodeWith("Unmarshal", jen.Id("v"))))
}

func (e *emitter) methods(d *model.Decl) []jen.Code {
	name, v := e.names.Types[d].Name, id("v")
	method := func(doc, called string) *jen.Statement {
		return methodDoc(d, doc).Func().Params(v().Id(name)).Id(called)
	}
	bytesAndError := func() *jen.Statement { return jen.Params(jen.Index().Byte(), jen.Error()) }

	validate := e.impl("Check").Call(jen.Op("&").Id("v"), e.codec("check", d))
	if limit := d.Node.MaxBodyBytes; limit > 0 {
		validate = e.impl("CheckWithin").Call(jen.Lit(limit), jen.Op("&").Id("v"), e.codec("check", d))
	}
	code := []jen.Code{
		method("Validate reports all the ways in which v breaks the schema, as parsing its encoding would.", naming.Validate).
			Params().Error().Add(returns(validate)),
		method("AppendJSON appends the compact encoding of v to dst. It does not validate.", naming.AppendJSON).
			Params(bytesParam("dst")).Add(bytesAndError()).Add(returns(e.impl("Append").Call(jen.Id("dst"), jen.Op("&").Id("v"), e.codec("encode", d)))),
		method("MarshalJSON implements [encoding/json.Marshaler].", naming.MarshalJSON).
			Params().Add(bytesAndError()).Add(returns(call("v", naming.AppendJSON, jen.Nil()))),
	}
	if !e.NoYAML {
		code = append(code,
			method("MarshalYAML lets YAML libraries encode v as they would its JSON.", naming.MarshalYAML).
				Params().Params(jen.Any(), jen.Error()).Add(returns(e.impl("ToYAML").Call(v()))),
			methodDoc(d, "UnmarshalYAML lets YAML libraries decode into v, with validation.").
				Func().Params(v().Op("*").Id(name)).Id(naming.UnmarshalYAML).Params(jen.Id("f").Func().Params(jen.Any()).Error()).Error().
				Add(returns(e.impl("FromYAML").Call(jen.Id("f"), v()))),
		)
	}
	if d.Role == model.Root {
		code = append(code, comment("JSONSchema returns the schema of "+name+", which refers to no other file.").
			Func().Params(jen.Id(name)).Id(naming.JSONSchema).Params().Index().Byte().Add(returns(e.impl("Unwrap").Call(jen.Id("source"+name)))))
	}
	if limit := d.Node.MaxBodyBytes; limit > 0 {
		code = append(code, comment("MaxBodyBytes returns the schema's x-maxRequestBodyBytes.").
			Func().Params(jen.Id(name)).Id(naming.MaxBodyBytes).Params().Int().Add(returns(jen.Lit(limit))))
	}
	return code
}
