package main

import (
	"cmp"
	"errors"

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
			"and the other refuses. What can be neither proved safe nor shown to break fails too.\n" +
			"An API description is compared operation by operation, and a CRD version by version.\n" +
			"OLD and NEW may be folders.",
		Example: "  schemagen diff v1/order.json v2/order.json\n" +
			"  schemagen diff --against origin/main --direction both --api --format github\n" +
			"  schemagen diff --against origin/main --format markdown >> \"$GITHUB_STEP_SUMMARY\"",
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
			if err := printChanges(comparison, format.value); err != nil {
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
	addChoice(cmd, false, &format, "format", "how changes are printed (default text)", "text", "json", "github", "markdown")
	return cmd
}
