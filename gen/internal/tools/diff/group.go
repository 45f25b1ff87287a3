package diff

import (
	"fmt"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// group is the changes that have one cause, in their order.
type group []Change

// grouped puts each change with the first that has its cause.
func grouped(changes []Change) []group {
	type cause struct {
		rule, noun, text string
		direction        compat.Direction
		level            compat.Level
	}
	var groups []group
	positions := map[cause]int{}
	for _, c := range changes {
		key := cause{c.Rule, c.Gist.Noun, c.Gist.Cause, c.Direction, c.Level}
		if i, isKnown := positions[key]; isKnown && c.Gist.Cause != "" {
			groups[i] = append(groups[i], c)
			continue
		}
		positions[key] = len(groups)
		groups = append(groups, group{c})
	}
	return groups
}

func (g group) message() string {
	if n := len(g.subjects()); n > 1 {
		return fmt.Sprintf("each of %d %ss %s", n, g[0].Gist.Noun, g[0].Gist.Cause)
	}
	return g[0].Message
}

// fewCauses is how many are told in full, of the changes that a reader did not ask about.
const fewCauses = 5

// onlyAllowsMore is true for a change such as a wider type, which brings nothing that has a name.
func (c Change) onlyAllowsMore() bool { return c.Level == compat.Safe && !c.IsAddition() }

// split returns the changes that pass a test, and the others.
func split(changes []Change, test func(Change) bool) (passing, others []Change) {
	for _, c := range changes {
		if test(c) {
			passing = append(passing, c)
		} else {
			others = append(others, c)
		}
	}
	return passing, others
}

// subjects returns what the changes are about, each once.
func (g group) subjects() []string {
	var all []string
	seen := map[string]bool{}
	for _, c := range g {
		if !seen[c.Gist.Subject] {
			seen[c.Gist.Subject] = true
			all = append(all, c.Gist.Subject)
		}
	}
	return all
}

// location returns "file:line:col", with the revision before it as git writes it.
func (c Change) location() string {
	location := fmt.Sprintf("%s:%d:%d", c.Pos.File, c.Pos.Line, c.Pos.Column)
	if c.Revision != "" {
		return c.Revision + ":" + location
	}
	return location
}

// verdict says in a word or two whom the change concerns.
func (c Change) verdict() string {
	switch {
	case c.Direction == compat.API:
		return "api"
	case c.Level == compat.Safe && c.IsAddition():
		return "addition"
	case c.Level == compat.Safe || c.Level == compat.Note:
		return string(c.Level)
	case c.Level == compat.MayBreak:
		return "may break " + string(c.Direction)
	}
	return "breaks " + string(c.Direction)
}

// longestWitness is how many characters of a witness are shown to a person.
const longestWitness = 2000

// shownWitness returns a line with the witness, or with its start.
func (c Change) shownWitness() string { return c.witnessLabel() + ": " + c.witnessText() }

func (c Change) witnessLabel() string {
	if c.Definition == "" {
		return "witness"
	}
	return "witness for " + c.Definition
}

func (c Change) witnessText() string {
	if witness := []rune(string(c.Witness)); len(witness) > longestWitness {
		return fmt.Sprintf("%s... (%d bytes; --format json has all)", string(witness[:longestWitness/10]), len(c.Witness))
	}
	return string(c.Witness)
}

// Bump returns the part of a semantic version that the changes call for raising: "major", "minor" or "patch".
func (r *Report) Bump() string {
	concernsDocuments := func(c Change) bool { return c.Direction != compat.API }
	switch {
	case slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Fails && c.Level != compat.Note }):
		return "major"
	case len(r.Safe) > 0 || slices.ContainsFunc(r.Changes, concernsDocuments):
		return "minor"
	}
	return "patch"
}
