package golang

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

func (e *emitter) typesFile() {
	f := e.newFile("types")
	for _, d := range e.decls() {
		name := e.names.Types[d].Name
		doc := d.Doc()
		if strings.HasSuffix(strings.ToLower(name), strings.ToLower(strings.ReplaceAll(doc.Title, " ", ""))) {
			doc.Title = "" // the name says it
		}
		if isDocumentedByField(d) {
			doc.Title, doc.Description = "", ""
		}
		head := e.typeComment(d, doc).Type().Id(name)
		switch s := d.Shape.(type) {
		case *model.Ref:
			f.add(head.Op("=").Add(e.typeName(s.Decl)))
			f.add(e.aliasConstants(d)...)
		case *model.Struct:
			f.add(head.Struct(e.structFields(s)...))
			f.add(e.memberConstants(d, s)...)
		case *model.Tuple:
			f.add(head.Struct(e.tupleFields(s)...))
		case *model.Union:
			f.add(head.Struct(e.unionFields(s)...))
			if e.names.Types[d].VariantType != "" {
				f.add(e.variantType(d, s)...)
			}
		case *model.Any, *model.Never:
			f.add(head.Struct(jen.Id("Value").Any()))
		default:
			f.add(head.Add(e.shapeType(s)))
			f.add(e.enumConstants(d)...)
		}
	}
}

// isDocumentedByField reports whether an inline type's description stands at the field that its comment links to.
func isDocumentedByField(d *model.Decl) bool {
	if d.Role != model.Inline || len(d.Site.Path) != 1 {
		return false
	}
	return slices.ContainsFunc(fieldsOf(d.Site.Parent), func(f *model.Field) bool {
		return f.Name == d.Site.Path[0].Name && f.Doc == d.Doc()
	})
}

// memberConstants prints the value of each member that has only one.
func (e *emitter) memberConstants(d *model.Decl, s *model.Struct) []jen.Code {
	var defs []jen.Code
	for _, f := range s.Fields {
		if name := e.names.Fields[f].Constant; name != "" {
			constant := f.Use.Shape.(*model.Constant)
			defs = append(defs, jen.Id(name).Op("=").Add(literal(constant, constant.Value)))
		}
	}
	return constants("What every "+e.names.Types[d].Name+" has.", defs)
}

// constants prints a declaration of some constants, if there are any.
func constants(doc string, defs []jen.Code) []jen.Code {
	switch len(defs) {
	case 0:
		return nil
	case 1:
		return []jen.Code{comment(doc).Const().Add(defs[0])}
	default:
		return []jen.Code{comment(doc).Const().Defs(defs...)}
	}
}

// returns is the body of a function that fits on its line.
func returns(values ...jen.Code) *jen.Statement { return jen.Values(jen.Return(values...)) }

func (e *emitter) typeComment(d *model.Decl, doc model.Doc) *jen.Statement {
	paragraphs := docParagraphs(doc)
	speaksForItself := d.Role == model.Definition && d.Custom == nil && strings.TrimSpace(doc.Description) != ""
	if speaksForItself && d.Edition.ShortComments {
		return comment(paragraphs...)
	}
	return comment(append([]string{e.introduce(d)}, paragraphs...)...)
}

// introduce says where a type comes from.
func (e *emitter) introduce(d *model.Decl) string {
	name := e.names.Types[d].Name
	switch {
	case d.IsCommon:
		return name + " holds one of these kinds of scalar. Two of them can be compared with ==."
	case d.Role == model.Inline && d.Target() != d:
		return name + " has the same schema as [" + e.names.Types[d.Target()].Name + "]."
	case d.Role == model.Inline && d.Site.Parent.Target() != d.Site.Parent:
		return name + " is a part of [" + e.names.Types[d.Site.Parent].Name + "]."
	case d.Role == model.Inline:
		return name + " is " + e.describeSite(d.Site) + "."
	case d.Node.IsDefinition && d.Custom != nil:
		return fmt.Sprintf("%s is the definition %q of %s, for a value on its own. Fields and items hold a %s instead.",
			name, d.Node.Definition, d.Node.Document.Name, d.Custom.Expr)
	case d.Node.IsDefinition && d.Node.Derived:
		return name + " comes from " + d.Node.Document.Name + "."
	case d.Node.IsDefinition:
		return fmt.Sprintf("%s is the definition %q of %s.", name, d.Node.Definition, d.Node.Document.Name)
	case d.Node.Pointer != "":
		return name + " is a document of " + d.Node.Location() + "."
	default:
		return name + " is a document of " + d.Node.Document.Name + "."
	}
}

var stepPhrases = map[model.StepKind]string{model.ToItem: "an item of ", model.ToValue: "a value in ", model.ToKey: "a key of "}

