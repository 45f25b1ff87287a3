package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

func (e *emitter) codecFile() {
	f := e.newFile("codec")
	f.add(comment("This fails to compile if the runtime is older than the generator.").Const().Id("_").Op("=").Add(e.impl(e.level())))
	for _, d := range e.decls() {
		if alias, ok := d.Shape.(*model.Ref); ok {
			f.add(e.parseHead(d).Add(returns(e.qualified(alias.Decl, e.names.Types[alias.Decl].Parse).Call(jen.Id("data")))))
			continue
		}
		if enum, ok := d.Shape.(*model.Enum); ok {
			f.add(e.enumText(d, enum)...)
		}
		if !e.isTextOnly(d) {
			f.add(slices.Concat(e.parsers(d), e.methods(d), e.functions(d))...)
		}
	}
	// What the unit has asked for of other packages' types may ask for more.
	for ; len(e.borrowed) > 0; e.borrowed = e.borrowed[1:] {
		f.add(e.functions(e.borrowed[0])...)
	}
}

// functions prints the unexported code of a type.
func (e *emitter) functions(d *model.Decl) []jen.Code {
	code := e.decoder(d)
	if e.isLocal(d) || scalarZero(d.Shape) == nil { // others encode a scalar in place
		code = append(code, e.encoder(d))
	}
	if e.hasCheck(d) {
		code = append(code, e.checker(d))
	}
	return code
}

func bytesParam(name string) *jen.Statement { return jen.Id(name).Index().Byte() }

func (e *emitter) parseHead(d *model.Decl) *jen.Statement {
	t := e.names.Types[d]
	return comment(t.Parse+" decodes and validates JSON in one pass. For a document that breaks the schema, "+
		"the error is a [*schemart.ValidationError] with every violation.").
		Func().Id(t.Parse).Params(bytesParam("data")).Params(jen.Id(t.Name), jen.Error())
}

// parsers prints ParseT, if the type has one, and UnmarshalJSON.
func (e *emitter) parsers(d *model.Decl) []jen.Code {
	t, limit := e.names.Types[d], d.Node.MaxBodyBytes
	zero := func() jen.Code { return e.zero(slot{Use: model.Use{Shape: &model.Ref{Decl: d}}}) }
	decode := []jen.Code{jen.Id("d").Op(":=").Add(e.impl("NewDecoder")).Call(jen.Id("data"))}
	if d.Spelling {
		decode = append(decode, call("d", "WatchSpelling"))
	}
	decodeInto := func(name string) []jen.Code {
		return append(slices.Clone(decode), jen.Id(name).Op(":=").Add(e.codec("decode", d)).Call(jen.Op("&").Id("d")))
	}
	finish := func() *jen.Statement { return call("d", "Finish", e.schemaRef(d.Schema)) }

	var code, unmarshal []jen.Code
	if t.Parse != "" {
		var body []jen.Code
		if limit > 0 {
			body = append(body, jen.If(jen.Len(jen.Id("data")).Op(">").Lit(limit)).Block(
				jen.Return(zero(), e.impl("TooLarge").Call(jen.Len(jen.Id("data")), jen.Lit(limit), e.schemaRef(d.Schema))),
			))
		}
		code = append(code, e.parseHead(d).Block(slices.Concat(body, decodeInto("v"), []jen.Code{
			jen.If(jen.Err().Op(":=").Add(finish()), jen.Err().Op("!=").Nil()).Block(jen.Return(zero(), jen.Err())),
			jen.Return(jen.Id("v"), jen.Nil()),
		})...))
	}
	doc := "UnmarshalJSON implements [encoding/json.Unmarshaler]. It validates, and leaves v alone on failure."
	switch {
	case limit > 0:
		doc += " The limit on size applies to the compact encoding of the value."
		unmarshal = append(decodeInto("parsed"), jen.Err().Op(":=").Add(finish()), jen.If(call("d", "MayExceed", jen.Lit(limit))).Block(
			jen.Err().Op("=").Add(e.impl("CheckSize")).Call(jen.Id("parsed"), jen.Err(), jen.Id("data"), jen.Lit(limit), e.schemaRef(d.Schema)),
		))
	case t.Parse != "":
		unmarshal = []jen.Code{jen.List(jen.Id("parsed"), jen.Err()).Op(":=").Id(t.Parse).Call(jen.Id("data"))}
	default:
		unmarshal = append(decodeInto("parsed"), jen.Err().Op(":=").Add(finish()))
	}
	return append(code, comment(doc).Func().Params(jen.Id("v").Op("*").Id(t.Name)).Id("UnmarshalJSON").Params(bytesParam("data")).Error().
		Block(append(unmarshal, jen.If(jen.Err().Op("==").Nil()).Block(jen.Op("*").Id("v").Op("=").Id("parsed")), jen.Return(jen.Err()))...))
}

