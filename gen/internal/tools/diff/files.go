package diff

import (
	"os"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
)

// Files compares two schema files, which may have fragments, or two folders. The generated API has the names of the
// output of c that lists one of the schemas, if any does.
func Files(oldSchema, newSchema string, c config.Config, o Options) (*Report, error) {
	d, err := newDiffer(c, o)
	if err != nil {
		return nil, err
	}
	oldInput, newInput := find.Input(oldSchema), find.Input(newSchema)
	oldInputs, newInputs := []resolve.Input{oldInput}, []resolve.Input{newInput}
	hasFolder := paths.IsFolder(oldInput.Path) || paths.IsFolder(newInput.Path)
	if hasFolder {
		if oldInputs, err = find.Schemas(oldSchema); err != nil {
			return nil, err
		}
		if newInputs, err = find.Schemas(newSchema); err != nil {
			return nil, err
		}
	}
	output, listedAs, isListed := outputListing(c, slices.Concat(newInputs, oldInputs)...)
	c.Outputs = []config.Output{output}
	before, err := load(c, [][]resolve.Input{oldInputs}, nil)
	if err != nil {
		return nil, err
	}
	after, err := load(c, [][]resolve.Input{newInputs}, nil)
	if err != nil {
		return nil, err
	}
	d.report.Warnings = slices.Clone(after.Warnings)

	heirs := pair(before, after, oldInput.Path, newInput.Path)
	heirs.targets[0] = 0
	heirs.pairIfSingle(heirs.unpaired(before.Graph.Roots), heirs.unpaired(after.Graph.Roots))
	for _, root := range heirs.unpaired(after.Graph.Roots) {
		d.warn(source.Pos{File: root.Document.Path}, "this schema is not in %s, so it is compared with nothing", oldSchema)
	}
	if err := d.compareAll(before, after, heirs); err != nil {
		return nil, err
	}
	if !isListed && c.Edition == 0 && after.Graph.HasDescription {
		before.Config.Edition, after.Config.Edition = edition.Latest, edition.Latest // the first cannot read all descriptions
	}
	if len(oldInputs) > 1 || len(newInputs) > 1 {
		listedAs = ""
	}
	if err := d.compareAPI(newVersion(before, os.ReadFile), newVersion(after, os.ReadFile), heirs, listedAs); err != nil {
		return nil, err
	}
	return &d.report, nil
}

// outputListing looks for an output that lists one of the inputs, trying those in order. It returns
// the output and that input's path, or else an output without settings for the first input.
func outputListing(c config.Config, inputs ...resolve.Input) (o config.Output, path string, isListed bool) {
	for _, input := range inputs {
		isInput := func(other resolve.Input) bool { return find.Identity(other) == find.Identity(input) }
		for _, o := range c.Outputs {
			for _, text := range o.Schemas {
				listed, _ := find.Schemas(text) // a schema that cannot be found is not the one that was asked for
				if slices.ContainsFunc(listed, isInput) {
					return o, input.Path, true
				}
			}
		}
	}
	path = inputs[0].Path
	return config.Output{Schemas: []string{path}, Go: config.GoOutput{Dir: "."}}, path, false
}
