package impl

import "cmp"

// noBranch reports a union that no branch accepts. Where the value shows which branch its author
// meant, the report is that branch's; otherwise it is one violation of the union.
func (e *engine) noBranch(s *Schema, keyword string, branches []*Schema, v ref, evaluated marks) bool {
	f := fault{schema: s, keyword: keyword, value: v}
	if !e.reporting {
		return e.fail(f)
	}
	best, tied := e.bestFit(branches, v, make(map[*Schema]fit))
	tag := cmp.Or(best.wrongTag, best.unlisted)
	tags := e.strayTag(branches, v, tag)
	kind := e.tokens[v].kind
	switch {
	case len(tied) == 0: // no branch takes this kind of value
		f.kinds = best.kinds
	case tags != nil: // no branch has this tag
		f.value, f.tags = tag, tags
	case len(tied) == 1 || kind == Array || best.declared > 0: // the first of the best will do
		return e.evaluate(tied[0], v, evaluated)
	default: // nothing shows what was meant, so give each branch's first fault
		for _, branch := range tied {
			e.test(branch, v, nil)
			f.causes = append(f.causes, e.last)
		}
	}
	return e.fail(f)
}

// fit is how well a schema suits a value at a glance, which goes no deeper than its members.
type fit struct {
	kinds    Kinds // that the schema admits
	tags     int   // constant members that match, less those that do not
	declared int   // members that the schema lists, less wrong tags; for an array, 1 if its first item's kind suits
	missing  int   // required members that are absent
	wrongTag ref   // the first constant member that does not match
	unlisted ref   // the first member that its enum of several values does not list
}

// compare is positive if f is the better fit. Tags count first, then declared members, then missing ones.
func (f fit) compare(other fit) int {
	if c := cmp.Or(cmp.Compare(f.tags, other.tags), cmp.Compare(f.declared, other.declared)); c != 0 {
		return c
	}
	if f.declared == 0 {
		return 0 // a value that has no member of either branch is no nearer to the one that requires fewer
	}
	return cmp.Compare(other.missing, f.missing)
}

// and adds the fit of a schema that must hold too.
func (f *fit) and(other fit) {
	const most = 1 << 20 // shared parts count again and again
	f.kinds &= other.kinds
	f.tags = max(-most, min(most, f.tags+other.tags))
	f.declared = min(most, f.declared+other.declared)
	f.missing = min(most, f.missing+other.missing)
	f.wrongTag = cmp.Or(f.wrongTag, other.wrongTag)
	f.unlisted = cmp.Or(f.unlisted, other.unlisted)
}

// bestFit returns the branches that fit a value best, among those that admit its kind. best is their fit,
// except that best.kinds has the kinds of every branch.
func (e *engine) bestFit(branches []*Schema, v ref, known map[*Schema]fit) (best fit, tied []*Schema) {
	var kinds Kinds
	for _, branch := range branches {
		f := e.fit(branch, v, known)
		kinds |= f.kinds
		kind := e.tokens[v].kind
		bothNumbers := kind&Number != 0 && f.kinds&Number != 0 // 1.5 is meant for a branch of integers too
		if f.kinds&kind == 0 && !bothNumbers {
			continue
		}
		switch c := f.compare(best); {
		case tied == nil || c > 0:
			best, tied = f, []*Schema{branch}
		case c == 0:
			tied = append(tied, branch)
		}
	}
	best.kinds = kinds
	return best, tied
}

func (e *engine) fit(schema *Schema, v ref, known map[*Schema]fit) fit {
	if f, ok := known[schema]; ok {
		return f
	}
	s := schema.target()
	f := fit{kinds: s.ownKinds()}
	switch t := e.tokens[v]; {
	case t.kind == Object && s.Object != nil:
		e.fitMembers(&f, s.Object, v)
	case t.kind == Array && s.Array != nil && t.size > 0:
		first := s.Array.Items
		if len(s.Array.Prefix) > 0 {
			first = s.Array.Prefix[0]
		}
		if first != nil && first.referent().ownKinds()&e.tokens[v+1].kind != 0 {
			f.declared = 1
		}
	}
	if l := s.Logic; l != nil {
		for _, part := range l.AllOf {
			f.and(e.fit(part, v, known))
		}
		for _, branches := range [...][]*Schema{l.AnyOf, l.OneOf} {
			if branches != nil {
				best, _ := e.bestFit(branches, v, known)
				f.and(best)
			}
		}
	}
	known[schema] = f
	return f
}

func (e *engine) fitMembers(f *fit, r *ObjectRules, object ref) {
	for _, name := range r.Required {
		if e.member(object, name) == 0 {
			f.missing++
		}
	}
	for _, key := range e.members(object) {
		p := r.property(e.text(key))
		if p == nil || p.Never {
			continue
		}
		f.declared++
		values := p.listedValues()
		if values == nil {
			continue
		}
		isConstant := len(values.Strings)+len(values.Others) == 1
		matches := e.isOneOf(values, key+1)
		switch {
		case isConstant && matches:
			f.tags++
		case isConstant:
			f.declared--
			f.tags--
			f.wrongTag = cmp.Or(f.wrongTag, key+1)
		case !matches:
			f.unlisted = cmp.Or(f.unlisted, key+1)
		}
	}
}

// listedValues returns the const or the enum of a schema, or nil.
func (s *Schema) listedValues() *Values {
	s = s.referent()
	return cmp.Or(s.Const, s.Enum)
}

// referent skips wrappers such as {"description": "...", "allOf": [X]}, and returns X.
func (s *Schema) referent() *Schema {
	for {
		s = s.target()
		limitsValues := s.Type != 0 || s.Const != nil || s.Enum != nil
		includesOne := s.Logic != nil && len(s.Logic.AllOf) == 1
		if limitsValues || !includesOne {
			return s
		}
		s = s.Logic.AllOf[0]
	}
}

// ownKinds is what type, const and enum admit.
func (s *Schema) ownKinds() Kinds {
	if s.Never {
		return 0
	}
	return cmp.Or(s.Type, AnyKind) & s.Const.kinds() & s.Enum.kinds()
}

func (set *Values) kinds() Kinds {
	if set == nil {
		return AnyKind
	}
	var kinds Kinds
	if len(set.Strings) > 0 {
		kinds = String
	}
	for _, other := range set.Others {
		kinds |= kindAt(other[0])
	}
	return kinds
}

// kindAt returns the kind of the value that starts with a byte, taking all numbers as one.
func kindAt(c byte) Kinds {
	switch {
	case c == '"':
		return String
	case c == '{':
		return Object
	case c == '[':
		return Array
	case c == 't' || c == 'f':
		return Boolean
	case c == 'n':
		return Null
	case c == '-' || isDigit(c):
		return Number
	default:
		return 0
	}
}
