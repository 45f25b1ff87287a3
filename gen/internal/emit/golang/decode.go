package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// decoder prints the function that reads and checks a type, and any tables that it needs.
func (e *emitter) decoder(d *model.Decl) []jen.Code {
	var body, beside []jen.Code
	if d.Spelling {
		body = append(body, call("d", "WatchSpelling"))
	}
	own := e.plan.OfDecl(d)
	if s, ok := d.Shape.(*model.Struct); ok {
		body = append(body, e.decodeNonObject(d, s)...)
	}
	if needsEngine(own) {
		body = append(body, jen.Id("at").Op(":=").Add(call("d", "Mark")))
	}

	var read []jen.Code
	switch s := d.Shape.(type) {
	case *model.Struct:
		read, beside = e.decodeStruct(d, s)
	case *model.Tuple:
		read = e.decodeTuple(s)
	case *model.Union:
		read, beside = e.decodeUnion(d, s)
	case *model.Any, *model.Never:
		read = e.readShape(id("d"), "v.Value", s)
	case *model.Enum:
		read = append(e.readShape(id("d"), self, s.Of), assert(holds(call("v", naming.IsValid)))...)
	default:
		read = append(e.readShape(id("d"), self, s), assert(e.isItsConstant(declared(d)))...)
	}
	body = append(body, read...)

	if hasRules(d, own) {
		body = append(body, assert(holds(e.callRules(d, jen.Id("at"))))...)
	} else {
		body = append(body, assert(e.passes(own, declared(d), e.confirms)...)...)
	}
	head := jen.Func().Add(e.codec("decode", d)).Params(e.decoderParam(), jen.Id("v").Op("*").Add(e.typeName(d)))
	return append([]jen.Code{head.Block(body...)}, beside...)
}

func (e *emitter) decoderParam() jen.Code { return jen.Id("d").Op("*").Add(e.impl("Decoder")) }

// assert refuses the document unless all the conditions hold.
func assert(conditions ...condition) []jen.Code {
	all := and(conditions...)
	if all.isTrue() {
		return nil
	}
	return []jen.Code{call("d", "Assert", all.code)}
}

func eachMember(body ...jen.Code) jen.Code { return each("Object", "NextMember", body) }

func eachItem(body ...jen.Code) jen.Code { return each("Array", "NextItem", body) }

func each(first, next string, body []jen.Code) jen.Code {
	more := id("more")
	return jen.For(more().Op(":=").Add(call("d", first)), more(), more().Op("=").Add(call("d", next))).Block(body...)
}

// decodeNonObject deals with the other kinds of value that a struct may hold.
func (e *emitter) decodeNonObject(d *model.Decl, s *model.Struct) []jen.Code {
	switch {
	case s.Null:
		return []jen.Code{jen.If(call("d", "Null")).Block(self.dot(naming.Null).code().Op("=").True(), jen.Return())}
	case s.NonObject != 0:
		return []jen.Code{jen.If(call("d", "NonObject", self.dot(naming.NonObject).address(), e.schemaRef(d.Schema))).Block(jen.Return())}
	default:
		return nil
	}
}

// decodeStruct also returns the functions that a wide struct is split into.
func (e *emitter) decodeStruct(d *model.Decl, s *model.Struct) (body, parts []jen.Code) {
	if len(s.Fields) > widestStruct {
		return e.decodeWideStruct(d, s)
	}
	var flags, branches []jen.Code
	var required []condition
	for _, f := range s.Fields {
		flag := operand("has" + e.names.Fields[f].Field)
		branch, usesFlag, isThere := e.decodeField(d, s, f, flag)
		branches = append(branches, branch)
		required = append(required, isThere)
		if usesFlag {
			flags = append(flags, flag.code())
		}
	}
	if flags != nil {
		body = append(body, jen.Var().List(wrapped(flags)...).Bool())
	}

	branches = append(branches, e.decodeOthers(d, s)...)
	key := jen.Id("key").Op(":=").Add(call("d", "Key"))
	switch {
	case len(branches) == 1 && len(s.Extras) == 0:
		body = append(body, assert(holdsIf(false, call("d", "Object")))...)
	case len(branches) == 1:
		body = append(body, eachMember(append([]jen.Code{key}, e.decodeExtra(s.Extras)...)...))
	case len(s.Extras) == 0:
		body = append(body, eachMember(jen.Switch(call("d", "Key")).Block(branches...)))
	default:
		body = append(body, eachMember(jen.Switch(key, jen.Id("key")).Block(branches...)))
	}
	return append(body, assert(required...)...), nil
}

