package golang

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func (e *emitter) buildersFile() {
	f := e.newFile("builders")
	for _, d := range e.decls() {
		if e.names.Types[d].Builder != "" && !e.NoBuilders {
			f.add(e.builder(d)...)
		}
	}
}

// builderOf returns the type whose builder a setter takes for u, or nil if the setter takes a plain value.
func (e *emitter) builderOf(u model.Use) *model.Decl {
	if d := recordOf(u); d != nil && e.names.Types[d].Builder != "" && !e.Home(d.Unit).NoBuilders {
		return d
	}
	return nil
}

func (e *emitter) builder(d *model.Decl) []jen.Code {
	var initial, setters []jen.Code
	switch s := d.Shape.(type) {
	case *model.Ref:
		return e.aliasBuilder(d, s)
	case *model.Struct:
		initial = e.initialState(d, s)
		setters = e.structSetters(d, s)
	case *model.Union:
		setters = e.unionSetters(d, s)
	}
	t := e.names.Types[d]
	declaration := methodDoc(d, t.Builder+" builds values of ["+t.Name+"]. Start with ["+t.New+"]. Setters change the builder and return it.").
		Type().Id(t.Builder).Struct(jen.Id("value").Id(t.Name), jen.Id("gaps").Add(e.impl("Gaps")).Tag(requiredTag(d)))
	constructor := constructorHead(t).Add(returns(jen.Op("&").Id(t.Builder).Values(initial...)))
	return slices.Concat([]jen.Code{declaration, constructor, e.toBuilder(d)}, setters, e.buildMethods(d))
}

func constructorHead(t *naming.Type) *jen.Statement {
	return jen.Func().Id(t.New).Params().Op("*").Id(t.Builder)
}

// aliasBuilder gives an alias the builder of its target, if that has one.
func (e *emitter) aliasBuilder(d *model.Decl, alias *model.Ref) []jen.Code {
	if e.builderOf(model.Use{Shape: alias}) == nil {
		return nil
	}
	t, target := e.names.Types[d], e.names.Types[alias.Decl]
	return []jen.Code{
		jen.Type().Id(t.Builder).Op("=").Add(e.qualified(alias.Decl, target.Builder)),
		constructorHead(t).Add(returns(e.qualified(alias.Decl, target.New).Call())),
	}
}

func (e *emitter) toBuilder(d *model.Decl) jen.Code {
	t := e.names.Types[d]
	builder := jen.Op("&").Id(t.Builder).Values(jen.Id("value").Op(":").Id("v"))
	return methodDoc(d, "ToBuilder returns a builder that starts from a copy of v.").
		Func().Params(jen.Id("v").Id(t.Name)).Id(naming.ToBuilder).Params().Op("*").Id(t.Builder).
		Add(returns(e.impl("Resume").Call(builder)))
}

func (e *emitter) buildMethods(d *model.Decl) []jen.Code {
	t := e.names.Types[d]
	method := func(name, doc string) *jen.Statement {
		return methodDoc(d, name+" "+doc).Func().Params(jen.Id("b").Op("*").Id(t.Builder)).Id(name).Params()
	}
	build := e.impl("Build").Call(jen.Op("&").Id("v"), jen.Id("b"), e.schemaRef(d.Schema), e.codec("encode", d))
	return []jen.Code{
		method(naming.Build, "validates the value, and returns a copy that shares no memory with b.").
			Params(jen.Id("v").Id(t.Name), jen.Err().Error()).Block(jen.Err().Op("=").Add(build), jen.Return(jen.Id("v"), jen.Err())),
		method(naming.MustBuild, "is Build for a value that is known to be valid. It panics on any other.").
			Id(t.Name).Add(returns(e.impl("MustHave").Call(call("b", naming.Build)).Assert(jen.Id(t.Name)))),
	}
}

// isTracked reports whether a builder must remember that a field has been set.
func isTracked(f *model.Field) bool {
	return f.Required && f.Preset == nil && !isFixed(f) && !f.Conditional
}

// requiredTag tells the runtime which members a new builder of d lacks.
func requiredTag(d *model.Decl) map[string]string {
	var pointers []string
	for _, f := range fieldsOf(d) {
		if isTracked(f) {
			pointers = append(pointers, impl.Member(f.Name))
		}
	}
	if pointers == nil {
		return nil
	}
	return map[string]string{"required": strings.Join(pointers, " ")}
}

func (e *emitter) initialState(d *model.Decl, s *model.Struct) []jen.Code {
	var presets []jen.Code
	for _, f := range s.Fields {
		if isFilledIn(f) {
			presets = append(presets, jen.Id(e.names.Fields[f].Field).Op(":").Add(literal(f.Use.Underlying(), f.Preset)))
		} else if isFixed(f) {
			presets = append(presets, jen.Id(e.names.Fields[f].Field).Op(":").Add(e.decoded(f.Fixed, slot{Use: f.Use})))
		}
	}
	if presets == nil {
		return nil
	}
	return []jen.Code{jen.Id("value").Op(":").Add(e.typeName(d)).Values(presets...)}
}

func (e *emitter) copied(x jen.Code) *jen.Statement { return e.impl("Copy").Call(x) }
