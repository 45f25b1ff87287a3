package ts

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// inherited holds the members that the compiler finds on every object. An optional member of such a
// name must allow the inherited one, or no literal could leave it out.
var inherited = map[string]bool{
	"constructor": true, "hasOwnProperty": true, "isPrototypeOf": true, "propertyIsEnumerable": true,
	"toLocaleString": true, "toString": true, "valueOf": true,
}

// object spells the object type of d, whose shape is s.
func (w typeWriter) object(d *model.Decl, s *model.Struct) string {
	var b strings.Builder
	types := make([]union, len(s.Fields))
	for i, f := range s.Fields {
		types[i] = w.field(s, f)
		key := typeKey(f.Name)
		if !f.Required {
			key += "?"
			if inherited[f.Name] {
				types[i] = append(types[i], "typeof Object.prototype."+f.Name)
			}
		}
		b.WriteString(describe("  ", f.Name, f.Doc, f.Default) + "  " + key + ":" + indent(types[i].assigned()) + ";\n")
	}
	signatures := w.signatures(d, s)
	forbidden := spelledForbidden(d, s, signatures)
	for _, name := range forbidden {
		if !inherited[name] {
			b.WriteString("  " + typeKey(name) + "?: never;\n")
		}
	}

	// A signature among optional members has to allow undefined, and the type is then no JsonValue. One that
	// stands apart does not.
	var apart strings.Builder
	for _, signature := range signatures {
		t, coversOptional := w.covering(signature, s, types)
		switch {
		case !coversOptional && len(forbidden) == 0:
			b.WriteString(signature.line(t))
		case d.Edition.TypeAliases:
			apart.WriteString(signature.line(t))
		default:
			b.WriteString(signature.line(append(t, "undefined")))
		}
	}
	if apart.Len() > 0 {
		return "{\n" + b.String() + "} & " + braced(apart.String())
	}
	if b.Len() == 0 {
		return "{\n  [key: string]: never;\n}"
	}
	return "{\n" + b.String() + "}"
}

// spelledForbidden returns the names that d's type rules out with "name?: never". The compiler reads that as undefined,
// so the type is a JsonValue only if it has a signature for all names. Without one, it refuses them as it does a typo.
func spelledForbidden(d *model.Decl, s *model.Struct, signatures []signature) []string {
	takesAnyName := slices.ContainsFunc(signatures, func(g signature) bool { return g.prefix == "" })
	if d.Edition.TypeAliases && !takesAnyName {
		return nil
	}
	return s.Forbidden
}

// braced puts braces around the lines of an object type, and keeps a single short one on their line.
func braced(lines string) string {
	if strings.Count(lines, "\n") == 1 && len(lines) <= longestList {
		return "{ " + strings.Trim(lines, " ;\n") + " }"
	}
	return "{\n" + lines + "}"
}

// field is the type of a member that is present.
func (w typeWriter) field(s *model.Struct, f *model.Field) union {
	t := w.use(f.Use)
	if !f.Conditional {
		return t
	}
	for _, extra := range s.Extras {
		if takes(extra, f.Name) {
			return append(t, w.use(extra.Value)...)
		}
	}
	return t
}

// takes reports whether a member of this name would belong to a group of extra members.
func takes(extra *model.Extra, name string) bool {
	for _, p := range extra.Patterns {
		if p.Runtime().Match(name) {
			return true
		}
	}
	return len(extra.Patterns) == 0
}
