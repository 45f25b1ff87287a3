package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/schemagen-go/schemagen/gen"
)

func printChanges(changes []gen.Change, format string) (err error) {
	var out string
	switch format {
	case "json":
		out, err = changesAsJSON(changes)
	case "github":
		out = changesAsAnnotations(changes)
	default:
		out = changesAsText(changes)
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

func verdict(c gen.Change) string {
	switch {
	case c.Direction == "api":
		return "api"
	case c.Level == "note":
		return "note"
	case c.Level == "may-break":
		return "may break " + c.Direction
	}
	return "breaks " + c.Direction
}

// longestWitness is how many characters of a witness are shown to a person.
const longestWitness = 2000

func witnessLine(c gen.Change) string {
	line := "witness: "
	if c.Definition != "" {
		line = "witness for " + c.Definition + ": "
	}
	if witness := []rune(string(c.Witness)); len(witness) > longestWitness {
		return fmt.Sprintf("%s%s... (%d bytes; --format json has all)", line, string(witness[:longestWitness/10]), len(c.Witness))
	}
	return line + string(c.Witness)
}

func changesAsText(changes []gen.Change) string {
	var b strings.Builder
	for i, c := range changes {
		if i > 0 && c.Direction == "api" && changes[i-1].Direction != "api" {
			b.WriteString("\n")
		}
		b.WriteString(inert(fmt.Sprintf("%s: %s: %s [%s]", locate(c), verdict(c), c.Message, c.Rule)) + "\n")
		if c.Witness != nil {
			b.WriteString("  " + inert(witnessLine(c)) + "\n")
		}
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
		c.Message = verdict(c) + ": " + c.Message
		if c.Witness != nil {
			c.Message += "; " + witnessLine(c)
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

func changesAsJSON(changes []gen.Change) (string, error) {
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
	all := make([]change, len(changes))
	for i, c := range changes {
		breaks := []string{c.Direction}
		if c.Level == "note" && !c.Fails {
			breaks = []string{}
		}
		all[i] = change{c.Rule, locate(c), c.Message, breaks, c.Witness, c.Level, c.Definition, c.Operation, c.Revision, c.File, c.Line, c.Column}
	}
	line, err := jsonLine(map[string][]change{"changes": all})
	return line + "\n", err
}
