package diff

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/markdown"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// section is one heading of a report in Markdown.
type section struct {
	title string
	// one and many count its changes in the summary.
	one, many string
	changes   []Change
}

// sections has one for each verdict of the text report, so both call a change the same.
func (r *Report) sections() []*section {
	breaks := &section{title: "Breaking changes", one: "breaking change", many: "breaking changes"}
	review := &section{title: "To review", one: "change to review", many: "changes to review"}
	additions := &section{title: "Additions", one: "addition", many: "additions"}
	notes := &section{title: "Notes", one: "note", many: "notes"}
	safe := &section{title: "Safe changes", one: "safe change", many: "safe changes"}
	api := &section{title: "Generated code", one: "change to generated code", many: "changes to generated code"}
	byVerdict := map[string]*section{"review": review, "addition": additions, "note": notes, "safe": safe, "api": api}
	for _, c := range r.told() {
		into := cmp.Or(byVerdict[c.verdict()], breaks)
		into.changes = append(into.changes, c)
	}
	return slices.DeleteFunc([]*section{breaks, review, additions, notes, safe, api}, func(s *section) bool { return s.changes == nil })
}

// Markdown returns the report for a pull request: a summary, the version to raise, and the changes by their cause.
func (r *Report) Markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "## Schema changes\n\n%s %s\n", r.summary(), r.advice())
	for _, s := range r.sections() {
		fmt.Fprintf(&b, "\n### %s\n\n", s.title)
		switch first := s.changes[0]; {
		case first.Direction == compat.API && !first.Fails:
			b.WriteString(markdown.Folded("Code that uses the generated types may no longer compile. Without --api this does not count towards the version.", listOf(s.changes)))
		case first.isMerelySafe() && len(grouped(s.changes)) > fewCauses:
			b.WriteString(markdown.Folded(s.count(), listOf(s.changes)))
		default:
			b.WriteString(listOf(s.changes))
		}
	}
	if len(r.Warnings) > 0 {
		var list strings.Builder
		for _, w := range r.Warnings {
			list.WriteString("- " + markdown.Text(w.Error()) + "\n")
		}
		b.WriteString("\n### Warnings\n\n" + markdown.Folded("What was not compared, or is amiss in a schema", list.String()))
	}
	// A witness ends in a blank line, and so does what comes before a heading.
	return strings.TrimRight(strings.ReplaceAll(b.String(), "\n\n\n", "\n\n"), "\n") + "\n"
}

// count says how many entries a section has.
func (s *section) count() string {
	if n := len(grouped(s.changes)); n > 1 {
		return strconv.Itoa(n) + " " + s.many
	}
	return "1 " + s.one
}

func (r *Report) advice() string {
	needsReview := slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Rule == compat.ReviewNeeded })
	if needsReview && r.Bump() != "major" {
		return "This calls for a **" + r.Bump() + "** version, or for a major one if the review finds a break."
	}
	return "This calls for a **" + r.Bump() + "** version."
}

func (r *Report) summary() string {
	var counts []string
	for _, s := range r.sections() {
		counts = append(counts, s.count())
	}
	switch last := len(counts) - 1; last {
	case -1:
		return "No change in meaning was found."
	case 0:
		return counts[0] + "."
	default:
		return strings.Join(counts[:last], ", ") + " and " + counts[last] + "."
	}
}

// listOf lists changes, under a heading for each input if they name any.
func listOf(changes []Change) string {
	var lists []string
	for len(changes) > 0 {
		inputs := changes[0].Inputs
		var ofInputs []Change
		ofInputs, changes = split(changes, func(c Change) bool { return slices.Equal(c.Inputs, inputs) })
		var list strings.Builder
		if len(inputs) > 0 {
			list.WriteString("#### " + strings.Join(asCode(inputs), ", ") + "\n\n")
		}
		for _, g := range grouped(ofInputs) {
			list.WriteString(g.listItem())
		}
		lists = append(lists, list.String())
	}
	return strings.Join(lists, "\n")
}

