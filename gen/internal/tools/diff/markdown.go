package diff

import (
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

func (r *Report) sections() []*section {
	breaks := &section{title: "Breaking changes", one: "breaking change", many: "breaking changes"}
	additions := &section{title: "Additions", one: "addition", many: "additions"}
	notes := &section{title: "Notes", one: "note", many: "notes"}
	api := &section{title: "Generated code", one: "change to generated code", many: "changes to generated code"}
	for _, c := range slices.Concat(r.Changes, r.Safe) {
		into := notes
		switch {
		case c.Direction == compat.API:
			into = api
		case c.Level == compat.Breaking || c.Level == compat.MayBreak:
			into = breaks
		case c.IsAddition():
			into = additions
		}
		into.changes = append(into.changes, c)
	}
	return slices.DeleteFunc([]*section{breaks, additions, notes, api}, func(s *section) bool { return s.changes == nil })
}

// Markdown returns the report for a pull request: a summary, the version to raise, and the changes by their cause.
func (r *Report) Markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "## Schema changes\n\n%s This calls for a **%s** version.\n", r.summary(), r.Bump())
	for _, s := range r.sections() {
		fmt.Fprintf(&b, "\n### %s\n\n", s.title)
		relaxations, others := split(s.changes, Change.onlyAllowsMore)
		switch first := s.changes[0]; {
		case first.Direction == compat.API && !first.Fails:
			b.WriteString(markdown.Folded("Code that uses the generated types may no longer compile. Without --api this does not count towards the version.", listOf(s.changes)))
		case len(grouped(relaxations)) <= fewCauses:
			b.WriteString(listOf(s.changes))
		default:
			b.WriteString(strings.TrimPrefix(listOf(others)+"\n", "\n") + markdown.Folded(strconv.Itoa(len(relaxations))+" changes only allow more", listOf(relaxations)))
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

func (r *Report) summary() string {
	var counts []string
	for _, s := range r.sections() {
		if n := len(s.changes); n == 1 {
			counts = append(counts, "1 "+s.one)
		} else {
			counts = append(counts, strconv.Itoa(n)+" "+s.many)
		}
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

func listOf(changes []Change) string {
	var list strings.Builder
	for _, g := range grouped(changes) {
		list.WriteString(g.listItem())
	}
	return list.String()
}

// mostWitnesses is how many of one cause are given. A comment on a pull request has room for 65,536 characters.
const mostWitnesses = 3

func (g group) listItem() string {
	first := g[0]
	subject := first.Gist.Subject
	if _, union, isVariant := strings.Cut(subject, " in "); isVariant {
		subject = union // the message about "Stop in Request" starts with Request
	}
	line := sentence(g.message(), subject)
	switch {
	case first.Level == compat.MayBreak:
		line = "**May break:** " + line
	case first.Level == compat.Breaking && first.Direction == compat.Forward:
		line = "**For old readers:** " + line
	}
	if len(g.subjects()) > 1 {
		var subjects []string
		for _, subject := range g.subjects() {
			subjects = append(subjects, markdown.Code(subject))
		}
		line += ": " + strings.Join(subjects, ", ")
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

// sentence sets a message's subject and its quotations as code, and starts it with a capital.
func sentence(message, subject string) string {
	var b strings.Builder
	// A subject stands alone before its cause. One in quotes is set as code below.
	if before, after, found := strings.Cut(" "+message, " "+subject+" "); found && subject != "" && subject != "the document" {
		b.WriteString(strings.TrimPrefix(markdown.Text(before)+" ", " ") + markdown.Code(subject) + " ")
		message = after
	}
	at := 0
	for _, span := range quotedText.FindAllStringIndex(message, -1) {
		b.WriteString(markdown.Within(message[at:span[0]]) + markdown.Code(message[span[0]:span[1]]))
		at = span[1]
	}
	line := b.String() + markdown.Within(message[at:])
	if strings.HasPrefix(line, "the ") || strings.HasPrefix(line, "each ") || strings.HasPrefix(line, "in ") {
		return strings.ToUpper(line[:1]) + line[1:]
	}
	return line
}
