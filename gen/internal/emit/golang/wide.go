package golang

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// The codec of a struct with many fields names none of them, which would be slow to compile. A table lists
// the fields, the runtime walks it, and fields that need the same code form a group with one case:
//
//	switch f.Group {
//	case 0:
//		value := (**string)(pointer)
//		impl.ReadOptionalString(d, value)

const (
	widestStruct  = 256 // the most fields that are dealt with by name
	groupsPerPart = 64  // the most cases in one function
)

// wideField is the field in the case for its group.
const wideField operand = "*value"

// fieldGroups sorts the fields of a wide struct by the code that they need.
type fieldGroups struct {
	of []int // by the field's position
	// The cases for each group.
	decode, encode, check [][]jen.Code
	// mayDoubt says that some check leaves a doubt for the struct's checker to settle.
	mayDoubt bool
}

func (e *emitter) groupFields(d *model.Decl, s *model.Struct) *fieldGroups {
	if e.groups[d] != nil {
		return e.groups[d]
	}
	outer := e.mayDoubt
	e.mayDoubt = false
	g, byCode := &fieldGroups{}, map[string]int{}
	imports := jen.NewFile("") // tells apart packages that have one name
	for _, f := range s.Fields {
		e.hint = e.suffixes[d] + "_" + e.names.Fields[f].Field
		decode, encode, check := e.fieldCases(s, f)
		var code strings.Builder
		// Code that cannot be printed fails again with its file, and is reported then.
		_ = jen.Block(slices.Concat(decode, encode, check)...).RenderWithFile(&code, imports)
		group, exists := byCode[code.String()]
		if !exists {
			group = len(byCode)
			byCode[code.String()] = group
			g.decode = append(g.decode, decode)
			g.encode = append(g.encode, encode)
			g.check = append(g.check, check)
		}
		g.of = append(g.of, group)
	}
	g.mayDoubt, e.mayDoubt = e.mayDoubt, outer
	e.groups[d] = g
	return g
}

// fieldCases returns the statements that read, write and check the field at pointer. check is nil if
// any value will do.
func (e *emitter) fieldCases(s *model.Struct, f *model.Field) (decode, encode, check []jen.Code) {
	held := e.fieldSlot(f)
	declare := func(body ...jen.Code) []jen.Code {
		value := jen.Id("value").Op(":=").Parens(jen.Op("*").Add(e.slotType(held))).Call(jen.Id("pointer"))
		mayBeUnused := jen.Id("_").Op("=").Id("value") // as for a member that is always null
		return append([]jen.Code{value, mayBeUnused}, body...)
	}
	decode = e.readField(id("d"), wideField, s, f)
	if f.Conditional && len(s.Extras) > 0 {
		decode = append([]jen.Code{jen.Id("key").Op(":=").Id("f").Dot("Name")}, decode...)
	}
	if valid := e.checkField(wideField, f); !valid.isTrue() {
		check = declare(jen.Return(valid.code))
	}
	return declare(decode...), declare(e.encodeMember(call("f", "Quoted"), wideField, f)...), check
}

// groupFunc is a function that runs the case for a field's group.
type groupFunc struct {
	name      string
	params    []jen.Code // before the field and its address
	args      []jen.Code // the names of those
	isChecker bool       // it returns a bool, which is true for a group without a case
}

// groupFuncs prints such a function, and the parts that it is split into if the groups are many.
func (e *emitter) groupFuncs(fn groupFunc, bodies [][]jen.Code) []jen.Code {
	group := id("f").dot("Group")
	declare := func(name string, selector jen.Code, first int, bodies [][]jen.Code) jen.Code {
		var branches []jen.Code
		for i, body := range bodies {
			if body != nil {
				branches = append(branches, jen.Case(jen.Lit(first+i)).Block(body...))
			}
		}
		params := append(slices.Clone(fn.params), jen.Id("f").Op("*").Add(e.impl("Field")), jen.Id("pointer").Add(e.impl("Address")))
		head, choose := jen.Func().Id(name).Params(params...), jen.Switch(selector).Block(branches...)
		if fn.isChecker {
			return head.Bool().Block(choose, jen.Return(jen.True()))
		}
		return head.Block(choose)
	}
	if len(bodies) <= groupsPerPart {
		return []jen.Code{declare(fn.name, group(), 0, bodies)}
	}

	var parts []jen.Code
	var calls [][]jen.Code
	for some := range slices.Chunk(bodies, groupsPerPart) {
		name := e.privateName(fn.name + "s" + strconv.Itoa(len(parts)))
		parts = append(parts, declare(name, group(), len(parts)*groupsPerPart, some))
		callPart := jen.Id(name).Call(append(slices.Clone(fn.args), jen.Id("f"), jen.Id("pointer"))...)
		if fn.isChecker {
			callPart = jen.Return(callPart)
		}
		calls = append(calls, []jen.Code{callPart})
	}
	return append([]jen.Code{declare(fn.name, group().Op("/").Lit(groupsPerPart), 0, calls)}, parts...)
}

