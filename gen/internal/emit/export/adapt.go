package export

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// checkRecursion returns an error for a cycle that the target cannot take. If the target takes cycles
// through optional members, each required member on a cycle is first made optional.
func (s *shaper) checkRecursion(root *form) error {
	children, advice := (*form).children, "limit its depth, or export for another target"
	switch s.recursion {
	case anyRecursion:
		return nil
	case optionalRecursion:
		s.relaxCycles(root)
		advice = "let it recur through a property"
		children = func(f *form) (forms []*form) {
			for _, v := range f.variants {
				forms = append(forms, v.unlisted()...)
			}
			return forms
		}
	}
	open, done := map[*form]bool{}, map[*form]bool{}
	var visit func(*form) error
	visit = func(f *form) error {
		if done[f] {
			return nil
		}
		if open[f] {
			return source.Errorf(f.origin.Pos, "this schema is recursive, which %s cannot express; %s", s.Title, advice)
		}
		open[f] = true
		for _, child := range children(f) {
			if err := visit(child); err != nil {
				return err
			}
		}
		done[f] = true
		return nil
	}
	for _, f := range reachable(root) {
		if err := visit(f); err != nil {
			return err
		}
	}
	return nil
}

func (s *shaper) relaxCycles(root *form) {
	for _, f := range reachable(root) {
		for _, v := range f.variants {
			for _, m := range v.members {
				if m.absent == "" && slices.Contains(reachable(m.form), f) {
					m.absent = reply.Omitted
					m.remark = prose(m.remark, "Required.")
					s.warnings = append(s.warnings, rule{node: f.origin, keyword: "required"}.moved(s.Target))
				}
			}
		}
	}
}

// spellAbsence settles how each optional member is left out. Targets ration optional members and
// unions, so the plainest way goes to those nearest to the root.
func (s *shaper) spellAbsence(root *form) {
	forms, copies := reachable(root), map[*form]int{}
	optional, unions := s.optional, unlimited
	if s.limits.unions > 0 {
		copies, unions = countCopies(root), s.limits.unions
		for _, f := range forms {
			if len(f.variants) > 1 {
				unions -= copies[f]
			}
		}
	}
	for _, f := range forms {
		cost := max(1, copies[f])
		for _, v := range f.variants {
			for _, m := range v.members {
				switch {
				case m.absent == "":
				case cost <= optional:
					optional -= cost
				case cost <= unions:
					unions -= cost
					m.absent = reply.Null
					if slices.ContainsFunc(m.variants, func(v *variant) bool { return v.typ == "null" }) {
						m.use = formOf(m.origin, boxed("value", m.use))
						m.remark = `Null leaves this member out. To give it, even as null, write {"value": ...}.`
					}
				default:
					m.absent = reply.Empty
				}
			}
		}
	}
}

// countCopies returns how often each form would occur with every reference written out. The forms
// have no cycle.
func countCopies(root *form) map[*form]int {
	waiting, copies := map[*form]int{}, map[*form]int{root: 1}
	for _, f := range reachable(root) {
		for _, child := range f.children() {
			waiting[child]++
		}
	}
	for ready := []*form{root}; len(ready) > 0; ready = ready[1:] {
		for _, child := range ready[0].children() {
			copies[child] = min(copies[child]+copies[ready[0]], 1<<16)
			waiting[child]--
			if waiting[child] == 0 {
				ready = append(ready, child)
			}
		}
	}
	return copies
}

// tellApart boxes each variant that could be taken for an earlier one when a reply is read. If a string
// and an object written as JSON text are both allowed, the second becomes {"option_2": "..."}.
func (s *shaper) tellApart(root *form) {
	changed := changedForms(s.Target, root)
	changes := func(v *variant) bool {
		return v.isRespelled() || slices.ContainsFunc(v.children(), func(f *form) bool { return changed[f] })
	}
	confusable := func(a, b *variant) bool {
		return a.typ == b.typ && (changes(a) || changes(b)) && (!a.text || !b.text) && !differ(a, b)
	}
	for _, f := range reachable(root) {
		for i, v := range f.variants {
			if !slices.ContainsFunc(f.variants[:i], func(earlier *variant) bool { return confusable(earlier, v) }) {
				continue
			}
			name := "option_" + strconv.Itoa(i+1)
			for slices.ContainsFunc(f.variants, func(other *variant) bool { return other.member(name) != nil }) {
				name += "_"
			}
			f.variants[i] = boxed(name, formOf(f.origin, v))
		}
	}
}

// isRespelled reports whether v itself is written otherwise than in a document.
func (v *variant) isRespelled() bool {
	return v.text || v.box || v.entries != nil || slices.ContainsFunc(v.members, (*member).isRespelled)
}

// isRespelled reports whether m's name or its absence is written otherwise than in a document.
func (m *member) isRespelled() bool {
	return m.original != nil || m.absent == reply.Null || m.absent == reply.Empty
}

// changedForms returns the forms in which a reply has to be changed to give a document.
func changedForms(t *Target, root *form) map[*form]bool {
	changesItself := func(f *form) bool {
		return slices.ContainsFunc(f.variants, (*variant).isRespelled) || f.originals != nil || foldedWords(t, f) != nil
	}
	return digraph.LeadingTo([]*form{root}, (*form).children, changesItself)
}

// foldedWords returns the strings whose letter case is to be restored. Beside a free string there
// are none, since any spelling may then be meant.
func foldedWords(t *Target, f *form) []string {
	if !t.foldsCase {
		return nil
	}
	return f.stringVariants().words()
}

// differ reports whether no object fits both a and b: one needs a member that the other lacks, or
// they need one with different strings.
func differ(a, b *variant) bool {
	needsMore := func(a, b *variant) bool {
		return slices.ContainsFunc(a.members, func(m *member) bool {
			other := b.member(m.name)
			if m.absent == reply.Omitted || other == nil {
				return m.absent != reply.Omitted && !b.open && b.rest == nil
			}
			ours, theirs := m.tags(), other.tags()
			return ours != nil && theirs != nil && !slices.ContainsFunc(ours, func(tag string) bool { return slices.Contains(theirs, tag) })
		})
	}
	return a.typ == "object" && b.typ == "object" && (needsMore(a, b) || needsMore(b, a))
}

// tags returns, in lower case, the strings of which a required member must be one.
func (m *member) tags() (tags []string) {
	if m.absent == "" {
		for _, word := range m.words() {
			tags = append(tags, strings.ToLower(word))
		}
	}
	return tags
}
