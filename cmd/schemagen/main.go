// Command schemagen turns JSON Schemas into Go and TypeScript types, validators and builders.
//
// It only turns flags into calls of package gen, and their results into text. Each subcommand has a file.
//
// It exits with 0 if all is well, 1 for a finding such as an invalid document, and 2 if it could not
// do its job.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
)

// errFinding is returned by a command that has done its job and printed what it found.
var errFinding = errors.New("finding")

// errReported is returned by a command that could not do all of its job, and has printed why.
var errReported = errors.New("reported")

// commands holds a constructor for each subcommand. Each file adds its own.
var commands []func(*globalFlags) *cobra.Command

func main() { os.Exit(run()) }

func run() int {
	root := &cobra.Command{
		Use:   "schemagen",
		Short: "Turn JSON Schemas into Go and TypeScript that validate as they parse",
		Example: "  schemagen init && schemagen generate\n" +
			"  schemagen generate --edition 2 --go order --ts web/order order.schema.json\n" +
			"  schemagen validate order.schema.json orders/",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	flags := addGlobalFlags(root)
	for _, command := range commands {
		root.AddCommand(command(flags))
	}

	serveGoVet(root)

	switch err := root.Execute(); {
	case err == nil:
		return 0
	case errors.Is(err, errFinding):
		return 1
	case errors.Is(err, errReported):
		return 2
	default:
		printError(err)
		return 2
	}
}

func printError(err error) {
	failure, ok := errors.AsType[*gen.Error](err)
	if !ok {
		failure = &gen.Error{Diagnostics: []gen.Diagnostic{{Message: strings.Join(strings.Fields(err.Error()), " ")}}}
	}
	for _, d := range failure.Diagnostics {
		if d.File == "" {
			d.Message = "schemagen: " + d.Message
		}
		fmt.Fprintln(os.Stderr, inert(d.String()))
	}
}

func printWarnings(warnings []gen.Diagnostic) {
	for _, w := range warnings {
		w.Message = "warning: " + w.Message
		fmt.Fprintln(os.Stderr, inert(w.String()))
	}
}
