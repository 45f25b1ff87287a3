package impl

import "slices"

// fillBranches applies those branches of a schema that hold for a value as it now is.
func (f *filler) fillBranches(v *draft, s *Schema, depth int) {
	if l := s.Logic; l != nil {
		f.fillUnion(v, l.AnyOf, false, depth)
		f.fillUnion(v, l.OneOf, true, depth)
		f.fillConditional(v, l, depth)
	}
	if s.Object == nil || v.kind != Object {
		return
	}
	for _, d := range s.Object.Dependencies {
		isTrigger := func(child *draft) bool { return child.name == d.Name }
		if d.Schema != nil && slices.ContainsFunc(v.children, isTrigger) {
			f.fill(v, []*Schema{d.Schema}, depth)
		}
	}
}

func (f *filler) fillConditional(v *draft, l *Logic, depth int) {
	if l.If == nil {
		return
	}
	branch := l.Else
	if f.accepts(l.If, v) {
		branch = l.Then
	}
	if branch != nil {
		f.fill(v, []*Schema{branch}, depth)
	}
}

// fillUnion applies the branch that accepts a value. Of several in an anyOf, that is the one that fits best. Several
// in a oneOf are a fault, which a default must not hide.
func (f *filler) fillUnion(v *draft, branches []*Schema, isExclusive bool, depth int) {
	if branches == nil || !f.read(v) {
		return
	}
	accepting := slices.DeleteFunc(slices.Clone(branches), func(branch *Schema) bool { return !f.test(branch) })
	switch {
	case len(accepting) == 0:
		f.tryBranches(v, branches, depth)
	case len(accepting) == 1:
		f.fill(v, accepting, depth)
	case !isExclusive:
		_, tied := f.engine.bestFit(accepting, 0, map[*Schema]fit{})
		f.fill(v, tied[:min(1, len(tied))], depth)
	}
}

// tryBranches serves the value that was read last, which no branch accepts. It may only lack required members that have
// defaults, so each branch fills in a copy. If just one then accepts its copy, that is the branch. Otherwise it is
// the one that a report would be about, so that the report does not ask for those members.
func (f *filler) tryBranches(v *draft, branches []*Schema, depth int) {
	best, tied := f.engine.bestFit(branches, 0, map[*Schema]fit{})
	hasItsTag := len(tied) == 1 && best.tags > 0
	if hasItsTag {
		f.fill(v, tied, depth)
		return
	}
	var accepted, likeliest []*draft
	for _, branch := range branches {
		if f.err != nil {
			return
		}
		trial := f.copy(v, nil)
		f.fill(trial, []*Schema{branch}, depth)
		if f.accepts(branch, trial) {
			accepted = append(accepted, trial)
		}
		if slices.Contains(tied, branch) {
			likeliest = append(likeliest, trial)
		}
	}
	switch {
	case len(accepted) == 1:
		*v = *accepted[0]
	case len(likeliest) == 1:
		*v = *likeliest[0]
	}
}
