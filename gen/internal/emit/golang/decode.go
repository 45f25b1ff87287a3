package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// decoder prints the function that reads and checks a type, and any tables that it needs.
func (e *emitter) decoder(d *model.Decl) []jen.Code {
	var body, tables []jen.Code
	e.hint = e.suffixes[d]
	switch s := d.Shape.(type) {
	case *model.Struct:
		body = e.decodeStruct(d, s)
	case *model.Tuple:
		body = e.decodeTuple(s)
	case *model.Union:
		body, tables = e.decodeUnion(d, s)
	case *model.Any, *model.Never:
		body = e.decodeShape(id("v").dot("Value"), s, nil, 0)
	case *model.Enum:
		body = append(e.decodeShape(id("v"), s.Of, d, 0), call("d", "Assert", call("v", "IsValid")))
	default:
		body = e.decodeShape(id("v"), s, d, 0)
	}
	if d.Verify {
		body = slices.Insert(body, 0, jen.Code(call("d", "Verify", e.schemaRef(d.Schema))))
	}
	return append(tables, jen.Func().Add(e.codec("decode", d)).Params(jen.Id("d").Op("*").Add(e.impl("Decoder"))).
		Params(jen.Id("v").Add(e.typeName(d))).Block(append(body, jen.Return(jen.Id("v")))...))
}

func eachMember(body ...jen.Code) jen.Code { return each("Object", "NextMember", body) }

func eachItem(body ...jen.Code) jen.Code { return each("Array", "NextItem", body) }

func each(first, next string, body []jen.Code) jen.Code {
	more := id("more")
	return jen.For(more().Op(":=").Add(call("d", first)), more(), more().Op("=").Add(call("d", next))).Block(body...)
}

func asserts(conditions []condition) []jen.Code {
	code := make([]jen.Code, len(conditions))
	for i, c := range conditions {
		code[i] = call("d", "Assert", c.holds)
	}
	return code
}

func (e *emitter) decodeStruct(d *model.Decl, s *model.Struct) []jen.Code {
	var body, branches []jen.Code
	if s.Null {
		body = append(body, jen.If(jen.Id("v").Dot("Null").Op("=").Add(call("d", "Null")), jen.Id("v").Dot("Null")).Block(jen.Return(jen.Id("v"))))
	}
	if s.NonObject != 0 {
		var other []jen.Code
		if !d.Verify {
			other = append(other, call("d", "Verify", e.schemaRef(d.Schema)))
		}
		other = append(other, jen.Id("v").Dot("NonObject").Op("=").Add(call("d", "Raw")), jen.Return(jen.Id("v")))
		body = append(body, jen.If(call("d", "Kind").Op("!=").Add(e.impl("Object"))).Block(other...))
	}

	words := (len(s.Fields) + 63) / 64
	seen := func(word int) *jen.Statement {
		if words == 1 {
			return jen.Id("seen")
		}
		return jen.Id("seen").Index(jen.Lit(word))
	}
	required := make([][]jen.Code, words)
	for i, f := range s.Fields {
		e.hint = e.suffixes[d] + "_" + e.names.Fields[f].Field
		read := e.decodeSlot(id("v").dot(e.names.Fields[f].Field), e.fieldSlot(f), 0, f.Conditional)
		if f.Conditional {
			read = []jen.Code{jen.If(e.fits(f.Use)).Block(read...).Else().Block(e.decodeExtra(s.Extras)...)}
		}
		once := call("d", "Once", jen.Op("&").Add(seen(i/64)), jen.Lit(i%64))
		branches = append(branches, jen.Case(text(f.Name)).Block(append([]jen.Code{once}, read...)...))
		if f.Required {
			required[i/64] = append(required[i/64], jen.Lit(1).Op("<<").Lit(i%64))
		}
	}
	if len(s.Forbidden) > 0 {
		branches = append(branches, cases(texts(s.Forbidden)).Block(call("d", "Refuse")))
	}
	e.hint = e.suffixes[d] + "_Extra"
	extra := e.decodeExtra(s.Extras)

	switch {
	case words == 1:
		body = append(body, jen.Var().Id("seen").Uint64())
	case words > 1:
		body = append(body, jen.Var().Id("seen").Index(jen.Lit(words)).Uint64())
	}
	key := jen.Id("key").Op(":=").Add(call("d", "Key"))
	branches = append(branches, jen.Default().Block(extra...))
	switch {
	case len(branches) == 1 && len(s.Extras) == 0:
		body = append(body, call("d", "Assert", jen.Op("!").Add(call("d", "Object"))))
	case len(branches) == 1:
		body = append(body, eachMember(append([]jen.Code{key}, extra...)...))
	case len(s.Extras) == 0:
		body = append(body, eachMember(jen.Switch(call("d", "Key")).Block(branches...)))
	default:
		body = append(body, eachMember(jen.Switch(key, jen.Id("key")).Block(branches...)))
	}
	for word, bits := range required {
		if bits != nil {
			body = append(body, call("d", "Require", seen(word), joined("|", bits)))
		}
	}
	return body
}

