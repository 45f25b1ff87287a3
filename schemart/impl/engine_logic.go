package impl

func (e *engine) logic(s *Schema, v ref, evaluated marks) bool {
	l, valid := s.Logic, true
	for _, part := range l.AllOf {
		valid = e.evaluate(part, v, evaluated) && valid
		if !valid && !e.reporting {
			return false
		}
	}
	if l.AnyOf != nil && (valid || e.reporting) {
		valid = e.anyOf(s, v, evaluated) && valid
	}
	if l.OneOf != nil && (valid || e.reporting) {
		valid = e.oneOf(s, v, evaluated) && valid
	}
	if l.Not != nil && (valid || e.reporting) && e.test(l.Not, v, nil) {
		valid = e.broke(s, "not", v)
	}
	if l.If != nil && (valid || e.reporting) {
		branch := l.Else
		if e.test(l.If, v, evaluated) {
			branch = l.Then
		}
		valid = (branch == nil || e.evaluate(branch, v, evaluated)) && valid
	}
	return valid
}

func (e *engine) anyOf(s *Schema, v ref, evaluated marks) bool {
	valid := false
	for _, branch := range s.Logic.AnyOf {
		// Every branch that matches marks what it evaluates, so one match is enough only without marks.
		if e.test(branch, v, evaluated) {
			valid = true
		}
		if valid && evaluated == nil {
			break
		}
	}
	return valid || e.noBranch(s, "anyOf", s.Logic.AnyOf, v, evaluated)
}

func (e *engine) oneOf(s *Schema, v ref, evaluated marks) bool {
	first := -1
	for i, branch := range s.Logic.OneOf {
		if e.test(branch, v, evaluated) {
			if first >= 0 {
				return e.fail(fault{schema: s, keyword: "oneOf", value: v, count: i, other: first})
			}
			first = i
		}
	}
	return first >= 0 || e.noBranch(s, "oneOf", s.Logic.OneOf, v, evaluated)
}