// decodeField returns the case for a member, and for a required one the condition that it was there. Most
// fields show by their nil whether it has been seen. The others use the flag.
func (e *emitter) decodeField(d *model.Decl, s *model.Struct, f *model.Field, flag operand) (branch jen.Code, usesFlag bool, isThere condition) {
	e.hint = e.suffixes[d] + "_" + e.names.Fields[f].Field
	x, held := self.dot(e.names.Fields[f].Field), e.fieldSlot(f)
	showsAbsence := held.boxed || held.omitsNil
	usesFlag = f.Conditional || f.Use.Custom != nil || !showsAbsence
	decoder := id("d")
	if usesFlag {
		decoder = firstThen(call("d", "First", flag.address()), "d")
	}
	switch {
	case f.Required && usesFlag:
		isThere = holds(flag.code())
	case f.Required:
		isThere = held.isThere(x, true)
	}

	return jen.Case(text(f.Name)).Block(e.readField(decoder, x, s, f)...), usesFlag, isThere
}

// readField reads the member named key into its field x. A value that a conditional field cannot hold is extra.
func (e *emitter) readField(decoder expr, x operand, s *model.Struct, f *model.Field) []jen.Code {
	held := e.fieldSlot(f)
	if !f.Conditional {
		return e.readSlot(decoder, x, held)
	}
	fits := e.impl("Try").Call(decoder(), x.address(), e.schemaRef(f.Use.Schema), e.reader(held))
	return []jen.Code{jen.If(jen.Op("!").Add(fits)).Block(e.decodeExtra(s.Extras)...)}
}

// decodeOthers returns the cases for the members without a field.
func (e *emitter) decodeOthers(d *model.Decl, s *model.Struct) []jen.Code {
	var branches []jen.Code
	if len(s.Forbidden) > 0 {
		branches = append(branches, cases(texts(s.Forbidden)).Block(call("d", "Refuse")))
	}
	e.hint = e.suffixes[d] + "_Extra"
	return append(branches, jen.Default().Block(e.decodeExtra(s.Extras)...))
}

// decodeExtra reads the member named key into the first group that takes it.
func (e *emitter) decodeExtra(extras []*model.Extra) []jen.Code {
	var branches []jen.Code
	last := call("d", "Refuse")
	for _, extra := range extras {
		into := self.dot(e.names.Extras[extra].Field).address()
		read := call("d", "Extra", into, jen.Id("key"))
		if !e.isFree(extra.Value) {
			read = e.impl("ReadExtra").Call(jen.Id("d"), into, jen.Id("key"), e.reader(itemSlot(extra.Value)))
		}
		if len(extra.Patterns) == 0 {
			last = read
			continue
		}
		var matches []jen.Code
		for _, p := range extra.Patterns {
			matches = append(matches, call("d", "Match", jen.Op("&").Add(e.patternVar(p)), jen.Id("key")))
		}
		branches = append(branches, jen.Case(matches...).Block(read))
	}
	if branches == nil {
		return []jen.Code{last}
	}
	return []jen.Code{jen.Switch().Block(append(branches, jen.Default().Block(last))...)}
}

func (e *emitter) decodeTuple(s *model.Tuple) []jen.Code {
	var branches []jen.Code
	required := 0
	for i, f := range s.Items {
		branches = append(branches, jen.Case(jen.Lit(i)).Block(e.readSlot(id("d"), self.dot(e.names.Fields[f].Field), e.fieldSlot(f))...))
		if f.Required {
			required++
		}
	}
	rest := call("d", "Refuse")
	if s.Rest != nil {
		rest = e.impl("ReadItem").Call(jen.Id("d"), self.dot(naming.Rest).address(), e.reader(itemSlot(*s.Rest)))
	}
	body := []jen.Code{
		jen.Id("i").Op(":=").Lit(0),
		eachItem(jen.Switch(jen.Id("i")).Block(append(branches, jen.Default().Block(rest))...), jen.Id("i").Op("++")),
	}
	if required > 0 {
		body = append(body, assert(compared(true, jen.Id("i"), ">=", jen.Lit(required)))...)
	}
	return body
}
