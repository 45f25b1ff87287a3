package impl

// marks is the set of a container's members or items that have been evaluated, by position. It
// is nil where no unevaluated keyword asks.
type marks []uint64

func newMarks(size int) marks { return make(marks, size/64+1) }

func (m marks) set(n int) {
	if m != nil {
		m[n/64] |= 1 << (n % 64)
	}
}

func (m marks) has(n int) bool { return m[n/64]&(1<<(n%64)) != 0 }

func (m marks) add(other marks) {
	for i := range m {
		m[i] |= other[i]
	}
}

// unevaluated returns the unevaluated keyword that applies to a kind of value, if s has it.
func (s *Schema) unevaluated(kind Kinds) *Schema {
	switch {
	case kind == Object && s.Object != nil:
		return s.Object.Unevaluated
	case kind == Array && s.Array != nil:
		return s.Array.Unevaluated
	default:
		return nil
	}
}

// unevaluated applies rest to all that is not marked, and marks it.
func (e *engine) unevaluated(s, rest *Schema, v ref, evaluated marks) bool {
	valid := true
	if e.tokens[v].kind == Array {
		for n, item := range e.items(v) {
			if !evaluated.has(n) && (valid || e.reporting) {
				valid = e.apply(s, "unevaluatedItems", rest, item) && valid
				evaluated.set(n)
			}
		}
		return valid
	}
	for n, key := range e.members(v) {
		isDecided := !valid && !e.reporting
		switch {
		case evaluated.has(n) || isDecided:
		case rest.Never:
			valid = e.fail(fault{schema: s, keyword: "unevaluatedProperties", value: key, owner: v})
		default:
			valid = e.evaluate(rest, key+1, nil) && valid
		}
		evaluated.set(n)
	}
	return valid
}
