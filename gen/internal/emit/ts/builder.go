package ts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// builder is what builder.ts.tmpl prints.
type builder struct {
	Name, New, Type, Result, Validate string
	// Missing is the type parameter for the required members that are not yet set, and Required is
	// all of them. Both are empty where there are none.
	Missing, Required string
	Preset            string
	Setters           []setter
}

type setter struct{ Doc, Name, Params, Returns, Call string }

// builder returns nil for a type that has none.
func (w typeWriter) builder(d *model.Decl) *builder {
	if s, isUnion := d.Target().Shape.(*model.Union); isUnion && s.NeedsTags() {
		return w.unionBuilder(d, s)
	}
	s, ok := d.Shape.(*model.Struct)
	if alias, isAlias := d.Shape.(*model.Ref); isAlias {
		s, ok = alias.Decl.Shape.(*model.Struct)
	}
	if !ok {
		return nil
	}
	name := w.names.Types[d]
	b := &builder{Name: name.Builder, New: name.New, Type: name.Name, Result: name.Name, Validate: name.Validate}
	w.namespace("build")
	if s.NonObject != 0 || s.Null {
		b.Result = "build.ObjectOf<" + name.Name + ">"
	}
	var required union
	var preset []string
	for _, f := range s.Fields {
		if f.Preset != nil {
			preset = append(preset, valueKey(f.Name)+": "+literal(f.Preset))
		} else if f.Required {
			required = append(required, quote(f.Name))
		}
	}
	if preset != nil {
		b.Preset = indent(object(preset))
	}
	same := b.Name
	if required != nil {
		b.Missing, b.Required = w.missing, required.String()
		same += "<" + b.Missing + ">"
	}
	for _, f := range s.Fields {
		returns := same
		if f.Required && f.Preset == nil {
			returns = b.Name + "<build.Without<" + b.Missing + ", " + quote(f.Name) + ">>"
		}
		b.Setters = append(b.Setters, w.setters(d, f, returns)...)
	}
	for _, extra := range s.Extras {
		b.Setters = append(b.Setters, setter{
			Doc:     "  /** Sets a member that the schema does not list. */\n",
			Name:    w.names.Extras[extra].Put,
			Params:  "key: string, value: " + w.input(extra.Value).String(),
			Returns: same,
			Call:    "set(key, value)",
		})
	}
	return b
}

func (w typeWriter) setters(d *model.Decl, f *model.Field, returns string) []setter {
	name, key := w.names.Fields[f], quote(f.Name)
	t := w.input(f.Use)
	if !f.Required {
		t = append(t, "undefined")
	}
	doc := f.Doc
	if d.Edition.ShortSetters {
		doc.Description = firstSentence(doc.Description) // the type has the rest
	}
	all := []setter{{
		Doc:     describe("  ", f.Name, doc, f.Default),
		Name:    name.With,
		Params:  name.Param + ": " + t.String(),
		Returns: returns,
		Call:    "set(" + key + ", " + name.Param + ")",
	}}
	var tags []string
	if f.Doc.Deprecated {
		tags = []string{"@deprecated"}
	}
	if s, _ := f.Use.List(); s != nil {
		all = append(all, setter{
			Doc:     docComment("  ", []string{"Appends to " + key + "."}, tags),
			Name:    name.Add,
			Params:  "...items: " + w.input(s.Item).operand() + "[]",
			Returns: returns,
			Call:    "append(" + key + ", items)",
		})
	}
	if s, _ := f.Use.Map(); s != nil {
		all = append(all, setter{
			Doc:     docComment("  ", []string{"Sets an entry of " + key + "."}, tags),
			Name:    name.Put,
			Params:  "key: " + w.keyType(s.Key) + ", value: " + w.input(s.Value).String(),
			Returns: returns,
			Call:    "insert(" + key + ", key, value)",
		})
	}
	return all
}

// input is the type that a setter takes: a value, with builders in place of its objects.
func (w typeWriter) input(u model.Use) union {
	var t union
	switch s := u.Shape.(type) {
	case *model.List:
		t = union{"readonly " + listOf(s, w.input(s.Item)).String()}
	case *model.Map:
		t = union{w.mapOf(s.Key, w.input(s.Value))}
	case *model.Ref:
		t = w.shape(s)
		if isBuilt(s.Decl) {
			t[0] = "build.Input<" + t[0] + ">"
		}
	default:
		return w.use(u)
	}
	if u.Nullable {
		t = append(t, "null")
	}
	return t
}

// isBuilt reports whether some builder makes values of a declared type.
func isBuilt(d *model.Decl) bool {
	switch s := d.Shape.(type) {
	case *model.Struct:
		return true
	case *model.Union:
		takesObjects := func(c *model.Case) bool { return c.Kinds&impl.Object != 0 }
		return !d.Edition.ShortSetters || slices.ContainsFunc(s.Cases, takesObjects)
	}
	return false
}

// sentenceEnd matches the end of a paragraph, or a full stop after a word that is no short form such as "e.g.".
var sentenceEnd = regexp.MustCompile(`\n\s*\n|[^\s.]{3}\.\s+\p{Lu}`)

func firstSentence(text string) string {
	text = strings.TrimSpace(text)
	at := sentenceEnd.FindStringIndex(text)
	if at == nil {
		return text
	}
	stop := strings.LastIndex(text[at[0]:at[1]], ".")
	return text[:at[0]+stop+1]
}
