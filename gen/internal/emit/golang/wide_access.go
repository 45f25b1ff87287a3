package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Most fields of a wide struct are optional scalars. Their getters and setters compile in half the time if
// each is one call of a function that all the fields of its type share:
//
//	func (v *Order) GetNote() string { return getOrder_string(v, 17) }
//
// That function must not be generic, as the compiler would go through the whole struct for each call.

// hasSharedAccess reports whether a field's getter and setter are such calls.
func (e *emitter) hasSharedAccess(d *model.Decl, f *model.Field) bool {
	s, isStruct := d.Shape.(*model.Struct)
	if !isStruct || len(s.Fields) <= widestStruct {
		return false
	}
	held := e.fieldSlot(f)
	isPlainScalar := isScalar(f.Use) && f.Use.Decl() == nil && !held.Nullable
	return isPlainScalar && !f.Required && held.pointer && !held.boxed
}

// sharedAccess names the function that gets or sets the fields of a type. isNew says that it is yet to be declared.
func (e *emitter) sharedAccess(verb string, d *model.Decl, f *model.Field) (name string, isNew bool) {
	wanted := verb + e.suffixes[d] + "_" + naming.Unexported(naming.Words(e.useType(f.Use).GoString()))
	key := accessKey{d, wanted}
	isNew = e.accessors[key] == ""
	if isNew {
		e.accessors[key] = e.privateName(wanted)
	}
	return e.accessors[key], isNew
}

type accessKey struct {
	owner  *model.Decl
	wanted string
}

func neverInlined() *jen.Statement { return jen.Comment("//go:noinline").Line() }

// sharedGetter prints the getter of the field at a position, and the function that it calls if that is new.
func (e *emitter) sharedGetter(d *model.Decl, f *model.Field, position int) []jen.Code {
	name, isNew := e.sharedAccess("get", d, f)
	head := e.getterHead(d, f, e.names.Fields[f]).Add(e.useType(f.Use))
	code := []jen.Code{head.Add(returns(jen.Id(name).Call(jen.Id("v"), jen.Lit(position))))}
	if !isNew {
		return code
	}
	get := e.impl("GetOptional").Types(e.useType(f.Use)).Call(jen.Op("&").Id(e.fieldsTable(d)), jen.Id("v"), jen.Id("i"))
	params := []jen.Code{jen.Id("v").Op("*").Add(e.typeName(d)), jen.Id("i").Int()}
	return append(code, neverInlined().Func().Id(name).Params(params...).Add(e.useType(f.Use)).Block(jen.Return(get)))
}

// sharedSetter is sharedGetter for the setter.
func (e *emitter) sharedSetter(p settable, f *model.Field, position int) []jen.Code {
	name, isNew := e.sharedAccess("set", p.owner, f)
	param := e.param(p.Param)
	callShared := jen.Id(name).Call(jen.Id("b"), jen.Lit(position), jen.Id(param))
	code := []jen.Code{e.setter(p, p.With, []jen.Code{jen.Id(param).Add(e.useType(f.Use))}, callShared)}
	if !isNew {
		return code
	}
	set := e.impl("SetOptional").Call(jen.Op("&").Id(e.fieldsTable(p.owner)), jen.Op("&").Id("b").Dot("value"), jen.Id("i"), jen.Id("value"))
	params := []jen.Code{jen.Id("b").Op("*").Id(e.names.Types[p.owner].Builder), jen.Id("i").Int(), jen.Id("value").Add(e.useType(f.Use))}
	return append(code, neverInlined().Func().Id(name).Params(params...).Block(set))
}
