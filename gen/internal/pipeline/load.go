package pipeline

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Loaded is the schemas of a run.
type Loaded struct {
	Config   config.Config
	Graph    *graph.Graph
	Targets  config.Targets
	Warnings []*source.Diagnostic

	options resolve.Options
}

// Load finds and reads the schemas of a config that has passed its Check. If a schema is at fault,
// the error comes with a result that has only the Graph so far.
func Load(c config.Config) (*Loaded, error) {
	options, err := c.Options()
	if err != nil {
		return nil, err
	}
	inputs, err := findInputs(c.Outputs)
	if err != nil {
		return nil, err
	}
	return LoadInputs(c, inputs, options)
}

// findInputs returns the inputs of each output.
func findInputs(outputs []config.Output) ([][]resolve.Input, error) {
	inputs := make([][]resolve.Input, len(outputs))
	owners := map[resolve.Input]int{}
	for i, o := range outputs {
		for j, text := range o.Schemas {
			at := o.Written.Get("schemas").Item(j)
			found, err := find.Schemas(text)
			if err != nil {
				return nil, at.Blame(err)
			}
			for _, input := range found {
				owner, isListed := owners[find.Identity(input)]
				switch {
				case !isListed:
					owners[find.Identity(input)] = i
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
// c.Outputs[i]. An output without any gets no target.
func LoadInputs(c config.Config, inputs [][]resolve.Input, options resolve.Options) (*Loaded, error) {
	g, warnings, err := resolve.Load(slices.Concat(inputs...), options)
	if err != nil {
		return &Loaded{Graph: g}, err
	}
	loaded := &Loaded{Config: c, Graph: g, Warnings: warnings, options: options}
	roots := g.Roots
	for i, o := range c.Outputs {
		if n := len(inputs[i]); n > 0 {
			loaded.Targets = append(loaded.Targets, &config.Target{Output: o, Roots: roots[:n], Graph: g})
			roots = roots[n:]
		}
	}
	return loaded, nil
}

// LoadPart reads one more schema from the file of a root, into a graph of its own.
func (l *Loaded) LoadPart(root *graph.Root, pointer string) (*graph.Root, error) {
	g, _, err := resolve.Load([]resolve.Input{{Path: root.Document.Path, Fragment: pointer}}, l.options)
	if err != nil {
		return nil, err
	}
	return g.Roots[0], nil
}

// files returns the files that were read or looked for. l may be nil.
func (l *Loaded) files() []string {
	if l == nil || l.Graph == nil {
		return nil
	}
	return slices.Concat(l.Graph.Files, l.Graph.Missing)
}

// Schema is one schema that was loaded alone.
type Schema struct {
	Root     *graph.Node
	Warnings []*source.Diagnostic
}

// LoadSchema is Load for the tools that take a single schema: a file, which may have a fragment.
func LoadSchema(schema string, d config.Dialect) (*Schema, error) {
	options, err := d.Options()
	if err != nil {
		return nil, err
	}
	input := find.Input(schema)
	g, warnings, err := resolve.Load([]resolve.Input{input}, options)
	if err != nil {
		return nil, err
	}
	root := g.Roots[0]
	if root.Node == nil {
		advice := "add one"
		if len(root.Definitions) > 0 {
			advice = "name one, as in " + input.Path + "#" + source.Fragment(root.Definitions[0].Pointer)
		}
		return nil, source.Problem(input.Path, "this is a set of definitions, not one schema; %s", advice)
	}
	if root.Node.IsTrue() && len(root.Definitions) > 0 {
		warnings = append(warnings, source.Errorf(root.Node.Pos,
			"this schema has only definitions, so every document is valid; name one, as in %s#%s", input.Path, source.Fragment(root.Definitions[0].Pointer)))
	}
	return &Schema{Root: root.Node, Warnings: warnings}, nil
}
