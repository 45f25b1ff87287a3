package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/schemagen-go/schemagen/gen"
)

func printChanges(comparison *gen.Comparison, format string) (err error) {
	var out string
	switch format {
	case "json":
		out, err = changesAsJSON(comparison)
	case "github":
		out = changesAsAnnotations(comparison.Changes)
	case "markdown":
		out = inertText(comparison.Markdown())
	default:
		out = inertLines(comparison.Lines())
	}
	if err == nil {
		_, err = fmt.Print(out)
	}
	return err
}

// locate returns "file:line:col", with the revision before it as git writes it.
func locate(c gen.Change) string {
	if c.Revision != "" {
		c.File = c.Revision + ":" + c.File
	}
	return fmt.Sprintf("%s:%d:%d", c.File, c.Line, c.Column)
}

// inertText is inert for text whose lines each end in a line feed.
func inertText(text string) string {
	return inertLines(strings.Split(strings.TrimSuffix(text, "\n"), "\n"))
}

func inertLines(lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(inert(line) + "\n")
	}
	return b.String()
}

func changesAsAnnotations(changes []gen.Change) string {
	var b strings.Builder
	for _, c := range changes {
		level := "notice"
		if c.Fails {
			level = "error"
		}
		// An annotation has its own position and title, and says the rest as the text does.
		lines := (&gen.Comparison{Changes: []gen.Change{c}}).Lines()
		c.Message = strings.TrimSuffix(strings.TrimPrefix(lines[0], locate(c)+": "), " ["+c.Rule+"]")
		if c.Witness != nil {
			c.Message += "; " + strings.TrimSpace(lines[1])
		}
		if c.Revision != "" {
			// The line is not one of the file that is shown.
			c.Message += " (see " + locate(c) + ")"
			c.Line, c.Column = 1, 1
		}
		b.WriteString(annotation(level, c.Rule, c.Diagnostic) + "\n")
	}
	return b.String()
}

func changesAsJSON(comparison *gen.Comparison) (string, error) {
	type change struct {
		Rule       string          `json:"rule"`
		Location   string          `json:"location"`
		Message    string          `json:"message"`
		Breaks     []string        `json:"breaks"`
		Witness    json.RawMessage `json:"witness,omitempty"`
		Level      string          `json:"level"`
		Definition string          `json:"definition,omitempty"`
		Operation  string          `json:"operation,omitempty"`
		Revision   string          `json:"revision,omitempty"`
		File       string          `json:"file"`
		Line       int             `json:"line"`
		Column     int             `json:"column"`
	}
	convert := func(changes []gen.Change) []change {
		all := make([]change, len(changes))
		for i, c := range changes {
			breaks := []string{c.Direction}
			if (c.Level == "note" || c.Level == "safe") && !c.Fails {
				breaks = []string{}
			}
			all[i] = change{c.Rule, locate(c), c.Message, breaks, c.Witness, c.Level, c.Definition, c.Operation, c.Revision, c.File, c.Line, c.Column}
		}
		return all
	}
	report := struct {
		Changes []change `json:"changes"`
		Safe    []change `json:"safe,omitempty"`
		Bump    string   `json:"bump,omitempty"`
	}{Changes: convert(comparison.Changes), Safe: convert(comparison.Safe)}
	if len(report.Changes)+len(report.Safe) > 0 {
		report.Bump = comparison.Bump()
	}
	line, err := jsonLine(report)
	return line + "\n", err
}
