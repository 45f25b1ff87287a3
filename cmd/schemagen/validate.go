package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/schemart"
)

func init() { commands = append(commands, validateCommand) }

func validateCommand(global *globalFlags) *cobra.Command {
	var format, input choice
	var ignoreTags bool
	cmd := &cobra.Command{
		Use:   "validate SCHEMA DOCUMENT...",
		Short: "Check JSON, JSON Lines, YAML and TOML documents against a schema",
		Long: "Print each violation with its file, line and column. A DOCUMENT is a file, a folder, a glob,\n" +
			"or - for standard input. The SCHEMA may have a fragment, which in an API description may be the name\n" +
			"of a type. With Kubernetes CRDs, each document is checked against the one that it names.",
		Example: "  schemagen validate order.schema.json orders/\n" +
			"  schemagen validate --input jsonc tsconfig.schema.json tsconfig.json\n" +
			"  cat pets.jsonl | schemagen validate openapi.yaml#Pet -\n" +
			"  schemagen validate config/crd/ manifests/",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("validate takes a SCHEMA and at least one DOCUMENT, or - for standard input")
			}
			config, err := global.load()
			if err != nil {
				return err
			}
			validator, err := gen.NewValidator(args[0], config.Dialect)
			if err != nil {
				return err
			}
			validator.Input, validator.IgnoreTags = input.value, ignoreTags
			printWarnings(validator.Warnings)
			return (&validation{Validator: validator, format: format.value}).run(args[1:])
		},
	}
	addChoice(cmd, false, &format, "format", "how violations are printed (default text)", "text", "json", "github")
	addChoice(cmd, false, &input, "input", "the syntax of the documents (default by extension)", "json", "jsonc", "jsonl", "yaml", "toml")
	cmd.Flags().BoolVar(&ignoreTags, "ignore-tags", false, "read YAML values with tags such as !reference as if they had none")
	return cmd
}

// validation is one run of the command. A document that cannot be read does not stop it.
type validation struct {
	*gen.Validator
	format          string
	progress        *progress
	invalid, failed bool
}

func (v *validation) run(patterns []string) error {
	var paths []string
	for _, pattern := range patterns {
		if pattern == "-" {
			paths = append(paths, pattern)
		} else if found, err := gen.FindDocuments(pattern); err == nil {
			paths = append(paths, found...)
		} else {
			printError(err)
			v.failed = true
		}
	}
	v.progress = newProgress(len(paths))
	defer v.progress.clear()
	for i, path := range paths {
		v.progress.update(i)
		if err := v.file(path); err != nil {
			return err
		}
	}
	v.progress.clear()
	skipped := v.reportSkipped()
	switch {
	case v.failed:
		return errReported
	case v.invalid:
		return errFinding
	case v.Checked() == 0 && skipped > 0:
		return errors.New("nothing was checked, since no document is of a kind that the CRDs define; check the paths")
	case v.Checked() == 0:
		return fmt.Errorf("nothing was checked, since there is no document in %s; check what writes the input", strings.Join(patterns, ", "))
	default:
		return nil
	}
}

// reportSkipped warns of the documents that no CRD was for, and returns their number.
func (v *validation) reportSkipped() (total int) {
	counts := v.Skipped()
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		total += counts[kind]
		kinds = append(kinds, fmt.Sprintf("%d of %s", counts[kind], kind))
	}
	if total > 0 {
		message := fmt.Sprintf("no CRD here is for %d of the %d documents, so they were not checked: %s", total, total+v.Checked(), strings.Join(kinds, ", "))
		printWarnings([]gen.Diagnostic{{Message: message}})
	}
	return total
}

func (v *validation) file(path string) error {
	name, in := "<stdin>", os.Stdin
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			v.fail(&gen.Error{Diagnostics: []gen.Diagnostic{{File: path, Message: fmt.Sprintf("cannot read the document: %v", errors.Unwrap(err))}}})
			return nil
		}
		defer func() { _ = f.Close() }() // it was only read
		name, in = path, f
	}
	for violation, err := range v.Validate(name, in) {
		if err != nil {
			v.fail(err)
			continue
		}
		v.invalid = true
		v.progress.clear()
		line, err := v.describe(violation)
		if err == nil {
			_, err = fmt.Println(line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (v *validation) fail(err error) {
	v.failed = true
	v.progress.clear()
	printError(err)
}

func (v *validation) describe(found gen.Violation) (string, error) {
	switch v.format {
	case "json":
		return jsonLine(struct {
			File           string `json:"file"`
			Line           int    `json:"line"`
			Column         int    `json:"column"`
			Pointer        string `json:"pointer"`
			Keyword        string `json:"keyword"`
			SchemaLocation string `json:"schemaLocation"`
			Message        string `json:"message"`
		}{found.File, found.Line, found.Column, found.Pointer, found.Keyword, found.SchemaLocation, found.Message})
	case "github":
		found.Message = schemart.Violation{Pointer: found.Pointer, Message: found.Message}.String()
		return annotation("error", found.Keyword, found.Diagnostic), nil
	default:
		return inert(found.String()), nil
	}
}
