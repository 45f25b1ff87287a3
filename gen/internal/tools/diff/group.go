package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// group is the changes that have one cause, in their order.
type group []Change

// grouped puts each change with the first that has its cause and its inputs.
func grouped(changes []Change) []group {
	type cause struct{ inputs, rule, verdict, noun, text string }
	var groups []group
	positions := map[cause]int{}
	for _, c := range changes {
		key := cause{c.inputList(), c.Rule, c.verdict(), c.Gist.Noun, c.Gist.Cause}
		if i, isKnown := positions[key]; isKnown && c.Gist.Cause != "" {
			groups[i] = append(groups[i], c)
			continue
		}
		positions[key] = len(groups)
		groups = append(groups, group{c})
	}
	return groups
}

func (c Change) inputList() string { return strings.Join(c.Inputs, ", ") }

// told returns the changes for a person, who hears of a renamed member once: by its breaks in each direction, or else
// by the first change that it makes.
func (r *Report) told() []Change {
	type rename struct{ inputs, subject, text string }
	type verdictOn struct {
		rename
		verdict string
	}
	renameOf := func(c Change) rename { return rename{c.inputList(), c.Gist.Subject, c.Gist.Rename} }
	isTold := map[rename]bool{}
	for _, c := range r.Changes {
		isTold[renameOf(c)] = isTold[renameOf(c)] || c.isBreak()
	}
	var all []Change
	positions := map[verdictOn]int{}
	for _, c := range slices.Concat(r.Changes, r.Safe) {
		key := verdictOn{renameOf(c), c.verdict()}
		i, hasVerdict := positions[key]
		switch {
		case c.Gist.Rename == "":
			all = append(all, c)
		case c.isBreak() && hasVerdict:
			all[i] = all[i].joinedWith(c)
		case c.isBreak() || !isTold[key.rename]:
			isTold[key.rename] = true
			positions[key] = len(all)
			all = append(all, c)
		}
	}
	return all
}

// joinedWith makes one sentence of two breaks that come of one rename.
func (c Change) joinedWith(other Change) Change {
	ending := "; " + c.Gist.Rename
	c.Message = strings.TrimSuffix(c.Message, ending) + ", and " + other.Gist.Cause
	c.Gist.Cause = strings.TrimSuffix(c.Gist.Cause, ending) + ", and " + other.Gist.Cause
	if c.Rule != other.Rule {
		c.Rule += "," + other.Rule
	}
	if c.Witness == nil {
		c.Witness, c.Definition = other.Witness, other.Definition
	}
	return c
}

func (c Change) isBreak() bool { return c.Level == compat.Breaking || c.Level == compat.MayBreak }

func (g group) message() string {
	if n := len(g.subjects()); n > 1 {
		return fmt.Sprintf("each of %d %ss %s", n, g[0].Gist.Noun, g[0].Gist.Cause)
	}
	return g[0].Message
}

// fewCauses is how many are told in full, of the changes that a reader did not ask about.
const fewCauses = 5

// isMerelySafe is true for a change such as a wider type, which brings nothing that has a name.
func (c Change) isMerelySafe() bool { return c.Level == compat.Safe && !c.IsAddition() }

// split returns the changes that pass a test, and the others.
func split[C Change | compat.Change](changes []C, test func(C) bool) (passing, others []C) {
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
	whom := string(c.Direction)
	if c.Received {
		whom = c.clients()
	}
	switch {
	case c.Direction == compat.API:
		return "api"
	case c.Rule == compat.ReviewNeeded:
		return "review"
	case c.Level == compat.Safe && c.IsAddition():
		return "addition"
	case c.Level == compat.Safe || c.Level == compat.Note:
		return string(c.Level)
	case c.Level == compat.MayBreak:
		return "may break " + whom
	}
	return "breaks " + whom
}

// clients names those whom a change to what they receive concerns.
func (c Change) clients() string {
	if c.Direction == compat.Forward {
		return "old clients"
	}
	return "new clients"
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
