package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
)

func init() { commands = append(commands, generateCommand) }

type generateFlags struct {
	*globalFlags
	output                            gen.Output
	runtime, tsRuntime                string
	names                             []string
	numbers, edition, importExtension choice

	check, watch bool
}

func generateCommand(global *globalFlags) *cobra.Command {
	f := &generateFlags{globalFlags: global}
	cmd := &cobra.Command{
		Use:   "generate [SCHEMA...]",
		Short: "Generate Go and TypeScript from schemas",
		Long: "Generate types, validators and builders. A SCHEMA is a JSON or YAML file, a folder, a glob,\n" +
			"or a file with a fragment such as order.json#/$defs/item. With --edition 2 it may also be\n" +
			"an OpenAPI, Swagger or AsyncAPI description, or Kubernetes CRDs.\n" +
			"Without a SCHEMA, the outputs are those of " + gen.ConfigFile + ", or of --config.",
		Example: "  schemagen generate --edition 2 --go order --ts web/order order.schema.json\n" +
			"  schemagen generate --edition 2 --go api --operation listPets,createPet openapi.yaml\n" +
			"  schemagen generate --check\n" +
			"  schemagen generate --watch",
		RunE: func(cmd *cobra.Command, schemas []string) error {
			if len(schemas) == 0 {
				f.config = cmp.Or(f.config, gen.ConfigFile)
			}
			if f.watch && f.check {
				return errors.New("--check writes nothing and --watch keeps writing; give one of them")
			}
			if f.watch {
				return watch(cmd.Context(), f.config, func() (gen.Config, error) { return f.settings(cmd, schemas) })
			}
			config, err := f.settings(cmd, schemas)
			if err != nil {
				return err
			}
			result, err := gen.Generate(config)
			if err != nil {
				return err
			}
			printWarnings(result.Warnings)
			if f.check {
				return check(result)
			}
			return result.Write()
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.output.Go.Dir, "go", "", "write Go to `DIR`")
	flags.StringVar(&f.output.Go.Package, "package", "", "the Go package's `NAME` (default: that of the folder)")
	flags.StringVar(&f.runtime, "runtime", "", "copy the Go runtime to `DIR` (default: schemart in the Go folder)")
	flags.StringVar(&f.output.TS.Dir, "ts", "", "write TypeScript to `DIR`")
	flags.StringVar(&f.tsRuntime, "ts-runtime", "", "copy the TypeScript runtime to `DIR` (default: schemart in the TypeScript folder)")
	flags.BoolVar(&f.output.TS.Open, "ts-open", false, "give an index signature to every object type that allows unlisted members, as edition 1 does")
	flags.BoolVar(&f.output.TypesOnly, "types-only", false, "write plain types and enum constants, and no runtime")
	flags.StringVar(&f.output.Root, "root", "", "the `NAME` of the schema's own type (default: its short title, or the file's name)")
	flags.StringArrayVar(&f.names, "name", nil, "name the type of the schema at a JSON pointer: `POINTER=NAME`")
	flags.BoolVar(&f.output.Prefix, "prefix", false, "start the names of inline types with their root's")
	flags.StringSliceVar(&f.output.Only, "only", nil, "keep only these types and what they need: `NAME,...`")
	flags.StringSliceVar(&f.output.Operations, "operation", nil, "keep only these operations of an API, each an id or such as \"GET /pets\": `ID,...`")
	flags.StringSliceVar(&f.output.OperationTags, "operation-tag", nil, "keep only the operations of an API that have one of these tags: `TAG,...`")
	flags.BoolVar(&f.check, "check", false, "write nothing; print a diff of what is stale, missing or left over, and exit with 1")
	flags.BoolVar(&f.watch, "watch", false, "generate again whenever the config or a schema changes")
	flags.StringSliceVar(&f.output.Export, "export", nil, "add each root's schema for mcp, openai, anthropic, gemini or tool, and the code that reads a model's replies: `TARGET,...`")
	addChoice(cmd, false, &f.numbers, "numbers", "hold numbers as int64 and float64, or as written (default native)", "native", "exact")
	addChoice(cmd, false, &f.edition, "edition", "the edition of generated code (default 1)", "1", "2")
	addChoice(cmd, false, &f.importExtension, "ts-import-extension", "what relative imports end in (default js)", "js", "ts", "none")
	return cmd
}

// settings returns the run that the config file and the flags describe together.
func (f *generateFlags) settings(cmd *cobra.Command, schemas []string) (gen.Config, error) {
	if len(schemas) == 0 {
		for _, name := range []string{"go", "package", "ts", "root", "name", "prefix", "only", "operation", "operation-tag", "export", "ts-open", "types-only"} {
			if cmd.Flags().Changed(name) {
				return gen.Config{}, fmt.Errorf("--%s needs a SCHEMA; give one, or set this in %s", name, gen.ConfigFile)
			}
		}
	}
	c, err := f.load()
	if err != nil {
		return c, err
	}
	c.GoRuntime = cmp.Or(f.runtime, c.GoRuntime)
	c.TSRuntime = cmp.Or(f.tsRuntime, c.TSRuntime)
	c.TSImportExtension = cmp.Or(f.importExtension.value, c.TSImportExtension)
	if f.edition.value != "" {
		c.Edition, _ = strconv.Atoi(f.edition.value) // one of the choices
	}
	if f.numbers.value != "" {
		c.ExactNumbers = f.numbers.value == "exact"
	}
	if len(schemas) == 0 {
		return c, nil
	}

	o := f.output
	o.Schemas, o.Names = schemas, map[string]string{}
	for _, pair := range f.names {
		cut := strings.LastIndexByte(pair, '=')
		if cut < 0 {
			return c, fmt.Errorf("--name takes POINTER=NAME; got %q", pair)
		}
		o.Names[pair[:cut]] = pair[cut+1:]
	}
	if o.Go.Dir == "" && (o.Go.Package != "" || f.runtime != "") {
		return c, errors.New("--package and --runtime go with --go")
	}
	if o.TS.Dir == "" && (o.TS.Open || f.tsRuntime != "" || f.importExtension.value != "") {
		return c, errors.New("--ts-open, --ts-runtime and --ts-import-extension go with --ts")
	}
	c.Outputs = []gen.Output{o}
	return c, nil
}
