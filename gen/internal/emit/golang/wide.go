package golang

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// The compiler's time grows faster than the size of a function. So the codec of a struct with many fields
// is split into functions for a few fields each, and a table leads from a member's name to its function.

const (
	widestStruct  = 256 // the most fields that one function deals with
	fieldsPerPart = 64
)

// partName names the function for some of a struct's fields after the first of them.
func (e *emitter) partName(verb string, d *model.Decl, fields []*model.Field) *jen.Statement {
	return jen.Id(verb + e.suffixes[d] + "_from" + e.names.Fields[fields[0]].Field)
}

func (e *emitter) decodeWideStruct(d *model.Decl, s *model.Struct) (body, parts []jen.Code) {
	var branches, names []jen.Code
	var required []condition
	flags := 0
	for fields := range slices.Chunk(s.Fields, fieldsPerPart) {
		var each, present []jen.Code
		var isThere []condition
		for _, f := range fields {
			branch, usesFlag, condition := e.decodeField(d, s, f, operand("seen["+strconv.Itoa(flags)+"]"))
			each = append(each, branch)
			isThere = append(isThere, condition)
			present = append(present, text(f.Name))
			if usesFlag {
				flags++
			}
		}
		params := []jen.Code{jen.Id("v").Op("*").Add(e.typeName(d)), jen.Id("seen").Index().Bool()}
		parts = append(parts, jen.Func().Add(e.partName("decode", d, fields)).Params(e.decoderParam(), jen.Id("key").String(), params[0], params[1]).
			Block(jen.Switch(jen.Id("key")).Block(each...)))
		branches = append(branches, jen.Case(jen.Lit(len(names))).Block(e.partName("decode", d, fields).Call(jen.Id("d"), jen.Id("key"), jen.Id("v"), jen.Id("seen"))))
		names = append(names, jen.Values(wrapped(present)...))
		if all := and(isThere...); !all.isTrue() {
			parts = append(parts, jen.Func().Add(e.partName("has", d, fields)).Params(params...).Bool().Block(jen.Return(all.code)))
			required = append(required, holds(e.partName("has", d, fields).Call(jen.Id("v"), jen.Id("seen"))))
		}
	}

	table := "parts" + e.suffixes[d]
	parts = append(parts, jen.Var().Id(table).Op("=").Add(e.impl("Parts")).Values(jen.Id("Names").Op(":").Index().Index().String().Custom(matcherLines, names...)))
	others := jen.Switch(jen.Id("key")).Block(e.decodeOthers(d, s)...)
	if len(s.Forbidden) == 0 {
		others = jen.Add(e.decodeExtra(s.Extras)...)
	}
	key := jen.Id("key").Op(":=").Add(call("d", "Key"))
	body = []jen.Code{
		jen.Id("seen").Op(":=").Make(jen.Index().Bool(), jen.Lit(flags)),
		eachMember(jen.Switch(key, call(table, "Of", jen.Id("key"))).Block(append(branches, jen.Default().Block(others))...)),
	}
	return append(body, assert(required...)...), parts
}

func (e *emitter) encodeWideStruct(d *model.Decl, s *model.Struct) (calls, parts []jen.Code) {
	for fields := range slices.Chunk(s.Fields, fieldsPerPart) {
		calls = append(calls, e.partName("encode", d, fields).Call(jen.Id("e"), jen.Id("v")))
		head := jen.Func().Add(e.partName("encode", d, fields)).Params(e.encoderParam(), jen.Id("v").Op("*").Add(e.typeName(d)))
		parts = append(parts, head.Block(e.encodeFields(d, fields)...))
	}
	return calls, parts
}

func (e *emitter) checkWideStruct(d *model.Decl, s *model.Struct) (calls []condition, parts []jen.Code) {
	for fields := range slices.Chunk(s.Fields, fieldsPerPart) {
		if all := andByLines(e.checkFields(d, fields)...); !all.isTrue() {
			calls = append(calls, holds(e.partName("check", d, fields).Call(jen.Id("c"), jen.Id("v"))))
			head := jen.Func().Add(e.partName("check", d, fields)).Params(e.checkerParam(), jen.Id("v").Op("*").Add(e.typeName(d))).Bool()
			parts = append(parts, head.Block(jen.Return(all.code)))
		}
	}
	return calls, parts
}
