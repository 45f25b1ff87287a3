package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
)

func init() { commands = append(commands, migrateCommand) }

func migrateCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "migrate [go-jsonschema|oapi-codegen] FLAG... SCHEMA...",
		Short: "Write the " + gen.ConfigFile + " that keeps another generator's names",
		Long: "Take a command line of go-jsonschema or oapi-codegen, and write " + gen.ConfigFile + ", or the file that\n" +
			"--config names, so that packages, types, fields and constants keep their names. What will still differ\n" +
			"is listed by its cause. A --config after the word oapi-codegen is that program's.\n" +
			"No file is replaced, and nothing is fetched.",
		Example: "  schemagen migrate go-jsonschema -p order -o order/order.go order.schema.json\n" +
			"  schemagen migrate --map https://example.com/=vendor/schemas go-jsonschema -p api -o api/api.go -t schemas/*.json\n" +
			"  schemagen migrate oapi-codegen -config cfg.yaml api.yaml",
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
			for _, line := range migrationReport(m) {
				if _, err := fmt.Println(inert(line)); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// migrationReport returns a line for each cause, with a few of its differences below it, and then the steps.
func migrationReport(m *gen.Migration) (lines []string) {
	const examples = 3
	for _, cause := range m.Causes {
		count := len(cause.Differences)
		lines = append(lines, fmt.Sprintf("%s: %s (%d)", cause.Dir, cause.Reason, count))
		for _, difference := range cause.Differences[:min(count, examples)] {
			lines = append(lines, "  "+difference)
		}
		if count > examples {
			lines = append(lines, fmt.Sprintf("  and %d more", count-examples))
		}
	}
	for _, step := range m.Steps {
		lines = append(lines, step.String())
	}
	return lines
}

// oapiCodegen matches the word that starts that program, which has a --config of its own.
var oapiCodegen = regexp.MustCompile(`(^|[/\\])oapi-codegen(\.exe|@.*)?$`)

// takeOwnFlags sets those of the flags that every command has, and returns the rest.
func takeOwnFlags(cmd *cobra.Command, args []string) (rest []string, err error) {
	var own []string
	flags := cmd.Root().PersistentFlags()
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(strings.TrimPrefix(args[i], "--"), "=")
		isTheirs := flags.Lookup(name) == nil || (name == "config" && slices.ContainsFunc(rest, oapiCodegen.MatchString))
		switch {
		case args[i] == "--":
		case !strings.HasPrefix(args[i], "--") || isTheirs:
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
