package repair

import (
	"slices"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// verdict says how well a value fits its schema. The worse of two is the greater.
type verdict uint8

const (
	fits      verdict = iota
	ambiguous         // it would fit in several ways
	fails
)

// mended is a value that fits, or else is mended as far as it can be.
type mended struct {
	draft   *Draft
	verdict verdict
}

// then returns the result of a further step.
func (m mended) then(next mended) mended { return mended{next.draft, max(m.verdict, next.verdict)} }

type question struct {
	draft  *Draft
	schema *impl.Schema
}

// mender mends one document.
type mender struct {
	judge impl.Judge
	known map[question]mended
	depth int
	// budget is the bytes that may still be judged.
	budget int64
	err    error
}

// Mend converts the values that a schema refuses, wherever exactly one reading fits. It fails only at a limit.
func Mend(d *Draft, s *impl.Schema) (*Draft, error) {
	m := mender{known: map[question]mended{}, budget: 512*int64(len(d.JSON())) + 1<<16}
	return m.mend(d, s).draft, m.err
}

// mend returns a valid value as it is, and otherwise the one reading of it that is valid.
func (m *mender) mend(d *Draft, s *impl.Schema) mended {
	q := question{d, s}
	if result, ok := m.known[q]; ok {
		return result
	}
	if m.accepts(s, d) {
		return mended{d, fits}
	}
	if m.depth == 2*MaxDepth {
		m.err = &schemart.LimitError{Limit: "nesting depth", Max: MaxDepth}
	}
	// A list of itself asks about the same value again, and gets no for an answer.
	m.known[q] = mended{d, fails}
	if m.err == nil {
		m.depth++
		m.known[q] = m.reread(d, s)
		m.depth--
	}
	return m.known[q]
}

func (m *mender) accepts(s *impl.Schema, d *Draft) bool {
	m.budget -= int64(len(d.JSON()))
	if m.budget < 0 {
		m.err = &schemart.LimitError{Limit: "repair steps"}
	}
	return m.err == nil && m.judge.Accepts(s, d.JSON())
}

func (m *mender) reread(d *Draft, s *impl.Schema) mended {
	asked := demandsOf(s)
	var readings []mended
	if asked.admits(d) {
		readings = append(readings, m.within(d, s))
	}
	for _, converted := range conversions(d, asked) {
		readings = append(readings, m.within(converted, s))
	}
	// Where nothing fits, a report on what is left wrong is the most useful.
	nearest := d
	if i := slices.IndexFunc(readings, func(r mended) bool { return r.draft.isContainer() }); i >= 0 {
		nearest = readings[i].draft
	}
	if mayBeItem(d, asked) {
		list := m.within(listOf(d), s)
		// Where one or many are allowed, "5" is 5 rather than [5].
		isAlone := func(r mended) bool { return r.verdict == fits && r.draft.JSON() == list.draft.entries[0].value.JSON() }
		if !slices.ContainsFunc(readings, isAlone) {
			readings = append(readings, list)
		}
	}
	result := onlyReading(readings, d)
	if result.verdict == fails {
		result.draft = nearest
	}
	return result
}

// onlyReading returns the reading that fits, if all that may fit are the same. Otherwise the value stays as it was.
func onlyReading(readings []mended, was *Draft) mended {
	readings = slices.DeleteFunc(readings, func(r mended) bool { return r.verdict == fails })
	if len(readings) == 0 {
		return mended{was, fails}
	}
	differs := func(r mended) bool { return r.verdict != fits || r.draft.JSON() != readings[0].draft.JSON() }
	if slices.ContainsFunc(readings, differs) {
		return mended{was, ambiguous}
	}
	return readings[0]
}

// within mends the members or the items of a value, which itself stays of its kind.
func (m *mender) within(d *Draft, s *impl.Schema) mended {
	asked := demandsOf(s)
	if !asked.admits(d) || m.err != nil {
		return mended{d, fails}
	}
	result := mended{d, fits}
	if d.isContainer() {
		result = m.entries(d, asked)
		for _, part := range asked.all {
			result = m.branches(result, part)
		}
	}
	if result.verdict == fits && !m.accepts(s, result.draft) {
		result.verdict = fails
	}
	return result
}

// branches goes on with the schemas that hold only for some values.
func (m *mender) branches(result mended, s *impl.Schema) mended {
	l := logicOf(s)
	for _, union := range [][]*impl.Schema{l.AnyOf, l.OneOf} {
		if union != nil {
			result = result.then(m.union(result.draft, union))
		}
	}
	chosen := l.Else
	if l.If != nil && m.accepts(l.If, result.draft) {
		chosen = l.Then
	}
	if l.If != nil && chosen != nil {
		result = result.then(m.within(result.draft, chosen))
	}
	for _, d := range objectOf(s).Dependencies {
		isTrigger := func(e entry) bool { return e.name != nil && e.name.text == d.Name }
		if d.Schema != nil && slices.ContainsFunc(result.draft.entries, isTrigger) {
			result = result.then(m.within(result.draft, d.Schema))
		}
	}
	return result
}

func (m *mender) union(d *Draft, branches []*impl.Schema) mended {
	// The branches share one index of the text, so the budget is charged once for all.
	if m.accepts(&impl.Schema{Logic: &impl.Logic{AnyOf: branches}}, d) {
		return mended{d, fits}
	}
	readings := make([]mended, len(branches))
	for i, branch := range branches {
		readings[i] = m.within(d, branch)
	}
	return onlyReading(readings, d)
}

func (m *mender) entries(d *Draft, asked *demands) mended {
	named := d.entries
	if d.kind == impl.Object {
		named = renamed(d, func(e entry) []string { return m.namesFor(e, asked) })
	}
	result, worst := d.holding(make([]entry, 0, len(named))), fits
	result.dropped = slices.Clip(d.dropped)
	for position, e := range named {
		child := mended{e.value, fits}
		for _, s := range asked.forEntry(position, e) {
			child = child.then(m.mend(child.draft, s))
		}
		if child.verdict == fails && e.value.kind == impl.Null && e.name != nil && asked.isOptional(e.name.text) {
			result.dropped = append(result.dropped, e.name.text)
			continue
		}
		worst = max(worst, child.verdict)
		result.entries = append(result.entries, entry{e.name, child.draft})
	}
	if slices.Equal(result.entries, d.entries) {
		result = d // which keeps what is known of it
	}
	return mended{result, worst}
}

// namesFor returns the names that a member may have been meant to have. One that does no harm as it is keeps its own.
func (m *mender) namesFor(e entry, asked *demands) []string {
	key := e.name.text
	names := asked.names.of(key)
	declares := func(s *impl.Schema) bool { return declarations(s, key) != nil }
	if names == nil || slices.ContainsFunc(asked.possible, declares) {
		return nil
	}
	refusesValue := func(s *impl.Schema) bool { return s.Never || !m.accepts(s, e.value) }
	refusesName := func(s *impl.Schema) bool { return objectOf(s).Names != nil && !m.accepts(s.Object.Names, e.name) }
	isRequired := func(name string) bool { return asked.required[name] }
	isRefused := slices.ContainsFunc(asked.forMember(key), refusesValue) || slices.ContainsFunc(asked.all, refusesName)
	if !isRefused && !slices.ContainsFunc(names, isRequired) {
		return nil
	}
	return names
}

// renamed gives each member the one name that it may have been meant to have, unless another has or wants that name too.
func renamed(object *Draft, namesFor func(entry) []string) []entry {
	wishes, claims := make([][]string, len(object.entries)), map[string]int{}
	for i, e := range object.entries {
		wishes[i] = namesFor(e)
		claims[e.name.text]++
		for _, name := range wishes[i] {
			claims[name]++
		}
	}
	entries := slices.Clone(object.entries)
	for i, names := range wishes {
		if len(names) == 1 && claims[names[0]] == 1 {
			entries[i].name = stringOf(names[0], entries[i].name.fixes.with("key"))
		}
	}
	return entries
}
