package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
)

func init() { commands = append(commands, initCommand) }

func initCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Write a first " + gen.ConfigFile,
		Long: "Write " + gen.ConfigFile + ", or the file that --config names, with an output for each schema, API\n" +
			"description and CRD in and below its folder. Beside it goes the JSON Schema of the format, for editors.\n" +
			"No file is replaced.",
		Example: "  schemagen init\n" +
			"  schemagen init --config api/schemagen.yaml --draft 7",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			dialect, err := global.apply(gen.Dialect{})
			if err != nil {
				return err
			}
			return gen.InitConfig(cmp.Or(global.config, gen.ConfigFile), dialect)
		},
	}
}