// describeSite words the place of an inline type, as in "an item of [Order.Lines]".
func (e *emitter) describeSite(s model.Site) string {
	parent := e.names.Types[s.Parent].Name
	place, path := "["+parent+"]", s.Path
	switch first := path[0]; first.Kind {
	case model.ToVariant:
		place, path = "["+parent+"."+e.names.Variants[first.Variant].Field+"]", path[1:]
	case model.ToMember:
		place, path = "the member "+strconv.Quote(first.Name)+" of "+place, path[1:]
		for _, f := range fieldsOf(s.Parent) {
			if f.Name == first.Name {
				place = "[" + parent + "." + e.names.Fields[f].Field + "]"
			}
		}
	}
	if len(path) == 0 {
		return "the type of " + place
	}
	for _, step := range path {
		place = stepPhrases[step.Kind] + place
	}
	return place
}

func (e *emitter) structFields(s *model.Struct) []jen.Code {
	var fields []jen.Code
	for _, f := range s.Fields {
		slot := e.fieldSlot(f)
		hasOwnZero := slot.boxed || !slot.pointer
		fields = append(fields, e.taggedField(f, e.slotType(slot), hasOwnZero, fieldNotes(f)))
	}
	beside := func(name, doc string, t jen.Code) {
		if len(fields) > 0 {
			fields = append(fields, jen.Empty())
		}
		fields = append(fields, comment(name+" "+doc).Id(name).Add(t).Tag(e.tags("-")))
	}
	for _, extra := range s.Extras {
		doc := "holds the members that the schema allows but does not list."
		if len(extra.Patterns) > 0 {
			doc = "holds the members whose names match " + extra.Patterns[0].Source
			for _, p := range extra.Patterns[1:] {
				doc += " or " + p.Source
			}
		}
		beside(e.names.Extras[extra].Field, doc, e.shapeType(extraMap(extra)))
	}
	if s.NonObject != 0 {
		beside(naming.NonObject, "holds a value that is not an object, which a schema without a type allows. "+
			"Where it is set, no other field is.", jen.Qual("encoding/json", "RawMessage"))
	}
	if s.Null {
		beside(naming.Null, "says that the value is null. Where it is set, no other field is.", jen.Bool())
	}
	return fields
}

// taggedField prints a struct's field of type t. hasOwnZero says that its zero, and not a nil pointer, stands for an
// absent member. It then gets omitzero, so that an empty list is still written.
func (e *emitter) taggedField(f *model.Field, t jen.Code, hasOwnZero bool, notes []string) jen.Code {
	tag := f.Name
	switch {
	case !fitsTag(f.Name):
		tag = "-"
		notes = append(notes, "In JSON this member is named "+strconv.Quote(f.Name)+".")
	case !isOptional(f):
		// It is always written.
	case hasOwnZero:
		tag += ",omitzero"
	default:
		tag += ",omitempty"
	}
	tags := e.tags(tag)
	maps.Copy(tags, e.fieldOptions(f).Tags)
	return comment(docParagraphs(f.Doc, notes...)...).Id(e.names.Fields[f].Field).Add(t).Tag(tags)
}

// extraMap is the Go map that holds a group of extra members.
func extraMap(extra *model.Extra) *model.Map {
	return &model.Map{Key: model.Use{Shape: &model.String{}}, Value: extra.Value}
}

func fieldNotes(f *model.Field) []string {
	var notes []string
	const longest = 200
	if f.Default != nil && len(f.Default.JSON()) <= longest {
		notes = append(notes, "The default is "+string(f.Default.JSON())+".")
	}
	if c, ok := f.Use.Shape.(*model.Constant); ok {
		notes = append(notes, "It is always "+string(c.Value.JSON())+".")
	}
	if free, ok := f.Use.Shape.(*model.Any); ok && free.MarksNull && f.Use.Custom == nil {
		notes = append(notes, "Null is a [schemart.JSONNull], and nil is absent.")
	}
	if f.Conditional {
		notes = append(notes, "Only some branches of the schema describe this member. A value of another shape is kept with the extra members.")
	}
	return notes
}

func (e *emitter) tags(value string) map[string]string {
	tags := map[string]string{"json": value}
	for _, key := range e.Tags {
		// Only encoding/json knows omitzero.
		tags[key] = strings.Replace(value, ",omitzero", ",omitempty", 1)
	}
	return tags
}

func (e *emitter) tupleFields(s *model.Tuple) []jen.Code {
	var fields []jen.Code
	for _, f := range s.Items {
		doc := f.Doc
		if doc.Title == f.Name {
			doc.Title = ""
		}
		fields = append(fields, comment(docParagraphs(doc, fieldNotes(f)...)...).Id(e.names.Fields[f].Field).Add(e.slotType(e.fieldSlot(f))))
	}
	if s.Rest != nil {
		fields = append(fields, comment("Rest holds the items after these.").Id(naming.Rest).Index().Add(e.slotType(itemSlot(*s.Rest))))
	}
	return fields
}
