package golden

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/testkit/harness"
)

const documentsFile = "documents.txt"

// entry is a line of documents.txt. The indented lines below it are expected output, so they are
// written but never read.
type entry struct {
	harness.Document
	source      string // the line, after the comments and blank lines above it
	showGetters bool
}

func parseEntries(text string) ([]*entry, error) {
	var entries []*entry
	e := &entry{}
	for line := range strings.Lines(text) {
		if line = strings.TrimSuffix(line, "\n"); strings.HasPrefix(line, "\t") {
			continue
		}
		if e.source += line + "\n"; line == "" || line[0] == '#' {
			continue
		}
		if err := e.parse(line); err != nil {
			return nil, fmt.Errorf("%s: %w", line, err)
		}
		entries, e = append(entries, e), &entry{}
	}
	return entries, nil
}

func (e *entry) parse(line string) (err error) {
	head, text, _ := strings.Cut(line, " ")
	words := strings.Split(head, ",")
	e.Want = harness.Verdict(words[0])
	if !slices.Contains([]harness.Verdict{harness.Valid, harness.Invalid, harness.Malformed, harness.Range, harness.Limit}, e.Want) {
		return fmt.Errorf("%q is no verdict", e.Want)
	}
	for _, word := range words[1:] {
		switch word {
		case "not-ts":
			e.NotTS = true
		case "not-oracle":
			e.NotOracle = true
		case "getters":
			e.showGetters = true
		case "quoted":
			if text, err = strconv.Unquote(text); err != nil {
				return err
			}
		default:
			return fmt.Errorf("%q is no mark", word)
		}
	}
	e.Text = []byte(text)
	return nil
}

// formatEntries writes each entry with what Go said of it. TypeScript's violations must read the
// same, which wordingFaults checks, so the file does not depend on whether Node is there.
func formatEntries(entries []*entry) string {
	var b strings.Builder
	for _, e := range entries {
		b.WriteString(e.source)
		if e.Go == nil {
			continue
		}
		lines := violationLines(e.Go)
		if e.Go.Error != "" {
			lines = append(lines, e.Go.Error)
		}
		if e.showGetters {
			lines = append(lines, e.Go.Getters...)
		}
		for _, line := range lines {
			b.WriteString("\t" + strings.ReplaceAll(line, "\n", "\n\t") + "\n")
		}
	}
	return b.String()
}

func violationLines(o *harness.Outcome) []string {
	var lines []string
	for _, v := range o.Violations {
		lines = append(lines, fmt.Sprintf("%q %s: %s (%q)", v.Pointer, v.Keyword, v.Message, v.SchemaLocation))
	}
	return lines
}

// wordingFaults lists the documents whose violations differ between the languages in any way.
func wordingFaults(entries []*entry) []string {
	var faults []string
	for _, e := range entries {
		if e.Go != nil && e.TS != nil && !e.NotTS && !slices.Equal(violationLines(e.Go), violationLines(e.TS)) {
			faults = append(faults, fmt.Sprintf("%s\nGo:\n\t%s\nTypeScript:\n\t%s", e.Text,
				strings.Join(violationLines(e.Go), "\n\t"), strings.Join(violationLines(e.TS), "\n\t")))
		}
	}
	return faults
}
