package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
)

func init() { commands = append(commands, diffCommand) }

func diffCommand(global *globalFlags) *cobra.Command {
	var options gen.DiffOptions
	var direction, format choice
	var against string
	cmd := &cobra.Command{
		Use:   "diff OLD NEW | --against GIT_REF",
		Short: "Report the breaking changes between two versions of a schema",
		Long: "Compare what two schemas mean. Each breaking change comes with a document that one version accepts\n" +
			"and the other refuses. What can be neither proved safe nor shown to break fails too.",
		Example: "  schemagen diff v1/order.json v2/order.json\n" +
			"  schemagen diff --against origin/main --direction both --api --format github",
		RunE: func(cmd *cobra.Command, args []string) error {
			inGit := cmd.Flags().Changed("against")
			schemasWanted := 2
			if inGit {
				schemasWanted = 0
			}
			if len(args) != schemasWanted {
				return errors.New("diff takes two schemas, OLD and NEW, or else --against GIT_REF")
			}
			if inGit {
				global.config = cmp.Or(global.config, gen.ConfigFile)
			}
			config, err := global.load()
			if err != nil {
				return err
			}
			options.Direction = direction.value
			var comparison *gen.Comparison
			if inGit {
				comparison, err = gen.DiffAgainst(against, config, options)
			} else {
				comparison, err = gen.Diff(args[0], args[1], config, options)
			}
			if err != nil {
				return err
			}
			printWarnings(comparison.Warnings)
			if err := printChanges(comparison.Changes, format.value); err != nil {
				return err
			}
			if comparison.Failed() {
				return errFinding
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&against, "against", "", "compare every schema of the config with what it was at `GIT_REF`")
	flags.BoolVar(&options.Definitions, "definitions", false, "also compare each definition with its namesake")
	flags.BoolVar(&options.API, "api", false, "fail on changes to the generated API")
	flags.BoolVar(&options.Strict, "strict", false, "fail on notes")
	flags.StringSliceVar(&options.Ignore, "ignore", nil, "leave out the changes with these ids: `RULE,...`")
	addChoice(cmd, false, &direction, "direction", "backward: old documents stay valid; forward: old readers accept new ones (default backward)", "backward", "forward", "both")
	addChoice(cmd, false, &format, "format", "how changes are printed (default text)", "text", "json", "github")
	return cmd
}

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
		all[i] = change{c.Rule, locate(c), c.Message, breaks, c.Witness, c.Level, c.Definition, c.Revision, c.File, c.Line, c.Column}
	}
	line, err := jsonLine(map[string][]change{"changes": all})
	return line + "\n", err
}
