package migrate

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
)

// fromJSONSchema runs go-jsonschema in memory, and gives each of its packages an output.
func fromJSONSchema(args []string, d config.Dialect) (*origin, error) {
	command, err := ParseCommand(args)
	if err != nil {
		return nil, source.Problem("", "%v", err)
	}
	packages, err := runOnAllFiles(command, d)
	if err != nil {
		return nil, err
	}
	c := config.Config{Dialect: d}
	for _, p := range packages {
		// go-jsonschema starts inline names with their root's too, which leaves fewer to list.
		o := config.Output{Prefix: true, TypesOnly: command.config.OnlyModels}
		o.Go = config.GoOutput{Dir: p.Dir, Package: p.Name, Tags: command.Tags()}
		for _, doc := range p.Documents {
			o.Schemas = append(o.Schemas, doc.Path)
		}
		c.Outputs = append(c.Outputs, o)
	}
	names := func(m *pipeline.Modeled) Names { return matchTargets(m, packages) }
	return &origin{config: c, packages: packages, names: names}, nil
}

// runOnAllFiles runs go-jsonschema on the command's files and on those that they refer to.
func runOnAllFiles(command *Command, d config.Dialect) ([]*Package, error) {
	options, err := d.Options()
	if err != nil {
		return nil, err
	}
	var inputs []resolve.Input
	for _, file := range command.Files {
		inputs = append(inputs, resolve.Input{Path: file})
	}
	// go-jsonschema generates all of a file that it refers to, so each such file is an input too.
	for {
		g, _, err := resolve.Load(inputs, options)
		if err != nil {
			return nil, err
		}
		known := len(inputs)
		for _, file := range g.Files {
			if input := (resolve.Input{Path: file}); !slices.Contains(inputs, input) {
				inputs = append(inputs, input)
			}
		}
		if len(inputs) > known {
			continue
		}
		packages, err := command.Run(g)
		if err != nil {
			return nil, source.Problem("", "go-jsonschema fails on this command line (%v); give one that it can run, or start anew with schemagen init", err)
		}
		return packages, nil
	}
}
