package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// everydayMethods prints what Go programs expect of a type beside its codec. Each is one call of the runtime.
// The first release had none of them, so one that the user has written by hand is left out.
func (e *emitter) everydayMethods(d *model.Decl) []jen.Code {
	name, v := e.names.Types[d].Name, id("v")
	var code []jen.Code
	add := func(receiver jen.Code, method, doc string, signature *jen.Statement, result jen.Code) {
		if !e.HandWritten[name+"."+method] {
			code = append(code, methodDoc(d, method+" "+doc).Func().Params(v().Add(receiver)).Id(method).Add(signature, returns(result)))
		}
	}
	switch d.Shape.(type) {
	case *model.Struct, *model.Tuple, *model.Union, *model.List, *model.Map, *model.Any:
		add(jen.Id(name), naming.Equal, "reports whether v and w are the same JSON value.",
			jen.Params(jen.Id("w").Id(name)).Bool(), e.impl("Equal").Call(v(), jen.Id("w")))
		add(jen.Id(name), naming.Clone, "returns a deep copy of v.", jen.Params().Id(name), jen.Op("*").Add(e.impl("Clone")).Call(jen.Op("&").Id("v")))
	case *model.Enum:
		add(jen.Op("*").Id(name), naming.Scan, "implements [database/sql.Scanner]. It refuses any other value.",
			jen.Params(jen.Id("value").Any()).Error(), e.impl("ScanEnum").Call(v(), jen.Id("value")))
	}

	schema := e.model.Table.Schema(d.Schema)
	reachesSecret := schema.Secret || schema.HasSecret
	if e.needsFormat(d) {
		code = append(code, e.formatMethod(d, reachesSecret))
	}
	if !reachesSecret || e.isTextOnly(d) {
		return code
	}
	redacted := e.impl("Redact").Call(v(), e.schemaRef(d.Schema))
	add(jen.Id(name), e.freeMethodName(d, naming.RedactedJSON), "returns v as JSON without its secrets, for logs.", jen.Params().String(), redacted)
	if d.Edition.RedactsLogs {
		add(jen.Id(name), naming.LogValue, "keeps the secrets of v out of slog's output.", jen.Params().Qual("log/slog", "Value"),
			jen.Qual("log/slog", "AnyValue").Call(jen.Qual("encoding/json", "RawMessage").Call(redacted)))
	}
	return code
}

// needsFormat reports whether a type is a union that fmt would print as addresses. The method gives way to a variant
// of that name, and to the user's own way to print the union.
func (e *emitter) needsFormat(d *model.Decl) bool {
	union, isUnion := d.Shape.(*model.Union)
	if !isUnion || !union.IsPlain || union.OfScalars() {
		return false
	}
	isOwn := func(method string) bool { return e.HandWritten[e.names.Types[d].Name+"."+method] }
	printsItself := slices.ContainsFunc([]string{naming.Format, "String", "Error"}, isOwn)
	return !printsItself && e.freeMethodName(d, naming.Format) == naming.Format
}

// formatMethod prints Format and not String, which is the name of a field in many unions.
func (e *emitter) formatMethod(d *model.Decl, reachesSecret bool) jen.Code {
	shown := e.impl("Display").Call(jen.Id("v"))
	if reachesSecret {
		shown = e.impl("Redact").Call(jen.Id("v"), e.schemaRef(d.Schema))
	}
	head := methodDoc(d, naming.Format+" has fmt print the variant that is set, and not its address.").
		Func().Params(jen.Id("v").Id(e.names.Types[d].Name)).Id(naming.Format).Params(jen.Id("f").Qual("fmt", "State"), jen.Id("verb").Rune())
	return literalFunc(head, e.impl("Print").Call(jen.Id("f"), jen.Id("verb"), shown))
}

// freeMethodName lets a method give way to a field, whose name may have been released.
func (e *emitter) freeMethodName(d *model.Decl, name string) string {
	var fields []string
	for _, f := range fieldsOf(d) {
		fields = append(fields, e.names.Fields[f].Field)
	}
	if union, ok := d.Shape.(*model.Union); ok {
		for _, variant := range union.Variants {
			fields = append(fields, e.names.Variants[variant].Field)
		}
	}
	for slices.Contains(fields, name) {
		name += "_"
	}
	return name
}