func asCode(texts []string) []string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = markdown.Code(text)
	}
	return spans
}

// fewSubjects is how many are named within a sentence, rather than after it.
const fewSubjects = 3

// sentence says what the changes are, without a full stop.
func (g group) sentence() string {
	first, subjects := g[0], asCode(g.subjects())
	last := len(subjects) - 1
	switch {
	case last == 0 && first.Gist.Noun == "member":
		return "The member " + subjects[0] + " " + withQuotations(first.Gist.Cause)
	case last == 0:
		return first.sentence()
	case last < fewSubjects && first.Gist.Noun == "place":
		return "Each of " + strings.Join(subjects[:last], ", ") + " and " + subjects[last] + " " + withQuotations(first.Gist.Cause)
	}
	return capitalized(withQuotations(g.message())) + ": " + strings.Join(subjects, ", ")
}

// mostWitnesses is how many of one cause are given. A comment on a pull request has room for 65,536 characters.
const mostWitnesses = 3

func (g group) listItem() string {
	first := g[0]
	line := g.sentence()
	switch {
	case first.Level == compat.MayBreak:
		line = "**May break:** " + line
	case first.Level == compat.Breaking && first.Received:
		line = "**For " + first.clients() + ":** " + line
	case first.Level == compat.Breaking && first.Direction == compat.Forward:
		line = "**For old readers:** " + line
	}
	item := "- " + line + ".\n"
	if first.Level != compat.Breaking || first.Witness == nil {
		return item
	}
	var witnesses strings.Builder
	accepter := map[compat.Direction]string{compat.Backward: "old", compat.Forward: "new"}[first.Direction]
	for _, c := range g[:min(len(g), mostWitnesses)] {
		document := "document"
		if c.Definition != "" {
			document = markdown.Code(c.Definition)
		}
		fmt.Fprintf(&witnesses, "Only the %s version accepts this %s (%s):\n\n%s\n", accepter, document, markdown.Code(c.location()), markdown.Block("json", c.witnessText()))
	}
	summary := "Witness (<code>" + first.Rule + "</code>)"
	for line := range strings.Lines(markdown.Folded(summary, strings.TrimSuffix(witnesses.String(), "\n"))) {
		item += strings.TrimRight("  "+strings.TrimSuffix(line, "\n"), " ") + "\n"
	}
	return item + "\n"
}

var quotedText = regexp.MustCompile(`"(\\.|[^"\\])*"`)

// sentence sets a message's operation, subject and quotations as code, and starts it with a capital.
func (c Change) sentence() string {
	message, subject := c.Message, c.Gist.Subject
	var b strings.Builder
	if rest, hasOperation := strings.CutPrefix(message, c.Operation+": "); hasOperation && c.Operation != "" {
		b.WriteString(markdown.Code(c.Operation) + ": ")
		message, subject = rest, strings.TrimSuffix(subject, " of "+c.Operation)
	}
	if _, union, isVariant := strings.Cut(subject, " in "); isVariant {
		subject = union // the message about "Stop in Request" starts with Request
	}
	// A subject stands alone before its cause. One in quotes is set as code below.
	if before, after, found := strings.Cut(" "+message, " "+subject+" "); found && subject != "" && subject != "the document" {
		b.WriteString(strings.TrimPrefix(markdown.Text(before)+" ", " ") + markdown.Code(subject) + " ")
		message = after
	}
	return capitalized(b.String() + withQuotations(message))
}

// withQuotations returns text with its quotations as code.
func withQuotations(text string) string {
	var b strings.Builder
	at := 0
	for _, span := range quotedText.FindAllStringIndex(text, -1) {
		b.WriteString(markdown.Within(text[at:span[0]]) + markdown.Code(text[span[0]:span[1]]))
		at = span[1]
	}
	return b.String() + markdown.Within(text[at:])
}

func capitalized(line string) string {
	if strings.HasPrefix(line, "the ") || strings.HasPrefix(line, "each ") || strings.HasPrefix(line, "in ") {
		return strings.ToUpper(line[:1]) + line[1:]
	}
	return line
}
