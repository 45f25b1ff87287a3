package diff

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// compareDescriptions compares two versions of a whole API description, or of CRDs.
func (d *differ) compareDescriptions(before, after *pipeline.Loaded, was, now *graph.Root) error {
	input := inputName(now)
	d.add(input, compat.CompareResources(was.Outline.Resources, now.Outline.Resources, d.compat))
	if len(was.Outline.Operations)+len(now.Outline.Operations) > 0 {
		old, err := d.sidesOf(before, was)
		if err != nil {
			return err
		}
		current, err := d.sidesOf(after, now)
		if err != nil {
			return err
		}
		d.add(input, compat.CompareOperations(old, current, d.compat))
	}
	d.add(input, d.compareComponents(was, now))
	d.add(input, compat.Unjudged(was, now, d.compat.Directions[0]))
	d.sayWhatIsNotCompared(was, now)
	return nil
}

// compareComponents compares the named schemas of a description. Nobody knows on which side a schema travels that
// no operation uses, so it is compared as a plain definition. Of the others only the names are left to compare.
func (d *differ) compareComponents(was, now *graph.Root) []compat.Change {
	isDerived := func(n *graph.Node) bool { return n.Derived }
	unused := *was
	unused.Definitions = slices.DeleteFunc(slices.Clone(was.Definitions), isDerived)
	if d.Definitions {
		return compat.Compare(&unused, now, d.compat)
	}
	isUsed := usedSchemas(was.Outline)
	oldNames, newNames := namesOf(was), namesOf(now)
	lost := slices.DeleteFunc(slices.Clone(unused.Definitions), func(n *graph.Node) bool { return !isUsed[n] || newNames[n.Definition] })
	unused.Definitions = slices.DeleteFunc(unused.Definitions, func(n *graph.Node) bool { return isUsed[n] })

	added, changes := split(compat.Compare(&unused, now, d.compat), func(c compat.Change) bool { return c.Rule == compat.DefinitionAdded })
	isNew := map[string]bool{}
	for _, c := range added {
		isNew[c.Definition] = !oldNames[c.Definition]
	}
	gained := slices.DeleteFunc(slices.Clone(now.Definitions), func(n *graph.Node) bool { return !isNew[n.Definition] })
	return append(changes, compat.CompareNames(lost, gained)...)
}

func namesOf(root *graph.Root) map[string]bool {
	names := map[string]bool{}
	for _, n := range root.Definitions {
		names[n.Definition] = true
	}
	return names
}

func usedSchemas(outline *graph.Outline) map[*graph.Node]bool {
	var tops []*graph.Node
	for _, o := range outline.Operations {
		tops = append(tops, o.Params)
		for _, b := range o.Bodies {
			tops = append(tops, b.Schema)
		}
	}
	isUsed := map[*graph.Node]bool{}
	for _, n := range graph.Reachable(slices.DeleteFunc(tops, func(n *graph.Node) bool { return n == nil })...) {
		isUsed[n] = true
	}
	return isUsed
}

// sidesOf reads a root's version again for each side, unless that was done for another of its roots.
func (d *differ) sidesOf(version *pipeline.Loaded, root *graph.Root) (compat.Sides, error) {
	sides := compat.Sides{}
	for _, side := range []graph.Side{graph.Request, graph.Response} {
		key := sideKey{version, side}
		if d.sides[key] == nil {
			loaded, err := version.OfSide(side)
			if err != nil {
				return nil, err
			}
			d.sides[key] = loaded.Graph
		}
		sides[side] = d.sides[key].Roots[slices.Index(version.Graph.Roots, root)].Outline
	}
	return sides, nil
}

type sideKey struct {
	version *pipeline.Loaded
	side    graph.Side
}

func (d *differ) sayWhatIsNotCompared(was, now *graph.Root) {
	file := source.Pos{File: now.Document.Path}
	if len(now.Outline.Resources) > 0 {
		d.warn(file, "only the versions and their schemas are judged; not CEL rules, scope, names, subresources or conversion")
	}
	if len(was.Outline.Operations) > 0 {
		d.warn(file, "only operations, parameters and JSON bodies are judged; not security, servers, headers of responses and messages, styles of parameters, or what other bodies hold")
	}
}
