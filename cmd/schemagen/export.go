package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
)

func init() { commands = append(commands, exportCommand) }

func exportCommand(global *globalFlags) *cobra.Command {
	var target choice
	cmd := &cobra.Command{
		Use:   "export --for TARGET SCHEMA",
		Short: "Print a schema in the form that MCP or a model's API accepts",
		Long: "Print one self-contained schema. Constraints that the target cannot carry move into descriptions,\n" +
			"and are listed on standard error. To read the replies, use generate --export.\n" +
			"The SCHEMA may have a fragment. In an API description that may name an operation, for all that it takes.",
		Example: "  schemagen export --for openai order.schema.json > order.openai.json\n" +
			"  schemagen export --for anthropic openapi.yaml#createPet",
		RunE: func(_ *cobra.Command, args []string) error {
			if target.value == "" || len(args) != 1 {
				return errors.New("export takes --for " + target.Type() + " and one SCHEMA")
			}
			config, err := global.load()
			if err != nil {
				return err
			}
			schema, warnings, err := gen.Export(args[0], config.Dialect, target.value)
			if err != nil {
				return err
			}
			printWarnings(warnings)
			var text strings.Builder
			for line := range strings.Lines(string(schema)) {
				text.WriteString(inert(strings.TrimSuffix(line, "\n")) + "\n")
			}
			_, err = fmt.Print(text.String())
			return err
		},
	}
	addChoice(cmd, false, &target, "for", "what the schema is for", "bundle", "mcp", "openai", "anthropic", "gemini", "tool")
	return cmd
}
