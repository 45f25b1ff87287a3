package impl

import (
	"cmp"
	"slices"
)

// pruning tells what a newer writer may have added from what is wrong, and writes the document without the former.
type pruning struct {
	*engine
	parents []ref // of each token
	// omitted has the items and the members' values that are left out.
	omitted map[ref]bool
	// kept has the values that stay though their schemas refuse them.
	kept   map[ref][]*Schema
	result *tolerance
}

func newPruning(e *engine) *pruning {
	p := &pruning{
		engine: e, parents: make([]ref, len(e.tokens)), omitted: map[ref]bool{}, kept: map[ref][]*Schema{},
		result: &tolerance{pardons: map[int][]*Schema{}, hollow: map[int]bool{}, keeping: map[int]bool{}},
	}
	for v, t := range e.tokens {
		for child := ref(v) + 1; child < t.next; child = e.tokens[child].next {
			p.parents[child] = ref(v)
		}
	}
	return p
}

// sort takes note of the faults that a newer writer explains, and tells them from the rest.
func (p *pruning) sort(faults []fault) (news, wrong []fault) {
	variants := map[ref]int{} // the fault of each
	for i := range faults {
		if p.isNewVariant(&faults[i]) {
			variants[p.parents[faults[i].value]] = i
		}
	}
	tags := map[ref][]ref{} // of the variants in each parent
	for i, f := range faults {
		holder := p.parents[f.value]
		own, isInVariant := variants[holder]
		// What all variants share still holds for a new one, but its tag and its own members are no further news.
		isOfVariant := isInVariant && (f.value == faults[own].value || p.isNewVariant(&f) || isAboutName(&f))
		switch {
		case isOfVariant && own != i:
			continue
		case isOfVariant:
			tags[p.parents[holder]] = append(tags[p.parents[holder]], f.value)
		case p.isNewMember(&f):
			p.omitted[f.value+1] = true
		case p.isNewValue(&f):
			p.keepValue(&f)
		default:
			wrong = append(wrong, f)
			continue
		}
		news = append(news, f)
	}
	for parent, all := range tags {
		p.passOver(parent, all)
	}
	return news, wrong
}

func (p *pruning) isNewVariant(f *fault) bool { return p.isLikeOneOf(f.tags, f.value) }

// isAboutName tells the fault of a member that a closed object lacks.
func isAboutName(f *fault) bool {
	return f.keyword == "additionalProperties" || f.keyword == "unevaluatedProperties"
}

func (p *pruning) isNewMember(f *fault) bool {
	if f.keyword == "unevaluatedProperties" {
		_, isDeclared := slices.BinarySearch(vocabularyOf(f.schema, true).names, p.text(f.value))
		return !isDeclared
	}
	return f.keyword == "additionalProperties" || (f.keyword == "propertyNames" && f.causes[0].keyword == "enum")
}

// isNewValue is for a value that an enum lacks, or a union of constants.
func (p *pruning) isNewValue(f *fault) bool {
	if f.keyword == "enum" {
		// The Go field for an enum of one value takes its zero to mean that value.
		isZero := p.raw(f.value) == `""` || (p.tokens[f.value].kind == Integer && compareLiterals(p.raw(f.value), "0") == 0)
		passesForListed := isZero && len(f.schema.Enum.Strings)+len(f.schema.Enum.Others) == 1
		return !passesForListed && p.isLikeOneOf([]*Values{f.schema.Enum}, f.value)
	}
	var listed []*Values
	for _, cause := range f.causes {
		if cause.value != f.value || (cause.keyword != "const" && cause.keyword != "enum") {
			return false
		}
		listed = append(listed, cmp.Or(cause.schema.Const, cause.schema.Enum))
	}
	return f.keyword != "propertyNames" && p.isLikeOneOf(listed, f.value)
}

// isLikeOneOf reports whether a value is a string or a number, as some of those listed are.
func (p *pruning) isLikeOneOf(listed []*Values, v ref) bool {
	kind := p.tokens[v].kind
	isAlike := func(other string) bool { return kindAt(other[0]) == Number && (kind == Integer || !IsWhole(other)) }
	return slices.ContainsFunc(listed, func(set *Values) bool {
		return (kind == String && len(set.Strings) > 0) || (kind&Number != 0 && slices.ContainsFunc(set.Others, isAlike))
	})
}

func (p *pruning) keepValue(f *fault) {
	p.kept[f.value] = append(p.kept[f.value], f.schema)
	// Where a union of enums has a field for each, the first that takes its kind gets the value.
	if f.causes != nil {
		p.kept[f.value] = append(p.kept[f.value], f.causes[0].schema)
	}
}

// passOver leaves out the variants that have some tags. One that its parent needs keeps its tag, and the
// members that all variants share.
func (p *pruning) passOver(parent ref, tags []ref) {
	left := int(p.tokens[parent].size) - len(tags)
	positions := map[ref]int{}
	if p.tokens[parent].kind == Array {
		for n, item := range p.items(parent) {
			positions[item] = n
		}
	}
	for _, tag := range tags {
		variant := p.parents[tag]
		needs := func(s *Schema) bool {
			if p.tokens[parent].kind == Object {
				return s.Object != nil && (slices.Contains(s.Object.Required, p.text(variant-1)) || left < s.Object.MinProperties)
			}
			return s.Array != nil && (positions[variant] < len(s.Array.Prefix) || left < s.Array.MinItems)
		}
		if variant != 0 && !slices.ContainsFunc(p.tolerance.applied[parent], needs) {
			p.omitted[variant] = true
			continue
		}
		p.kept[variant] = p.tolerance.applied[variant]
		for _, key := range p.members(variant) {
			name := p.text(key)
			shares := func(s *Schema) bool {
				return s.Object != nil && (s.Object.property(name) != nil || slices.Contains(s.Object.Required, name))
			}
			if key+1 != tag && !slices.ContainsFunc(p.kept[variant], shares) {
				p.omitted[key+1] = true
			}
		}
	}
}

// appendValue writes a value without what is omitted, and notes where what is kept comes to stand.
func (p *pruning) appendValue(dst []byte, v ref) []byte {
	start, kind := len(dst), p.tokens[v].kind
	if p.kept[v] != nil {
		p.result.pardons[start] = p.kept[v]
		p.result.hollow[start] = kind == Object
	}
	switch kind {
	case Array:
		dst = append(dst, '[')
		for _, item := range p.items(v) {
			if !p.omitted[item] {
				dst = p.appendValue(separate(dst, '['), item)
			}
		}
		return append(dst, ']')
	case Object:
		dst = append(dst, '{')
		for _, key := range p.members(v) {
			if p.kept[key+1] != nil && p.tokens[key+1].kind != Object {
				p.result.keeping[start] = true
			}
			if !p.omitted[key+1] {
				dst = append(separate(dst, '{'), p.raw(key)...)
				dst = p.appendValue(append(dst, ':'), key+1)
			}
		}
		return append(dst, '}')
	}
	return append(dst, p.raw(v)...)
}
