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
	for i, o := range c.Outputs {
		readsPlainly := !edition.Numbered(c.EditionOf(o)).ReadsAPIs
		if readsPlainly && (o.SelectsOperations() || cmp.Or(o.Side, c.Side) != "") {
			return nil, o.Written.Errorf("edition 1 knows no operations and no sides; %s", o.Written.Either("pass --edition 2", "set edition: 2"))
		}
		for j := range inputs[i] {
			inputs[i][j].Reading.AsPlain = readsPlainly
		}
		// A description that no output lists keeps its types for as long as any output is of edition 1.
		options.Reading.AsPlain = options.Reading.AsPlain || readsPlainly
	}
	loaded, err := LoadInputs(c, inputs, options)
	if err != nil {
		return loaded, err
	}
	return loaded, checkOperationsExist(loaded.Targets)
}

// findInputs returns the inputs of each output.
func findInputs(c config.Config) ([][]resolve.Input, error) {
	// Outputs may share an API description, if each asks for other operations or for another side.
	type claim struct {
		input resolve.Input
		part  string
	}
	inputs := make([][]resolve.Input, len(c.Outputs))
	owners := map[claim]int{}
	for i, o := range c.Outputs {
		for j, text := range o.Schemas {
			at := o.Written.Get("schemas").Item(j)
			found, err := find.Schemas(text)
			if err != nil {
				return nil, at.Blame(err)
			}
			for _, input := range found {
				key := claim{find.Identity(input), fmt.Sprint(cmp.Or(o.Side, c.Side), o.Operations, o.OperationTags)}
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
			input.Selection = selectionOf(o)
			all = append(all, input)
		}
	}
	g, warnings, err := resolve.Load(all, options)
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
	input.Reading = options.Reading
	g, warnings, err := resolve.Load([]resolve.Input{input}, options)
	if err != nil {
		return nil, err
	}
	root := g.Roots[0]
	if kind := onlyKind(root.Outline); kind != nil {
		return &Schema{Root: kind, Warnings: warnings}, nil
	}
	if root.Node == nil {
		advice := "add one"
		switch {
		case root.Outline != nil && len(root.Definitions) > 0:
			advice = "name one, as in " + input.Path + "#" + root.Definitions[0].Definition
		case len(root.Definitions) > 0:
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

// onlyKind returns the schema of the stored version, if a file is one CRD, and otherwise nil.
func onlyKind(outline *graph.Outline) *graph.Node {
	if outline == nil {
		return nil
	}
	stored := slices.DeleteFunc(slices.Clone(outline.Resources), func(r graph.Resource) bool { return !r.Storage })
	if len(stored) != 1 {
		return nil
	}
	return stored[0].Schema
}
