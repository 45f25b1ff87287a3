package ts

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
)

// A switch on strings compares them one by one. A longer one than longestSwitch is split by the length of
// the key, and above longestSplit a map gives the case.
const (
	longestSwitch = 16
	longestSplit  = 200
)

// memberCase is the members that have the same check.
type memberCase struct {
	names []string
	check block
}

// loop goes through the members of s once.
func (w *checkWriter) loop(o *checks.ObjectGuard, s subject) block {
	var each block
	each.line("const member = ", s.code, "[key];")
	each.when(or(compare("member", "===", "undefined"), ownsKey(s).not()), "continue;")
	if len(o.Sizes) > 0 {
		each.line("size++;")
	}
	each.require(w.condition(o.Keys, s.inner("key").again()))

	unlisted := w.unlisted(o, s)
	switch {
	case len(o.Listed) == 0:
		each.add(unlisted)
	case len(o.Listed) <= longestSwitch:
		each.nest("switch (key)", withDefault(w.clauses(o.Listed, s, "break;"), unlisted))
	case len(o.Listed) <= longestSplit:
		each.nest("switch (key.length)", w.byLength(o.Listed, s))
		each.add(unlisted)
	default:
		var clauses block
		var groups []string
		for i, c := range w.cases(o.Listed, s, "break;") {
			clauses.clause([]string{strconv.Itoa(i)}, c.check)
			groups = append(groups, array(quoteAll(c.names)))
		}
		name := w.private.unique("members$" + w.labels.of(s.schema))
		w.offerConstant(name, "/* @__PURE__ */ guard.groupsOf("+array(groups)+")")
		each.nest("switch ("+name+".get(key))", withDefault(clauses, unlisted))
	}
	return eachKey(o, s, each)
}

func withDefault(clauses, otherwise block) block {
	if otherwise != nil {
		clauses.line("default:")
		clauses.indent(otherwise)
	}
	return clauses
}

// cases groups members by their checks, each of which ends with the statement leave.
func (w *checkWriter) cases(members []*checks.ListedMember, s subject, leave string) []*memberCase {
	var cases []*memberCase
	byCode := map[string]*memberCase{}
	for _, m := range members {
		var check block
		check.require(w.condition(m.Test, s.inner("member")))
		if m.Required {
			check.line("required++;")
		}
		check.line(leave)

		code := strings.Join(check, "\n")
		if byCode[code] == nil {
			byCode[code] = &memberCase{check: check}
			cases = append(cases, byCode[code])
		}
		byCode[code].names = append(byCode[code].names, m.Name)
	}
	return cases
}

func (w *checkWriter) clauses(members []*checks.ListedMember, s subject, leave string) block {
	var b block
	for _, c := range w.cases(members, s, leave) {
		b.clause(quoteAll(c.names), c.check)
	}
	return b
}

// byLength prints a switch for each length of name. Only an unlisted member gets past them.
func (w *checkWriter) byLength(members []*checks.ListedMember, s subject) block {
	groups := map[int][]*checks.ListedMember{}
	for _, m := range members {
		units := len(utf16.Encode([]rune(m.Name)))
		groups[units] = append(groups[units], m)
	}
	var b block
	for _, units := range slices.Sorted(maps.Keys(groups)) {
		var inner block
		inner.nest("switch (key)", w.clauses(groups[units], s, "continue;"))
		inner.line("break;")
		b.clause([]string{strconv.Itoa(units)}, inner)
	}
	return b
}

// unlisted checks a member of s that is not listed.
func (w *checkWriter) unlisted(o *checks.ObjectGuard, s subject) block {
	member := s.inner("member")
	matches := func(p *pattern.Pattern) condition { return call(w.keyMatcher(p, w.labels.of(s.schema))+".test", "key") }
	others := w.condition(o.Others, member)
	if o.SkipsUnlisted {
		others = always
	}

	var b block
	switch {
	case others == always:
		for _, t := range o.Patterns {
			b.require(or(matches(t.Pattern).not(), w.condition(t.Test, member)))
		}
	case len(o.Patterns) == 0:
		b.require(others)
	case len(o.Patterns) == 1:
		b.require(choose(matches(o.Patterns[0].Pattern), w.condition(o.Patterns[0].Test, member), others))
	default:
		b.line("let matched = false;")
		for _, t := range o.Patterns {
			var check block
			check.require(w.condition(t.Test, member))
			check.line("matched = true;")
			b.nest("if ("+matches(t.Pattern).holds+")", check)
		}
		b.require(or(condition{holds: "matched", fails: "!matched"}, others))
	}
	for _, t := range o.Unmatched {
		var terms []condition
		for _, p := range t.Patterns {
			terms = append(terms, matches(p))
		}
		b.require(or(or(terms...), w.condition(t.Test, member.again())))
	}
	return b
}
