package ts

import (
	"regexp"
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

// members spells a struct's object type.
func (w typeWriter) members(s *model.Struct) string {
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
	for _, name := range s.Forbidden {
		if !inherited[name] {
			b.WriteString("  " + typeKey(name) + "?: never;\n")
		}
	}
	for _, prefix := range keyPrefixes(s) {
		key := "string"
		if prefix != "" {
			key = "`" + prefix + "${string}`"
		}
		b.WriteString("  [key: " + key + "]:" + indent(w.indexed(s, types, prefix).assigned()) + ";\n")
	}
	if b.Len() == 0 {
		return "{\n  [key: string]: never;\n}"
	}
	return "{\n" + b.String() + "}"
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

// indexed is the type of an index signature, which must cover the listed members that it matches.
func (w typeWriter) indexed(s *model.Struct, fields []union, prefix string) union {
	for _, extra := range s.Extras {
		if _, isAny := extra.Value.Shape.(*model.Any); isAny {
			return union{"unknown"}
		}
	}
	var t union
	for _, extra := range s.Extras {
		t = append(t, w.use(extra.Value)...)
	}
	optional := len(s.Forbidden) > 0
	for i, f := range s.Fields {
		if strings.HasPrefix(f.Name, prefix) {
			t = append(t, fields[i]...)
			optional = optional || !f.Required
		}
	}
	if optional {
		t = append(t, "undefined")
	}
	return t
}

// literalStart finds the text that every match of a pattern starts with: "x-" for ^x-[a-z]+, and "a" for
// ^ab?. It finds none in a pattern with alternatives.
var literalStart = regexp.MustCompile(`^\^((?:[\w/@:-]|\\[.$/-])+)(?:$|[^*?{|][^|]*$)`)

// keyPrefixes returns what the names of a struct's unlisted members start with. It is nil for a
// closed struct, and "" alone where they may start with anything.
func keyPrefixes(s *model.Struct) []string {
	var prefixes []string
	for _, extra := range s.Extras {
		if len(extra.Patterns) == 0 {
			return []string{""}
		}
		for _, p := range extra.Patterns {
			match := literalStart.FindStringSubmatch(p.Source)
			if match == nil {
				return []string{""}
			}
			prefixes = append(prefixes, strings.ReplaceAll(match[1], `\`, ""))
		}
	}
	slices.Sort(prefixes)
	// A signature for a shorter prefix covers the longer ones.
	var shortest []string
	for _, p := range prefixes {
		if len(shortest) == 0 || !strings.HasPrefix(p, shortest[len(shortest)-1]) {
			shortest = append(shortest, p)
		}
	}
	return shortest
}
