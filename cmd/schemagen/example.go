package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
)

func init() { commands = append(commands, exampleCommand) }

func exampleCommand(global *globalFlags) *cobra.Command {
	var count int
	var seed int64
	cmd := &cobra.Command{
		Use:   "example SCHEMA",
		Short: "Print valid documents for a schema, one a line",
		Long: "Print varied documents that the schema accepts, as JSON Lines. Each one is validated first, and\n" +
			"the same seed gives the same documents. The SCHEMA may have a fragment, which in an API description\n" +
			"may be the name of a type or an operation.",
		Example: "  schemagen example --count 20 --seed 7 order.schema.json > orders.jsonl",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("example takes one SCHEMA")
			}
			if count < 0 {
				return fmt.Errorf("--count must be 0 or more; got %d", count)
			}
			config, err := global.load()
			if err != nil {
				return err
			}
			examples, err := gen.NewExamples(args[0], config.Dialect, uint64(seed))
			if err != nil {
				return err
			}
			printWarnings(examples.Warnings)
			for range count {
				document, err := examples.Next()
				if err == nil {
					_, err = fmt.Println(inert(string(document)))
				}
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().IntVar(&count, "count", 1, "print `N` documents")
	cmd.Flags().Int64Var(&seed, "seed", 1, "choose other documents with another `N`")
	return cmd
}
