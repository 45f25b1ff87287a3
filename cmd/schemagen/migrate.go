package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
)

func init() { commands = append(commands, migrateCommand) }

func migrateCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "migrate [go-jsonschema] FLAG... SCHEMA...",
		Short: "Write the " + gen.ConfigFile + " that keeps go-jsonschema's names",
		Long: "Take a command line of go-jsonschema, and write " + gen.ConfigFile + ", or the file that --config names,\n" +
			"so that packages, types, fields and constants keep their names. What will still differ is listed.\n" +
			"No file is replaced, and nothing is fetched.",
		Example: "  schemagen migrate go-jsonschema -p order -o order/order.go order.schema.json\n" +
			"  schemagen migrate --map https://example.com/=vendor/schemas -p api -o api/api.go -t schemas/*.json",
		DisableFlagParsing: true, // most of the flags are another program's
		RunE: func(cmd *cobra.Command, args []string) error {
			if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
				return cmd.Help()
			}
			commandLine, err := takeOwnFlags(cmd, args)
			if err != nil {
				return err
			}
			dialect, err := global.apply(gen.Dialect{})
			if err != nil {
				return err
			}
			m, err := gen.Migrate(cmp.Or(global.config, gen.ConfigFile), commandLine, dialect)
			if err != nil {
				return err
			}
			printWarnings(m.Warnings)
			if err := m.Write(); err != nil {
				return err
			}
			for _, d := range slices.Concat(m.Differences, m.Steps) {
				if _, err := fmt.Println(inert(d.String())); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// takeOwnFlags sets those of the flags that every command has, and returns the rest.
func takeOwnFlags(cmd *cobra.Command, args []string) (rest []string, err error) {
	var own []string
	flags := cmd.Root().PersistentFlags()
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(strings.TrimPrefix(args[i], "--"), "=")
		switch {
		case args[i] == "--":
		case !strings.HasPrefix(args[i], "--") || flags.Lookup(name) == nil:
			rest = append(rest, args[i])
		case hasValue || i+1 == len(args):
			own = append(own, args[i])
		default:
			own = append(own, args[i], args[i+1])
			i++
		}
	}
	if len(rest) == 1 {
		if _, err := os.Stat(rest[0]); err != nil { // a line that was pasted between quotes
			rest = strings.Fields(rest[0])
		}
	}
	return rest, flags.Parse(own)
}
