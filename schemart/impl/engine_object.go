package impl

func (e *engine) object(s *Schema, v ref, evaluated marks) bool {
	r, size, valid := s.Object, int(e.tokens[v].size), true
	if size < r.MinProperties {
		valid = e.broke(s, "minProperties", v)
	}
	if r.MaxProperties.Set && size > r.MaxProperties.N {
		valid = e.broke(s, "maxProperties", v)
	}
	for _, name := range r.Required {
		if e.member(v, name) == 0 {
			valid = e.fail(fault{schema: s, keyword: "required", value: v, name: name})
			if !e.reporting {
				return false
			}
		}
	}
	if r.Properties != nil || r.Patterns != nil || r.Additional != nil || r.Names != nil {
		for n, key := range e.members(v) {
			if !valid && !e.reporting {
				return false
			}
			ok, applied := e.objectMember(s, v, key)
			valid = valid && ok
			if applied {
				evaluated.set(n)
			}
		}
	}
	for i := range r.Dependencies {
		if d := &r.Dependencies[i]; (valid || e.reporting) && e.member(v, d.Name) != 0 {
			valid = e.dependency(s, d, v, evaluated) && valid
		}
	}
	return valid
}

// objectMember also reports whether any schema applied to the member's value.
func (e *engine) objectMember(s *Schema, object, key ref) (valid, applied bool) {
	r, name := s.Object, e.text(key)
	valid = true
	if r.Names != nil && !e.test(r.Names, key, nil) {
		valid = e.fail(fault{schema: s, keyword: "propertyNames", value: key, causes: []fault{e.last}})
	}
	if p := r.property(name); p != nil {
		valid, applied = e.apply(s, "properties", p, key+1) && valid, true
	}
	for _, p := range r.Patterns {
		if e.match(p.Pattern, name) {
			valid, applied = e.apply(s, "patternProperties", p.Schema, key+1) && valid, true
		}
	}
	switch {
	case applied || r.Additional == nil:
		return valid, applied
	case r.Additional.Never:
		return e.fail(fault{schema: s, keyword: "additionalProperties", value: key, owner: object}), true
	default:
		return e.evaluate(r.Additional, key+1, nil) && valid, true
	}
}

func (r *ObjectRules) property(name string) *Schema {
	// Bisection leaves a few to compare for equality, which is far cheaper than for order.
	properties := r.Properties
	for len(properties) > 12 {
		if middle := len(properties) / 2; name < properties[middle].Name {
			properties = properties[:middle]
		} else {
			properties = properties[middle:]
		}
	}
	for i := range properties {
		if properties[i].Name == name {
			return properties[i].Schema
		}
	}
	return nil
}

func (e *engine) dependency(s *Schema, d *Dependency, v ref, evaluated marks) bool {
	valid := true
	for _, name := range d.Required {
		if e.member(v, name) == 0 {
			valid = e.fail(fault{schema: s, keyword: d.Keyword, value: v, name: name, trigger: d.Name})
		}
	}
	switch {
	case d.Schema == nil:
		return valid
	case d.Schema.Never:
		return e.apply(s, d.Keyword, d.Schema, e.member(v, d.Name))
	default:
		return e.evaluate(d.Schema, v, evaluated) && valid
	}
}
