package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// compareDescriptions compares two versions of a whole API description, or of CRDs.
func (d *differ) compareDescriptions(before, after *pipeline.Loaded, was, now *graph.Root) error {
	d.add(compat.CompareResources(was.Outline.Resources, now.Outline.Resources, d.compat))
	if len(was.Outline.Operations)+len(now.Outline.Operations) > 0 {
		old, err := d.sidesOf(before, was)
		if err != nil {
			return err
		}
		current, err := d.sidesOf(after, now)
		if err != nil {
			return err
		}
		d.add(compat.CompareOperations(old, current, d.compat))
	}
	// Nobody knows on which side a schema travels that no operation uses, so it is compared as a plain definition.
	unused := *was
	unused.Definitions = slices.DeleteFunc(slices.Clone(was.Definitions), func(n *graph.Node) bool { return n.Derived })
	if !d.Definitions {
		isUsed := usedSchemas(was.Outline)
		unused.Definitions = slices.DeleteFunc(unused.Definitions, func(n *graph.Node) bool { return isUsed[n] })
	}
	wasThere := func(c compat.Change) bool {
		isNamesake := func(n *graph.Node) bool { return n.Definition == c.Definition }
		return c.Rule == compat.DefinitionAdded && slices.ContainsFunc(was.Definitions, isNamesake)
	}
	d.add(slices.DeleteFunc(compat.Compare(&unused, now, d.compat), wasThere))
	d.sayWhatIsNotCompared(was, now)
	return nil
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
		d.warn(file, "only the versions and their schemas are compared; not CEL rules, defaults, scope, subresources or conversion")
	}
	if len(was.Outline.Operations) == 0 {
		return
	}
	d.warn(file, "only operations, parameters and JSON bodies are compared; not security, servers, headers of responses and messages, styles of parameters, or what other bodies hold")
	old, current := accessOf(was), accessOf(now)
	for _, key := range slices.Sorted(maps.Keys(current)) {
		if _, isKept := old[key]; isKept && old[key] != current[key] {
			d.warn(file, "%s differs, and is not compared; review it", key)
		}
	}
}

// accessOf spells what says how an API is reached, by what a message calls it.
func accessOf(root *graph.Root) map[string]string {
	spell := func(v *source.Value, pointers ...string) (text string) {
		for _, pointer := range pointers {
			text += pointer + string(cmp.Or(v.Find(pointer), &source.Value{}).JSON())
		}
		return text
	}
	texts := map[string]string{
		"the API's security":  spell(root.Document.Value, "/security", "/components/securitySchemes", "/securityDefinitions"),
		"the list of servers": spell(root.Document.Value, "/servers", "/host", "/basePath", "/schemes"),
	}
	for _, o := range root.Outline.Operations {
		texts["the security of "+o.Method+" "+o.Path] = spell(o.Source, "/security")
	}
	return texts
}
