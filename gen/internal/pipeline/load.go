package pipeline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
)

// Loaded is the schemas of a run.
type Loaded struct {
	Config   config.Config
	Graph    *graph.Graph
	Targets  config.Targets
	Warnings []*source.Diagnostic

	inputs  [][]resolve.Input
	options resolve.Options
}

// Load finds and reads the schemas of a config that has passed its Check. If a schema is at fault,
// the error comes with a result that has only the Graph so far.
func Load(c config.Config) (*Loaded, error) {
	options, err := c.Options()
	if err != nil {
		return nil, err
	}
	inputs, err := findInputs(c)
	if err != nil {
		return nil, err
	}
	for _, o := range c.Outputs {
		if readsPlainly(c, o) && (o.SelectsOperations() || cmp.Or(o.Side, c.Side) != "") {
			return nil, o.Written.Errorf("edition 1 knows no operations and no sides; %s", o.Written.Either("pass --edition 2", "set edition: 2"))
		}
	}
	loaded, err := loadByEdition(c, inputs, options)
	if err != nil {
		return loaded, err
	}
	return loaded, checkOperationsExist(loaded.Targets)
}

func readsPlainly(c config.Config, o config.Output) bool {
	return !edition.Numbered(c.EditionOf(o)).ReadsAPIs
}

// loadByEdition reads each API description as the edition of its output does.
func loadByEdition(c config.Config, inputs [][]resolve.Input, options resolve.Options) (*Loaded, error) {
	byEdition := make([][]resolve.Input, len(inputs))
	for i, o := range c.Outputs {
		for _, input := range inputs[i] {
			input.Reading.AsPlain = readsPlainly(c, o)
			byEdition[i] = append(byEdition[i], input)
		}
		// A description that no output lists keeps its types for as long as any output is of edition 1.
		options.Reading.AsPlain = options.Reading.AsPlain || readsPlainly(c, o)
	}
	return LoadInputs(c, byEdition, options)
}

// Part is an input with what an output asks of it. Outputs may share an API description, if each asks for other
// operations or for another side.
type Part struct {
	input resolve.Input
	asked string
}

// PartOf returns a value that is equal where two outputs list the same thing.
func PartOf(c config.Config, o config.Output, input resolve.Input) Part {
	return Part{find.Identity(input), fmt.Sprint(cmp.Or(o.Side, c.Side), o.Operations, o.OperationTags)}
}

// findInputs returns the inputs of each output.
func findInputs(c config.Config) ([][]resolve.Input, error) {
	inputs := make([][]resolve.Input, len(c.Outputs))
	owners := map[Part]int{}
	for i, o := range c.Outputs {
		for j, text := range o.Schemas {
			at := o.Written.Get("schemas").Item(j)
			found, err := find.Schemas(text)
			if err != nil {
				return nil, at.Blame(err)
			}
			for _, input := range found {
				key := PartOf(c, o, input)
				owner, isListed := owners[key]
				switch {
				case !isListed:
					owners[key] = i
					inputs[i] = append(inputs[i], input)
				case owner != i:
					return nil, at.Blame(source.Problem(input.Path, "two outputs list this schema; keep it in one, from which the other will import it"))
				}
			}
		}
	}
	return inputs, nil
}

// LoadInputs is Load for a caller that has found the files itself: inputs[i] are those of
// c.Outputs[i]. An output without any gets no target. API descriptions are read by their own rules, unless the
// inputs say otherwise, and each input gets the side and the selection of its output.
func LoadInputs(c config.Config, inputs [][]resolve.Input, options resolve.Options) (*Loaded, error) {
	var all []resolve.Input
	for i, o := range c.Outputs {
		for _, input := range inputs[i] {
			input.Reading.Side = graph.Side(cmp.Or(o.Side, c.Side))
			input.Reading.OmitsOtherSide = options.Reading.OmitsOtherSide
			input.Selection = selectionOf(o)
			all = append(all, input)
		}
	}
	g, warnings, err := resolve.Load(all, options)
	if err != nil {
		return &Loaded{Graph: g}, err
	}
	loaded := &Loaded{Config: c, Graph: g, Warnings: warnings, inputs: inputs, options: options}
	roots := g.Roots
	for i, o := range c.Outputs {
		if n := len(inputs[i]); n > 0 {
			loaded.Targets = append(loaded.Targets, &config.Target{Output: o, Roots: roots[:n], Graph: g})
			roots = roots[n:]
		}
	}
	return loaded, nil
}

// AsGenerated returns the schemas as Load reads them, for a result of LoadInputs.
func (l *Loaded) AsGenerated() (*Loaded, error) {
	isOld := func(o config.Output) bool { return readsPlainly(l.Config, o) }
	if !l.Graph.HasDescription || !slices.ContainsFunc(l.Config.Outputs, isOld) {
		return l, nil
	}
	return loadByEdition(l.Config, l.inputs, l.options)
}

// OfSide reads the schemas again, with only the members that travel on one side. The roots are in the same order.
func (l *Loaded) OfSide(side graph.Side) (*Loaded, error) {
	c, options := l.Config, l.options
	c.Outputs = slices.Clone(c.Outputs)
	for i := range c.Outputs {
		c.Outputs[i].Side = string(side)
	}
	options.Reading = resolve.Reading{Side: side, OmitsOtherSide: true}
	return LoadInputs(c, l.inputs, options)
}

// files returns the files that were read or looked for. l may be nil.
func (l *Loaded) files() []string {
	if l == nil || l.Graph == nil {
		return nil
	}
	return slices.Concat(l.Graph.Files, l.Graph.Missing)
}
