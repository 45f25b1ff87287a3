package pipeline

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Schema is one schema that was loaded alone.
type Schema struct {
	// Root is nil only where there are Resources of several kinds.
	Root *graph.Node
	// Resources lists the kinds and versions, if the schema is whole CRDs.
	Resources []graph.Resource
	Warnings  []*source.Diagnostic
}

// LoadSchema is Load for the tools that make something from a single schema: a file, which may have a fragment. Where
// an API description is read for one side, the members of the other are left out.
func LoadSchema(schema string, d config.Dialect) (*Schema, error) {
	input := find.Input(schema)
	loaded, err := loadAlone([]resolve.Input{input}, d, true)
	if err == nil && loaded.Root == nil {
		return nil, source.Problem(input.Path, "there are several kinds here; name one, as in %s#%s", input.Path, loaded.Resources[0].Schema.Definition)
	}
	return loaded, err
}

// LoadToValidate reads a single schema, or CRDs, which may also be a folder or a glob.
func LoadToValidate(schema string, d config.Dialect) (*Schema, error) {
	inputs, err := find.Schemas(schema)
	if err != nil {
		return nil, err
	}
	return loadAlone(inputs, d, false)
}

func loadAlone(inputs []resolve.Input, d config.Dialect, omitsOtherSide bool) (*Schema, error) {
	options, err := d.Options()
	if err != nil {
		return nil, err
	}
	options.Reading.OmitsOtherSide = omitsOtherSide
	for i := range inputs {
		inputs[i].Reading = options.Reading
	}
	g, warnings, err := resolve.Load(inputs, options)
	if err != nil {
		return nil, err
	}
	if crds := resourcesOf(g); crds.Resources != nil {
		crds.Warnings = warnings
		return crds, nil
	}
	root, path := g.Roots[0], inputs[0].Path
	switch {
	case len(inputs) > 1:
		return nil, source.Problem(path, "this is one of %d files, and only CRDs can be given together; name one schema", len(inputs))
	case root.Node == nil && len(root.Definitions) == 0:
		return nil, source.Problem(path, "this is a set of definitions, not one schema; add one")
	case root.Node == nil:
		return nil, source.Problem(path, "this is a set of definitions, not one schema; name one, as in %s", firstDefinition(root))
	case root.Node.IsTrue() && len(root.Definitions) > 0:
		warnings = append(warnings, source.Errorf(root.Node.Pos,
			"this schema has only definitions, so every document is valid; name one, as in %s", firstDefinition(root)))
	}
	return &Schema{Root: root.Node, Warnings: warnings}, nil
}

// firstDefinition spells the argument that names a root's first definition.
func firstDefinition(root *graph.Root) string {
	first := root.Definitions[0]
	if root.Outline != nil {
		return root.Document.Path + "#" + source.Fragment(first.Definition)
	}
	return root.Document.Path + "#" + source.Fragment(first.Pointer)
}

// resourcesOf gathers the kinds of all the CRDs. If there is one kind, its stored version is the Root.
func resourcesOf(g *graph.Graph) *Schema {
	s := &Schema{}
	for _, root := range g.Roots {
		if root.Outline != nil {
			s.Resources = append(s.Resources, root.Outline.Resources...)
		}
	}
	stored := slices.DeleteFunc(slices.Clone(s.Resources), func(r graph.Resource) bool { return !r.Storage })
	if len(stored) == 1 {
		s.Root = stored[0].Schema
	}
	return s
}