// fits is the condition under which the next value is one that a conditional field can hold.
func (e *emitter) fits(u model.Use) jen.Code {
	isKind := func(kind string) *jen.Statement { return call("d", "Kind").Op("==").Add(e.impl(kind)) }
	var fits *jen.Statement
	_, isBool := u.Shape.(*model.Bool)
	switch _, isString := u.Shape.(*model.String); {
	case isBool && !u.Verify && u.Custom == nil:
		fits = isKind("Boolean")
	case isString && !u.Verify && u.Custom == nil && e.conditions(id("v"), u.Shape, false) == nil:
		fits = isKind("String")
	default:
		fits = call("d", "Matches", e.schemaRef(u.Schema))
	}
	if u.Nullable {
		return isKind("Null").Op("||").Add(fits)
	}
	return fits
}

// decodeExtra reads the member named key into the first group that takes it.
func (e *emitter) decodeExtra(extras []*model.Extra) []jen.Code {
	var branches []jen.Code
	last := []jen.Code{call("d", "Refuse")}
	for _, extra := range extras {
		into := jen.Op("&").Id("v").Dot(e.names.Extras[extra].Field)
		read := []jen.Code{call("d", "Extra", into, jen.Id("key"))}
		if !isFree(extra.Value) {
			before, value := e.decodeValue("value", itemSlot(extra.Value), 1)
			read = append(before, e.impl("Put").Call(jen.Id("d"), into, jen.Id("key"), value))
		}
		if len(extra.Patterns) == 0 {
			last = read
			continue
		}
		var matches []jen.Code
		for _, p := range extra.Patterns {
			matches = append(matches, call("d", "Match", jen.Op("&").Add(e.patternVar(p)), jen.Id("key")))
		}
		branches = append(branches, jen.Case(matches...).Block(read...))
	}
	if branches == nil {
		return last
	}
	return []jen.Code{jen.Switch().Block(append(branches, jen.Default().Block(last...))...)}
}

func (e *emitter) decodeTuple(s *model.Tuple) []jen.Code {
	var branches []jen.Code
	required := 0
	for i, f := range s.Items {
		branches = append(branches, jen.Case(jen.Lit(i)).Block(e.decodeSlot(id("v").dot(e.names.Fields[f].Field), e.fieldSlot(f), 0, false)...))
		if f.Required {
			required++
		}
	}
	rest := []jen.Code{call("d", "Refuse")}
	if s.Rest != nil {
		rest = e.appendItem(id("v").dot("Rest"), *s.Rest, 0)
	}
	body := []jen.Code{
		jen.Id("i").Op(":=").Lit(0),
		eachItem(jen.Switch(jen.Id("i")).Block(append(branches, jen.Default().Block(rest...))...), jen.Id("i").Op("++")),
	}
	if required > 0 {
		body = append(body, call("d", "Assert", jen.Id("i").Op(">=").Lit(required)))
	}
	return body
}

