package impl

import "slices"

// strayTag returns the values that a union's branches allow for one member of an object, if they
// differ in those and the member has none of them. Otherwise it returns nil.
//
// A branch that another member rules out does not count. So {"kind": "cat", "size": "huge"} is told
// the sizes of cats, and not those of dogs.
func (e *engine) strayTag(branches []*Schema, object, tag ref) []*Values {
	if tag == 0 {
		return nil
	}
	search := tagSearch{engine: e, object: object, tag: tag, accepted: map[ref]bool{}}
	// The first pass learns which members some branch accepts, and the second rules branches out by them.
	for range 2 {
		search.allowed, search.standing = nil, map[*Schema]bool{}
		search.visitUnion(branches)
		search.rulesOut = true
	}
	var distinct []*Values
	said := map[string]bool{}
	for _, values := range search.allowed {
		if e.isOneOf(values, tag) {
			return nil
		}
		if !said[values.Text] {
			said[values.Text] = true
			distinct = append(distinct, values)
		}
	}
	if len(distinct) < 2 {
		return nil
	}
	return distinct
}

type tagSearch struct {
	*engine
	object, tag ref

	accepted map[ref]bool // the members whose value some const or enum lists
	rulesOut bool
	standing map[*Schema]bool // what visit has returned
	allowed  []*Values
}

// visit gathers what a schema allows for the tag, and reports whether the schema still stands.
func (t *tagSearch) visit(s *Schema) bool {
	s = s.target()
	if stands, seen := t.standing[s]; seen {
		return stands
	}
	mark := len(t.allowed)
	stands := t.visitMembers(s)
	if l := s.Logic; l != nil {
		for _, part := range l.AllOf {
			stands = t.visit(part) && stands
		}
		stands = t.visitUnion(l.AnyOf) && stands
		stands = t.visitUnion(l.OneOf) && stands
	}
	if !stands {
		t.allowed = t.allowed[:mark]
	}
	t.standing[s] = stands
	return stands
}

func (t *tagSearch) visitUnion(branches []*Schema) bool {
	stands := branches == nil
	for _, branch := range branches {
		stands = t.visit(branch) || stands
	}
	return stands
}

func (t *tagSearch) visitMembers(s *Schema) bool {
	if s.Object == nil {
		return true
	}
	for _, key := range t.members(t.object) {
		p := s.Object.property(t.text(key))
		if p == nil {
			continue
		}
		values, member := p.listedValues(), key+1
		switch {
		case values == nil:
		case member == t.tag:
			t.allowed = append(t.allowed, values)
		case t.isOneOf(values, member):
			t.accepted[member] = true
		case t.rulesOut && t.accepted[member]:
			return false
		}
	}
	return true
}

// mostTags bounds the branches whose tags one message lists.
const mostTags = 100

// explainTag lists the tags, and suggests the nearest.
func (e *engine) explainTag(f *fault) (demand, got string) {
	var texts, names []string
	for _, values := range f.tags {
		texts = append(texts, values.Text)
		names = append(names, values.Strings...)
	}
	demand = "must be one of " + listFirst(texts, ", ", mostTags)
	got = e.show(f.value)
	if e.tokens[f.value].kind != String {
		return demand, got
	}
	slices.Sort(names)
	if !e.affordsSuggestion(e.text(f.value), len(names)) {
		return demand, got
	}
	if meant, ok := Nearest(e.text(f.value), names); ok {
		got += "; did you mean " + quote(meant) + "?"
	}
	return demand, got
}
