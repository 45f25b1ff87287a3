package impl

import "slices"

// vocabulary is the names that an object may have, ready for messages about one that it may not.
type vocabulary struct {
	names   []string
	letters []uint64 // of each name
	allowed string   // the end of a message, which lists the names
}

// unknownMember suggests the nearest name that the object could have and has not.
func (e *engine) unknownMember(f *fault) string {
	name, known := e.text(f.value), vocabularyOf(f.schema, f.keyword == "unevaluatedProperties")
	if _, listed := slices.BinarySearch(known.names, name); listed {
		return "member " + quote(name) + " is not allowed together with the others"
	}
	if !e.affordsSuggestion(name, len(known.names)) {
		return "unknown member " + quote(name) + known.allowed
	}
	var candidates []string
	own := letters(name)
	for i, other := range known.names {
		if !mayBeNear(name, own, known.letters[i]) {
			continue
		}
		// Each look for a member is a scan of the object, so a huge one is not asked.
		isHuge := e.tokens[f.owner].size > maxViolations
		if isHuge || e.member(f.owner, other) == 0 {
			candidates = append(candidates, other)
		}
	}
	if nearest, ok := Nearest(name, candidates); ok {
		return "unknown member " + quote(name) + "; did you mean " + quote(nearest) + "?"
	}
	return "unknown member " + quote(name) + known.allowed
}

// vocabularyOf returns the names of s, and if deep also those of the schemas on the same value, as
// unevaluatedProperties needs. One result is kept for each schema. That is enough, since a schema with
// additionalProperties has no unevaluated members, and so is never asked both ways.
func vocabularyOf(s *Schema, deep bool) *vocabulary {
	if v := s.Object.vocabulary.Load(); v != nil {
		return v
	}
	v := &vocabulary{names: declaredNames(s, deep), allowed: "; the object must be empty"}
	for _, name := range v.names {
		v.letters = append(v.letters, letters(name))
	}
	var allowed []string
	if len(v.names) > 0 {
		allowed = append(allowed, quoteAll(v.names))
	}
	for _, p := range s.Object.Patterns {
		allowed = append(allowed, "names that match "+printable(p.Pattern.Source))
	}
	if allowed != nil {
		v.allowed = "; allowed are " + list(allowed, ", and ")
	}
	s.Object.vocabulary.Store(v)
	return v
}

// declaredNames lists the properties of s and, if deep, of the schemas on the same value.
func declaredNames(s *Schema, deep bool) []string {
	schemas := []*Schema{s}
	if deep {
		schemas = inPlace(s, make(map[*Schema]bool), schemas)
	}
	var names []string
	for _, s := range schemas {
		if s.Object == nil {
			continue
		}
		for _, p := range s.Object.Properties {
			if !p.Schema.Never {
				names = append(names, p.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// inPlace appends all the schemas that may evaluate the same value as s.
func inPlace(s *Schema, seen map[*Schema]bool, all []*Schema) []*Schema {
	var next []*Schema
	if l := s.Logic; l != nil {
		next = slices.Concat(l.AllOf, l.AnyOf, l.OneOf, []*Schema{l.If, l.Then, l.Else})
	}
	if s.Object != nil {
		for _, d := range s.Object.Dependencies {
			next = append(next, d.Schema)
		}
	}
	for _, n := range next {
		if n != nil && !seen[n.target()] {
			seen[n.target()] = true
			all = inPlace(n.target(), seen, append(all, n.target()))
		}
	}
	return all
}