// decodeSlot reads the next value into x, which holds its zero. verified says that the engine has
// just accepted the value.
func (e *emitter) decodeSlot(x expr, s slot, depth int, verified bool) []jen.Code {
	var read []jen.Code
	if (s.Verify || s.Custom != nil) && !verified {
		read = append(read, call("d", "Verify", e.schemaRef(s.Schema)))
	}
	target := x
	if s.boxed {
		target = x.dot("Value")
	}
	switch value := e.readSlot(s); {
	case value != nil:
		read = append(read, target().Op("=").Add(value))
		read = append(read, asserts(e.slotConditions(x, s))...)
	case s.Custom != nil:
		read = append(read, e.decodeOwn(target, s))
	case s.pointer:
		read = append(read, target().Op("=").New(e.useType(s.Use)))
		read = append(read, e.decodeShape(s.value(x), s.Shape, nil, depth)...)
	default:
		read = append(read, e.decodeShape(target, s.Shape, nil, depth)...)
	}
	switch {
	case s.boxed:
		return []jen.Code{
			x().Dot("Present").Op("=").True(),
			jen.If(x().Dot("Null").Op("=").Add(call("d", "Null")), jen.Op("!").Add(x()).Dot("Null")).Block(read...),
		}
	case s.Nullable && !isAny(s.Use):
		return []jen.Code{jen.If(jen.Op("!").Add(call("d", "Null"))).Block(read...)}
	default:
		return read
	}
}

// readSlot returns the one expression that reads a slot's value, or nil if it takes statements.
func (e *emitter) readSlot(s slot) *jen.Statement {
	if s.Custom != nil {
		return nil
	}
	shape, needsType := s.Shape, false
	if enum := inlineEnum(s.Use); enum != nil {
		shape, needsType = enum.Of, true
	} else if text, ok := shape.(*model.String); ok {
		needsType = text.DateTime
	}
	if s.pointer && isString(shape) {
		if needsType {
			return jen.Parens(jen.Op("*").Add(e.useType(s.Use))).Call(call("d", "StringPointer"))
		}
		return call("d", "StringPointer")
	}
	value := e.read(shape)
	if needsType {
		value = e.useType(s.Use).Call(value)
	}
	if value != nil && s.pointer {
		return e.impl("Pointer").Call(value)
	}
	return value
}

// read returns the call that reads a shape, leaving its conditions aside, or nil if there is none.
func (e *emitter) read(shape model.Shape) *jen.Statement {
	switch s := base(shape).(type) {
	case *model.Ref:
		return e.codec("decode", s.Decl).Call(jen.Id("d"))
	case *model.String:
		return call("d", "String")
	case *model.Integer:
		if s.Strict {
			return call("d", "StrictInt")
		}
		return call("d", "Int")
	case *model.Float:
		return call("d", "Float")
	case *model.Decimal:
		return call("d", "Number")
	case *model.Bool:
		return call("d", "Bool")
	case *model.Any:
		return call("d", "Any")
	case *model.Other:
		return call("d", "Raw")
	case *model.List:
		if isFree(s.Item) {
			return call("d", "AnyArray")
		}
		if isPlainStrings(s) && e.conditions(id("item"), s.Item.Shape, false) == nil {
			return call("d", "Strings")
		}
	case *model.Map:
		if isFreeMap(s) {
			return call("d", "AnyObject")
		}
		if value := s.Value; hasPlainKey(s) && recordOf(value) != nil && !value.Nullable && !value.Verify {
			return e.impl("Map").Call(jen.Id("d"), e.codec("decode", value.Decl()))
		}
	}
	return nil
}