func (e *emitter) fieldsTable(d *model.Decl) string { return "fields" + e.suffixes[d] }

func (e *emitter) declareFieldsTable(d *model.Decl, s *model.Struct) jen.Code {
	groups := e.groupFields(d, s)
	entries := make([]jen.Code, len(s.Fields))
	for i, f := range s.Fields {
		var entry matcherFields
		entry.add(true, "Name", text(f.Name))
		entry.add(true, "Group", jen.Lit(groups.of[i]))
		entry.add(f.Required, "Required", jen.True())
		entries[i] = jen.Values(entry...)
	}
	list := jen.Id("List").Op(":").Index().Add(e.impl("Field")).Custom(matcherLines, entries...)
	return jen.Var().Id(e.fieldsTable(d)).Op("=").Add(e.impl("Fields")).Types(e.typeName(d)).Values(list)
}

func (e *emitter) decodeWideStruct(d *model.Decl, s *model.Struct) (body, beside []jen.Code) {
	fn := groupFunc{
		name:   e.privateName("decode" + e.suffixes[d] + "_field"),
		params: []jen.Code{e.decoderParam(), jen.Id("v").Op("*").Add(e.typeName(d))},
		args:   []jen.Code{jen.Id("d"), jen.Id("v")},
	}
	beside = append(e.groupFuncs(fn, e.groupFields(d, s).decode), e.declareFieldsTable(d, s))
	readOther := jen.Func().Params(fn.params[0], fn.params[1], jen.Id("key").String()).
		Block(jen.Switch(jen.Id("key")).Block(e.decodeOthers(d, s)...))
	return []jen.Code{call(e.fieldsTable(d), "Read", jen.Id("d"), jen.Id("v"), jen.Id(fn.name), readOther)}, beside
}

func (e *emitter) encodeWideStruct(d *model.Decl, s *model.Struct) (calls, beside []jen.Code) {
	fn := groupFunc{
		name:   e.privateName("encode" + e.suffixes[d] + "_field"),
		params: []jen.Code{e.encoderParam()},
		args:   []jen.Code{jen.Id("e")},
	}
	calls = []jen.Code{call(e.fieldsTable(d), "Write", jen.Id("e"), jen.Id("v"), jen.Id(fn.name))}
	return calls, e.groupFuncs(fn, e.groupFields(d, s).encode)
}

func (e *emitter) checkWideStruct(d *model.Decl, s *model.Struct) (calls []condition, beside []jen.Code) {
	fn := groupFunc{
		name:      e.privateName("check" + e.suffixes[d] + "_field"),
		params:    []jen.Code{e.checkerParam()},
		args:      []jen.Code{jen.Id("c")},
		isChecker: true,
	}
	groups := e.groupFields(d, s)
	e.mayDoubt = e.mayDoubt || groups.mayDoubt
	calls = []condition{holds(call(e.fieldsTable(d), "Check", jen.Id("c"), jen.Id("v"), jen.Id(fn.name)))}
	return calls, e.groupFuncs(fn, groups.check)
}

// countInParts returns the terms of a sum that counts the conditions that hold. Each term is a function of its
// own, and too long to be inlined.
func (e *emitter) countInParts(conditions []jen.Code) (terms []jen.Code) {
	for some := range slices.Chunk(conditions, widestStruct) {
		terms = append(terms, jen.Func().Params().Int().Block(jen.Return(e.impl("Count").Call(wrapped(some)...))).Call())
	}
	return terms
}
