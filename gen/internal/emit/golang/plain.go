package golang

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// plainFiles prints each unit as one file of types that encoding/json reads, without the runtime. Only a type
// that it cannot read by itself has methods, since a struct that embeds a type takes them over.
func (e *emitter) plainFiles(decls []*model.Decl) ([]File, error) {
	if err := e.checkPointers(decls); err != nil {
		return nil, err
	}
	for _, d := range decls {
		for _, u := range model.CustomUses(d.Shape) {
			if u.AdaptsTime() {
				return nil, source.Errorf(u.Schema.Pos,
					"encoding/json cannot read a %s into a time.Time, and plain types have no runtime that could; give another Go type", u.Format)
			}
		}
	}
	for _, e.unit = range e.Units {
		f := e.newFile("types")
		for _, d := range e.decls() {
			f.add(e.plainDecl(d)...)
		}
	}
	return e.finish()
}

func (e *emitter) plainDecl(d *model.Decl) []jen.Code {
	name := e.names.Types[d].Name
	doc := d.Doc()
	if strings.EqualFold(strings.ReplaceAll(doc.Title, " ", ""), name) {
		doc.Title = ""
	}
	head := e.typeComment(d, doc).Type().Id(name)
	switch s := d.Shape.(type) {
	case *model.Struct:
		if isPlainMap(s) {
			return []jen.Code{head.Add(e.plainExtras(s))}
		}
		return slices.Concat([]jen.Code{head.Struct(e.plainFields(s)...)}, e.memberConstants(d, s), e.plainStructMethods(name, s))
	case *model.Tuple:
		return append([]jen.Code{head.Struct(e.plainItems(s)...)}, e.plainTupleMethods(name, s)...)
	case *model.Union:
		return append([]jen.Code{head.Struct(e.plainVariants(s)...)}, e.plainUnionMethods(name, s)...)
	}
	switch model.Base(d.Shape).(type) {
	case *model.Ref, *model.Decimal, *model.Other:
		head.Op("=") // a new type would lose what encoding/json knows of this one
	}
	return slices.Concat([]jen.Code{head.Add(e.plainShape(d.Shape))}, e.enumConstants(d), e.aliasConstants(d))
}

func (e *emitter) plainShape(s model.Shape) *jen.Statement {
	switch base := model.Base(s).(type) {
	case *model.List:
		return jen.Index().Add(e.plainType(base.Item, base.Item.Nullable))
	case *model.Map:
		return jen.Map(e.plainType(base.Key, false)).Add(e.plainType(base.Value, base.Value.Nullable))
	case *model.Null:
		return jen.Any()
	case *model.String:
		if base.DateTime {
			return jen.String() // a time.Time refuses some, such as a leap second
		}
	}
	return e.shapeType(s)
}

// plainType prints the type of a place. If that needs a nil and the type has none, it is a pointer.
func (e *emitter) plainType(u model.Use, needsNil bool) *jen.Statement {
	t := jen.Null()
	if needsNil && !plainHasNil(u) {
		t.Op("*")
	}
	if u.Custom != nil {
		return t.Add(customType(u.Custom))
	}
	return t.Add(e.plainShape(u.Shape))
}

func plainHasNil(u model.Use) bool {
	if u.Custom != nil {
		return u.Custom.Nillable
	}
	switch s := u.Underlying().(type) {
	case *model.Any, *model.Never, *model.Null:
		return true
	case *model.Struct:
		return isPlainMap(s)
	default:
		return hasNil(u)
	}
}

// isPlainMap reports whether an object lists no member, so that a struct would hold nothing of it.
func isPlainMap(s *model.Struct) bool { return len(s.Fields) == 0 && len(s.Extras) > 0 }

// keepsExtras reports whether the schema gives a type to some members that it does not list. Otherwise they
// are dropped, as encoding/json does.
func keepsExtras(s *model.Struct) bool {
	return slices.ContainsFunc(s.Extras, func(extra *model.Extra) bool { return !isAny(extra.Value) })
}

// plainExtra prints the type of an unlisted member. It takes a pattern's matcher to tell several groups apart.
func (e *emitter) plainExtra(s *model.Struct) *jen.Statement {
	if len(s.Extras) > 1 {
		return jen.Any()
	}
	return e.plainType(s.Extras[0].Value, s.Extras[0].Value.Nullable)
}

func (e *emitter) plainExtras(s *model.Struct) *jen.Statement {
	return jen.Map(jen.String()).Add(e.plainExtra(s))
}

func (e *emitter) plainExtrasField(s *model.Struct) string {
	return e.names.Extras[s.Extras[len(s.Extras)-1]].Field
}

func (e *emitter) plainFields(s *model.Struct) []jen.Code {
	var fields []jen.Code
	for _, f := range s.Fields {
		held := e.fieldSlot(f)
		t := e.plainType(f.Use, held.pointer || held.boxed)
		fields = append(fields, e.taggedField(f, t, plainHasNil(f.Use), plainNotes(f)))
	}
	if !keepsExtras(s) {
		return fields
	}
	tags := e.tags("-")
	for key, value := range map[string]string{"mapstructure": ",remain", "yaml": ",inline"} {
		if tags[key] != "" {
			tags[key] = value
		}
	}
	name := e.plainExtrasField(s)
	return append(fields, jen.Empty(), comment(name+" holds the members that the schema does not list.").Id(name).Add(e.plainExtras(s)).Tag(tags))
}

// plainNotes leaves out the note on where a value of another shape is kept, since here it is refused.
func plainNotes(f *model.Field) []string {
	unconditional := *f
	unconditional.Conditional = false
	if isAny(f.Use) {
		unconditional.Use.Shape = &model.Any{} // with no mark for null
	}
	return fieldNotes(&unconditional)
}

func (e *emitter) plainItems(s *model.Tuple) []jen.Code {
	var fields []jen.Code
	for _, f := range s.Items {
		t := e.plainType(f.Use, isOptional(f) || f.Use.Nullable || e.indirect[f])
		fields = append(fields, comment(docParagraphs(f.Doc, plainNotes(f)...)...).Id(e.names.Fields[f].Field).Add(t))
	}
	if s.Rest != nil {
		fields = append(fields, comment(naming.Rest+" holds the items after these.").Id(naming.Rest).Index().Add(e.plainType(*s.Rest, s.Rest.Nullable)))
	}
	return fields
}

func (e *emitter) plainVariants(s *model.Union) []jen.Code {
	fields := []jen.Code{jen.Comment("One field is set."), jen.Empty()}
	for _, v := range s.Variants {
		doc, t := v.Doc, e.plainType(v.Use, true)
		if isNull(v) {
			t = jen.Bool()
		}
		if v.Use.Decl() != nil {
			doc = model.Doc{Deprecated: doc.Deprecated} // its type has the rest
		}
		fields = append(fields, comment(docParagraphs(doc)...).Id(e.names.Variants[v].Field).Add(t))
	}
	return fields
}