// decodeShape reads a value into x, whose type is declared by named or else is the shape's own.
func (e *emitter) decodeShape(x expr, shape model.Shape, named *model.Decl, depth int) []jen.Code {
	t := func() *jen.Statement {
		if named != nil {
			return e.typeName(named)
		}
		return e.shapeType(shape)
	}
	var code []jen.Code
	if value := e.read(shape); value != nil {
		if named != nil && scalarZero(shape) != nil {
			value = t().Call(value)
		}
		return append([]jen.Code{x().Op("=").Add(value)}, asserts(e.conditions(x, shape, named != nil))...)
	}
	switch s := shape.(type) {
	case *model.Null:
		code = []jen.Code{call("d", "Assert", call("d", "Null"))}
	case *model.List:
		if item := local("item", depth); isPlainStrings(s) {
			code = []jen.Code{
				x().Op("=").Add(call("d", "Strings")),
				jen.For(jen.List(jen.Id("_"), jen.Id(item)).Op(":=").Range().Add(x())).Block(asserts(e.conditions(id(item), s.Item.Shape, false))...),
			}
		} else if items := id(local("items", depth)); isSmall(s.Item) {
			// A short list is gathered on the stack, and so allocated once, at its size.
			code = []jen.Code{
				items().Op(":=").Make(t(), jen.Lit(0), jen.Lit(8)),
				eachItem(e.appendItem(items, s.Item, depth)...),
				x().Op("=").Make(t(), jen.Len(items())),
				jen.Copy(x(), items()),
			}
		} else {
			code = []jen.Code{x().Op("=").Add(t()).Values(), eachItem(e.appendItem(x, s.Item, depth)...)}
		}
	case *model.Map:
		code = []jen.Code{x().Op("=").Add(t()).Values(), eachMember(e.putMember(x, s, depth)...)}
	default:
		code = []jen.Code{call("d", "Refuse")}
	}
	return append(code, asserts(e.conditions(x, shape, named != nil))...)
}

// isSmall reports whether a few values of a use are cheap to keep on the stack.
func isSmall(u model.Use) bool {
	d := recordOf(u)
	return d == nil || len(d.Shape.Uses()) <= 8 && !slices.ContainsFunc(fieldsOf(d), func(f *model.Field) bool {
		return f.Required && recordOf(f.Use) != nil
	})
}

// decodeValue returns an expression for the next value, and the statements that must come first.
func (e *emitter) decodeValue(name string, s slot, depth int) (before []jen.Code, value *jen.Statement) {
	x := id(name)
	if value = e.readSlot(s); value == nil || s.Nullable {
		return append([]jen.Code{jen.Var().Id(name).Add(e.slotType(s))}, e.decodeSlot(x, s, depth, false)...), x()
	}
	if s.Verify {
		before = append(before, call("d", "Verify", e.schemaRef(s.Schema)))
	}
	conditions := e.slotConditions(x, s)
	if conditions == nil {
		return before, value
	}
	return slices.Concat(before, []jen.Code{x().Op(":=").Add(value)}, asserts(conditions)), x()
}

func (e *emitter) appendItem(list expr, item model.Use, depth int) []jen.Code {
	before, value := e.decodeValue(local("item", depth), itemSlot(item), depth+1)
	return append(before, list().Op("=").Append(list(), value))
}

func (e *emitter) putMember(members expr, s *model.Map, depth int) []jen.Code {
	key, size := id(local("key", depth)), id(local("size", depth))
	name := call("d", "Key")
	if s.Key.Decl() != nil {
		name = e.useType(s.Key).Call(name)
	}
	before, value := e.decodeValue(local("value", depth), itemSlot(s.Value), depth+1)
	return slices.Concat(
		[]jen.Code{jen.List(key(), size()).Op(":=").List(name, jen.Len(members()))},
		asserts(e.slotConditions(key, slot{Use: s.Key})),
		before,
		[]jen.Code{
			members().Index(key()).Op("=").Add(value),
			call("d", "Assert", jen.Len(members()).Op(">").Add(size())).Comment("the key is new"),
		},
	)
}

// quotedName is a member's name as an encoder writes it.
func quotedName(name string) string { return string(impl.AppendQuoted(nil, name)) + ":" }
