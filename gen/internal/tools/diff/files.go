package diff

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
)

// Files compares two schema files, which may have fragments. The generated API has the names of the
// output of c that lists one of them, if any does.
func Files(oldSchema, newSchema string, c config.Config, o Options) (*Report, error) {
	d, err := newDiffer(c, o)
	if err != nil {
		return nil, err
	}
	oldInput, newInput := find.Input(oldSchema), find.Input(newSchema)
	output, listedAs, isListed := outputListing(c, newInput, oldInput)
	c.Outputs = []config.Output{output}
	before, err := load(c, [][]resolve.Input{{oldInput}}, nil)
	if err != nil {
		return nil, err
	}
	after, err := load(c, [][]resolve.Input{{newInput}}, nil)
	if err != nil {
		return nil, err
	}
	d.report.Warnings = slices.Clone(after.Warnings)
	if err := d.compare(before, after, before.Graph.Roots[0], after.Graph.Roots[0]); err != nil {
		return nil, err
	}
	if !isListed && c.Edition == 0 && after.Graph.HasDescription {
		before.Config.Edition, after.Config.Edition = edition.Latest, edition.Latest // the first cannot read all descriptions
	}
	if err := d.compareAPI(before, after, map[int]int{0: 0}, listedAs); err != nil {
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
