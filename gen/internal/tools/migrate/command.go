package migrate

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/atombender/go-jsonschema/pkg/generator"
	"github.com/spf13/pflag"
)

// Command is a command line of go-jsonschema.
type Command struct {
	Files  []string
	config generator.Config
}

// ParseCommand reads the arguments of go-jsonschema.
func ParseCommand(args []string) (*Command, error) {
	var c generator.Config
	var packages, outputs, roots []string
	flags := pflag.NewFlagSet("go-jsonschema", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolP("verbose", "v", false, "")
	flags.BoolVarP(&c.ExtraImports, "extra-imports", "e", false, "")
	flags.BoolVarP(&c.StructNameFromTitle, "struct-name-from-title", "t", false, "")
	flags.StringVarP(&c.DefaultPackageName, "package", "p", "", "")
	flags.StringVarP(&c.DefaultOutputName, "output", "o", "-", "")
	flags.StringSliceVar(&c.Tags, "tags", []string{"json", "yaml", "mapstructure"}, "")
	for name, value := range map[string]*[]string{
		"schema-package": &packages, "schema-output": &outputs, "schema-root-type": &roots,
		"capitalization": &c.Capitalizations, "resolve-extension": &c.ResolveExtensions, "yaml-extension": &c.YAMLExtensions,
	} {
		flags.StringSliceVar(value, name, nil, "")
	}
	for name, value := range map[string]*bool{
		"only-models": &c.OnlyModels, "min-sized-ints": &c.MinSizedInts, "minimal-names": &c.MinimalNames,
		"disable-readonly-validation": &c.DisableReadOnlyValidation, "disable-custom-types-for-maps": &c.DisableCustomTypesForMaps,
		"disable-omitempty": &c.DisableOmitEmpty, "disable-omitzero": &c.DisableOmitZero,
	} {
		flags.BoolVar(value, name, false, "")
	}
	switch err := flags.Parse(args); {
	case err != nil:
		return nil, fmt.Errorf("%w; give the flags that go-jsonschema takes", err)
	case flags.NArg() == 0:
		return nil, errors.New("the command line names no schema; give it whole, as in: schemagen migrate -p order -o order/order.go order.json")
	case slices.Contains(flags.Args(), "-"):
		return nil, errors.New("a config cannot read standard input; save the schema in a file, and name that")
	case c.DefaultPackageName == "" && len(packages) == 0:
		return nil, errors.New("the command line names no package; give -p NAME, as go-jsonschema needs")
	}

	byID := map[string]*generator.SchemaMapping{}
	mappingFlags := []struct {
		pairs []string
		set   func(m *generator.SchemaMapping, value string)
	}{
		{packages, func(m *generator.SchemaMapping, value string) { m.PackageName = value }},
		{outputs, func(m *generator.SchemaMapping, value string) { m.OutputName = value }},
		{roots, func(m *generator.SchemaMapping, value string) { m.RootType = value }},
	}
	for _, flag := range mappingFlags {
		for _, pair := range flag.pairs {
			id, value, ok := strings.Cut(pair, "=")
			if !ok {
				return nil, fmt.Errorf("%q has no =; write it as ID=VALUE", pair)
			}
			if byID[id] == nil {
				byID[id] = &generator.SchemaMapping{SchemaID: id, PackageName: c.DefaultPackageName, OutputName: c.DefaultOutputName}
			}
			flag.set(byID[id], value)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		c.SchemaMappings = append(c.SchemaMappings, *byID[id])
	}
	return &Command{Files: flags.Args(), config: c}, nil
}

// Tags returns the keys of the struct tags that every field gets beside json.
func (c *Command) Tags() []string {
	return slices.DeleteFunc(slices.Clone(c.config.Tags), func(key string) bool { return key == "json" })
}

// destination returns the package and the file that the schema with an $id goes to.
func (c *Command) destination(id string) (pkg, file string) {
	for _, m := range c.config.SchemaMappings {
		if m.SchemaID == id {
			return m.PackageName, m.OutputName
		}
	}
	return c.config.DefaultPackageName, c.config.DefaultOutputName
}
