package ts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// signature is an index signature: the type of the unlisted members whose names start with a prefix.
type signature struct {
	prefix string
	value  union
	// takesAll says that the value's type covers that of any member.
	takesAll bool
	// isJSON says that this type is JsonValue, which a few members do not fit after all.
	isJSON bool
}

func (g signature) line(t union) string {
	key := "string"
	if g.prefix != "" {
		key = "`" + g.prefix + "${string}`"
	}
	return "  [key: " + key + "]:" + indent(t.assigned()) + ";\n"
}

// covering widens the signature's type to the listed members that it matches, as the compiler demands.
func (w typeWriter) covering(g signature, s *model.Struct, fields []union) (t union, coversOptional bool) {
	t = slices.Clone(g.value)
	for i, f := range s.Fields {
		if !strings.HasPrefix(f.Name, g.prefix) {
			continue
		}
		if !g.takesAll || (g.isJSON && !w.fitsJSON(f)) {
			t = append(t, fields[i]...)
		}
		coversOptional = coversOptional || !f.Required
	}
	return t, coversOptional
}

// signatures returns the index signatures of d, whose shape is s.
func (w typeWriter) signatures(d *model.Decl, s *model.Struct) []signature {
	var patterns []*pattern.Pattern
	var rest *model.Extra
	for _, extra := range s.Extras {
		patterns = append(patterns, extra.Patterns...)
		if len(extra.Patterns) == 0 {
			rest = extra
		}
	}
	prefixes := keyPrefixes(patterns)
	if rest != nil {
		if d.Edition.OmitsIndexSignatures && holdsAnything(rest) {
			return w.openSignatures(d, s)
		}
		prefixes = []string{""}
	}
	var all []signature
	for _, prefix := range prefixes {
		g := w.ofExtras(d, s.Extras)
		g.prefix = prefix
		all = append(all, g)
	}
	return all
}

func holdsAnything(extra *model.Extra) bool {
	_, isAny := extra.Value.Shape.(*model.Any)
	return isAny
}

// ofExtras returns a signature for the members of all the groups.
func (w typeWriter) ofExtras(d *model.Decl, extras []*model.Extra) signature {
	if !slices.ContainsFunc(extras, holdsAnything) {
		var t union
		for _, extra := range extras {
			t = append(t, w.use(extra.Value)...)
		}
		return signature{value: t}
	}
	if d.Edition.TypeAliases {
		return w.anyJSON("")
	}
	return signature{value: union{"unknown"}, takesAll: true}
}

func (w typeWriter) anyJSON(prefix string) signature {
	return signature{prefix: prefix, value: union{w.json()}, takesAll: true, isJSON: true}
}

// openSignatures is for an object whose other members may be anything. It gives a signature to the names
// that the schema speaks of, so that any other name is taken for a typo.
func (w typeWriter) openSignatures(d *model.Decl, s *model.Struct) []signature {
	patterns, speaksOfAll := d.OtherNames()
	listsMembers := slices.ContainsFunc(s.Fields, func(f *model.Field) bool { return len(f.Nodes) > 0 })
	omitsRest := !speaksOfAll && !w.options.Open
	takesAnyName := !omitsRest || !listsMembers

	// An object that has nothing but patterns is meant as a map of their values.
	groups := s.Extras[:len(s.Extras)-1]
	isGrouped := func(p *pattern.Pattern) bool {
		return slices.ContainsFunc(groups, func(extra *model.Extra) bool { return slices.Contains(extra.Patterns, p) })
	}
	hasOnlyGroups := len(groups) > 0 && !slices.ContainsFunc(patterns, func(p *pattern.Pattern) bool { return !isGrouped(p) })
	if omitsRest && len(s.Fields) == 0 && hasOnlyGroups {
		return []signature{w.ofExtras(d, groups)}
	}

	var all []signature
	for _, prefix := range keyPrefixes(patterns) {
		group := slices.IndexFunc(s.Extras, func(extra *model.Extra) bool { return takesAllWith(extra, prefix) })
		switch {
		case prefix == "":
			takesAnyName = true
		case group >= 0:
			g := w.ofExtras(d, s.Extras[group:group+1])
			g.prefix = prefix
			all = append(all, g)
		case !takesAnyName:
			all = append(all, w.anyJSON(prefix))
		}
	}
	if takesAnyName {
		all = append(all, w.anyJSON(""))
	}
	return all
}

var (
	// literalStart finds the text that every match of a pattern starts with: "x-" for ^x-[a-z]+, and "a" for
	// ^ab?. It finds none in a pattern with alternatives.
	literalStart = regexp.MustCompile(`^\^((?:[\w/@:-]|\\[.$/-])+)(?:$|[^*?{|][^|]*$)`)
	// onlyStart matches a pattern that asks for nothing after that text, as ^x- and ^x-.*$ do.
	onlyStart = regexp.MustCompile(`^\^(?:[\w/@:-]|\\[.$/-])+(?:\.\*\$?)?$`)
)

// prefixOf returns what all the names that match a pattern start with, which may be nothing.
func prefixOf(p *pattern.Pattern) string {
	match := literalStart.FindStringSubmatch(p.Source)
	if match == nil {
		return ""
	}
	return strings.ReplaceAll(match[1], `\`, "")
}

// takesAllWith reports whether a group's patterns match every name with a prefix.
func takesAllWith(extra *model.Extra, prefix string) bool {
	return slices.ContainsFunc(extra.Patterns, func(p *pattern.Pattern) bool {
		return onlyStart.MatchString(p.Source) && prefixOf(p) == prefix
	})
}

// keyPrefixes returns what the names that match some patterns start with. It is "" alone where they may
// start with anything.
func keyPrefixes(patterns []*pattern.Pattern) []string {
	var prefixes []string
	for _, p := range patterns {
		prefixes = append(prefixes, prefixOf(p))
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
