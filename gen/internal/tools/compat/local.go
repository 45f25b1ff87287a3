package compat

// localFacts is what a term says of an object, filed by the member that each fact concerns. A question
// about one member can then often be settled without the facts about thousands of others.
type localFacts struct {
	byMember map[string][]*term
	// general holds the facts about the kind, and about all the members that a pattern takes.
	general []*term
}

// localFactsOf takes a term apart as far as it is a conjunction. It drops the parts that concern several
// members, so the term implies the facts and not the reverse.
func (s *solver) localFactsOf(known *term) *localFacts {
	facts := &localFacts{byMember: map[string][]*term{}}
	seen := map[*term]bool{}
	var visit func(t *term)
	visit = func(t *term) {
		if seen[t] {
			return
		}
		seen[t] = true
		switch name, isLocal := soleMember(t); {
		case t.op == opSchema:
			visit(s.unfold(t))
		case t.op == opAnd:
			for _, part := range t.args {
				visit(part)
			}
		case isLocal:
			facts.byMember[name] = append(facts.byMember[name], t)
		case t.op == opKind || (t.op == opNot && t.sub.op == opSome):
			facts.general = append(facts.general, t)
		}
	}
	visit(known)
	return facts
}

// soleMember returns the name in a term that says of one member that it is there, or what it is.
func soleMember(t *term) (name string, ok bool) {
	switch {
	case t.op == opMember:
		return t.name, true
	case t.op == opNot:
		return soleMember(t.sub)
	case t.op == opAnd && len(t.args) == 2 && t.args[0].op == opKind:
		return soleMember(t.args[1])
	case t.op == opAnd && len(t.args) == 2 && t.args[1].op == opKind:
		return soleMember(t.args[0])
	}
	return "", false
}

// ruleOut reports whether the facts about a clause's member alone prove that its fault cannot occur.
func (s *solver) ruleOut(facts *localFacts, c clause) bool {
	if c.name == "" {
		return false
	}
	return s.ask(s.and(facts.byMember[c.name]...), s.and(facts.general...), c.fault).empty
}
