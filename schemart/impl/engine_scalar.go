package impl

// assertions checks the keywords that look at no other schema.
func (e *engine) assertions(s *Schema, v ref) bool {
	t := &e.tokens[v]
	switch {
	case s.Never:
		return e.broke(s, "false", v)
	case s.Type != 0 && s.Type&t.kind == 0,
		s.StrictInteger && t.flags&hasFraction != 0:
		// Whatever else is wrong with a value of another type follows from that.
		return e.broke(s, "type", v)
	}
	valid := true
	if s.Const != nil && !e.isOneOf(s.Const, v) {
		valid = e.broke(s, "const", v)
	}
	if s.Enum != nil && !e.isOneOf(s.Enum, v) {
		valid = e.broke(s, "enum", v)
	}
	if s.String != nil && t.kind == String {
		valid = e.stringRules(s, v) && valid
	}
	if s.Number != nil && t.kind&Number != 0 {
		valid = e.numberRules(s, v) && valid
	}
	return valid
}

func (e *engine) stringRules(s *Schema, v ref) bool {
	r, text, valid := s.String, e.text(v), true
	if !MinLength(text, r.MinLength) {
		valid = e.broke(s, "minLength", v)
	}
	if r.MaxLength.Set && !MaxLength(text, r.MaxLength.N) {
		valid = e.broke(s, "maxLength", v)
	}
	if r.Pattern != nil && !e.match(r.Pattern, text) {
		valid = e.broke(s, "pattern", v)
	}
	if r.Format != nil && !r.Format.Check(text) {
		valid = e.broke(s, "format", v)
	}
	return valid
}

func (e *engine) numberRules(s *Schema, v ref) bool {
	r, n, valid := s.Number, e.raw(v), true
	if r.Minimum != "" && compareLiterals(n, r.Minimum) < 0 {
		valid = e.broke(s, "minimum", v)
	}
	if r.ExclusiveMinimum != "" && compareLiterals(n, r.ExclusiveMinimum) <= 0 {
		valid = e.broke(s, "exclusiveMinimum", v)
	}
	if r.Maximum != "" && compareLiterals(n, r.Maximum) > 0 {
		valid = e.broke(s, "maximum", v)
	}
	if r.ExclusiveMaximum != "" && compareLiterals(n, r.ExclusiveMaximum) >= 0 {
		valid = e.broke(s, "exclusiveMaximum", v)
	}
	if r.MultipleOf != "" && !parseDecimal(n).isMultipleOf(parseDecimal(r.MultipleOf)) {
		valid = e.broke(s, "multipleOf", v)
	}
	return valid
}
