package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
)

func init() { commands = append(commands, docsCommand) }

func docsCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "docs SCHEMA",
		Short: "Print a schema's reference in Markdown",
		Long: "Print each type of a schema or an API description with its members, constraints, defaults and variants,\n" +
			"and with an example that has been validated. To keep such pages fresh with generate and --check,\n" +
			"give an output of schemagen.yaml a folder under docs.dir.",
		Example: "  schemagen docs order.schema.json > order.md",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("docs takes one SCHEMA")
			}
			config, err := global.load()
			if err != nil {
				return err
			}
			page, warnings, err := gen.Docs(args[0], config.Dialect)
			if err != nil {
				return err
			}
			printWarnings(warnings)
			_, err = fmt.Print(inertText(page))
			return err
		},
	}
}