func (e *emitter) methods(d *model.Decl) []jen.Code {
	name, v := e.names.Types[d].Name, id("v")
	method := func(doc string) *jen.Statement { return comment(doc).Func().Params(v().Id(name)) }
	self := v
	if isRecord(d) {
		self = func() *jen.Statement { return jen.Op("&").Id("v") }
	}
	var validate []jen.Code
	if e.hasCheck(d) {
		valid := e.codec("check", d).Call(jen.Op("&").Id("c"), self())
		if limit := d.Node.MaxBodyBytes; limit > 0 {
			valid.Op("&&").Add(call("c", "Within", jen.Lit(limit)))
		}
		validate = []jen.Code{jen.Var().Id("c").Add(e.impl("Checker")), jen.If(valid).Block(jen.Return(jen.Nil()))}
	}
	bytesAndError := func() *jen.Statement { return jen.Params(jen.Index().Byte(), jen.Error()) }
	code := []jen.Code{
		method("Validate reports all the ways in which v breaks the schema, as parsing its encoding would.").
			Id("Validate").Params().Error().Block(append(validate, jen.Return(e.impl("Revalidate").Call(v(), jen.New(jen.Id(name)))))...),
		method("AppendJSON appends the compact encoding of v to dst. It does not validate.").
			Id("AppendJSON").Params(bytesParam("dst")).Add(bytesAndError()).Block(
			jen.Id("e").Op(":=").Add(e.impl("NewEncoder")).Call(jen.Id("dst")),
			e.codec("encode", d).Call(jen.Op("&").Id("e"), self()),
			jen.Return(call("e", "Finish")),
		),
		method("MarshalJSON implements [encoding/json.Marshaler].").
			Id("MarshalJSON").Params().Add(bytesAndError()).Add(returns(call("v", "AppendJSON", jen.Nil()))),
	}
	if !e.NoYAML {
		code = append(code,
			method("MarshalYAML lets YAML libraries encode v as they would its JSON.").
				Id("MarshalYAML").Params().Params(jen.Any(), jen.Error()).Add(returns(e.impl("ToYAML").Call(v()))),
			comment("UnmarshalYAML lets YAML libraries decode into v, with validation.").
				Func().Params(v().Op("*").Id(name)).Id("UnmarshalYAML").Params(jen.Id("unmarshal").Func().Params(jen.Any()).Error()).Error().
				Block(jen.Return(e.impl("FromYAML").Call(jen.Id("unmarshal"), v()))),
		)
	}
	if d.Role == model.Root {
		code = append(code, comment("JSONSchema returns the schema of "+name+", which refers to no other file.").
			Func().Params(jen.Id(name)).Id("JSONSchema").Params().Index().Byte().Add(returns(jen.Index().Byte().Call(jen.Id("source"+name)))))
	}
	if limit := d.Node.MaxBodyBytes; limit > 0 {
		code = append(code, comment("MaxBodyBytes returns the schema's x-maxRequestBodyBytes.").
			Func().Params(jen.Id(name)).Id("MaxBodyBytes").Params().Int().Add(returns(jen.Lit(limit))))
	}
	return code
}
