package ts

import (
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// variant is the type of a variant, with its tags where its own type allows others: (Cat & { petType: "cat" }).
func (w typeWriter) variant(v *model.Variant) union {
	var members []string
	for _, d := range v.Discriminants() {
		if !d.Narrows() {
			continue
		}
		key := valueKey(d.Field.Name)
		if !d.Required {
			key += "?"
		}
		members = append(members, key+": "+tagsOf(d).String())
	}
	if members == nil {
		return w.use(v.Use)
	}
	return union{"(" + w.use(v.Use).operand() + " & { " + strings.Join(members, "; ") + " })"}
}

func tagsOf(d model.Discriminant) union {
	var tags union
	for _, tag := range d.Tags {
		tags = append(tags, literal(tag))
	}
	if d.Nullable {
		tags = append(tags, "null")
	}
	return tags
}

// unionBuilder has a setter for each variant that is an object, which sets its tags.
func (w typeWriter) unionBuilder(d *model.Decl, s *model.Union) *builder {
	name := w.names.Types[d]
	w.namespace("build")
	b := &builder{
		Name: name.Builder, New: name.New, Type: name.Name, Result: name.Name, Validate: name.Validate,
		Missing: w.missing, Required: quote("a variant"),
	}
	for _, v := range s.Variants {
		if v.Kinds != impl.Object {
			continue
		}
		m := w.names.Variants[v]
		input, arguments := w.input(v.Use).String(), []string{m.Param}
		var members union
		for _, d := range v.Discriminants() {
			members = append(members, quote(d.Field.Name))
			arguments = append(arguments, "["+quote(d.Field.Name)+", "+strings.Join(tagsOf(d), ", ")+"]")
		}
		if members != nil {
			input = "build.Untagged<" + w.builtType(v.Use) + ", " + members.String() + ">"
		}
		b.Setters = append(b.Setters, setter{
			Name: m.With, Params: m.Param + ": " + input, Returns: b.Name, Call: "become(" + strings.Join(arguments, ", ") + ")",
		})
	}
	return b
}

// builtType is what the builder of a struct gives.
func (w typeWriter) builtType(u model.Use) string {
	if s := u.Underlying().(*model.Struct); s.NonObject != 0 || s.Null {
		return "build.ObjectOf<" + w.use(u).String() + ">"
	}
	return w.use(u).String()
}
