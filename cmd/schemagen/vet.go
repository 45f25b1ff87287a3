package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/schemagen-go/schemagen/gen/vet"
)

func init() { commands = append(commands, vetCommand) }

func vetCommand(*globalFlags) *cobra.Command {
	var tags []string
	var format choice
	cmd := &cobra.Command{
		Use:   "vet [PACKAGE...]",
		Short: "Check Go code for misuse of generated types",
		Long: "Report these mistakes, which the compiler accepts:\n" +
			"  - a builder that reaches Build without a required field\n" +
			"  - a constant outside its enum\n" +
			"  - a switch over an enum or a union that misses a case and has no default\n" +
			"  - a generated type embedded in a struct, whose other fields JSON then loses\n" +
			"  - == on a union that holds pointers, or such a union as a map's key\n" +
			"  - the bytes of a JSONSchema where they would be sent as base64\n" +
			"The comment //schemagen:ignore on a line, or on the one before, silences it there.",
		Example: "  schemagen vet ./...\n" +
			"  go vet -vettool=$(which schemagen) ./...",
		RunE: func(_ *cobra.Command, patterns []string) error {
			if len(patterns) == 0 {
				patterns = []string{"."}
			}
			found, err := vet.Packages(patterns, tags)
			if err != nil || len(found) == 0 {
				return err
			}
			for _, d := range found {
				line := inert(d.String())
				if format.value == "github" {
					line = annotation("error", "schemagen vet", d)
				}
				if _, err := fmt.Println(line); err != nil {
					return err
				}
			}
			return errFinding
		},
	}
	cmd.Flags().StringSliceVar(&tags, "tags", nil, "build tags: `TAG,...`")
	addChoice(cmd, false, &format, "format", "how findings are printed (default text)", "text", "github")
	return cmd
}

// serveGoVet does not return if the go command has started us as its -vettool. It asks for the
// tool's version and flags, and then passes flags and one file that describes a package.
func serveGoVet(root *cobra.Command) {
	args := os.Args[1:]
	if len(args) == 0 {
		return
	}
	first, last := args[0], args[len(args)-1]
	cmd, _, _ := root.Find(args)
	asksAboutTool := first == "-V=full" || first == "-flags"
	passesPackage := cmd == root && strings.HasSuffix(last, ".cfg")
	if asksAboutTool || passesPackage {
		unitchecker.Main(vet.Analyzer)
	}
}
