package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Find returns the schema at a place, and any copies of it that the graph has. A place is how a
// setting names a schema: "/properties/items" where the target has one file, or else
// "order.json#/properties/items".
func (t *Target) Find(place string) ([]*graph.Node, error) {
	file, pointer := splitPlace(place)
	doc, err := t.findDocument(file, place)
	if err != nil {
		return nil, err
	}
	var found []*graph.Node
	for _, n := range t.Graph.Nodes {
		if n.Document == doc && n.Pointer == pointer {
			found = append(found, n)
		}
	}
	isDerived := func(n *graph.Node) bool { return n.Derived }
	if written := slices.DeleteFunc(slices.Clone(found), isDerived); len(written) > 0 {
		return written, nil
	}
	if found == nil {
		pos, advice := lastStep(doc.Value, pointer)
		return nil, source.Errorf(pos, "there is no schema at %q; %s", place, advice)
	}
	return found, nil
}

func splitPlace(place string) (file, pointer string) {
	file, fragment, hasHash := strings.Cut(place, "#")
	hashIsInName := strings.HasPrefix(place, "/") && !strings.Contains(place, "#/") // as in /properties/c#
	if !hasHash || hashIsInName {
		return "", place
	}
	return file, find.UnescapeFragment(fragment)
}

// lastStep follows a pointer as far as it goes, and says where it stopped and what to try.
func lastStep(at *source.Value, pointer string) (pos source.Pos, advice string) {
	advice = "a pointer looks like /properties/items or /$defs/item"
	tokens := strings.Split(pointer, "/")[1:]
	for _, token := range tokens {
		next := at.Find("/" + token)
		if next != nil {
			at = next
			continue
		}
		var names []string
		for _, m := range at.Members {
			names = append(names, m.Name)
		}
		if nearest, ok := impl.Nearest(token, names); ok {
			advice = "did you mean " + nearest + " for " + token + "?"
		}
		break
	}
	return at.Pos, advice
}

// findDocument returns the document with a path, or else the only one with that name.
func (t *Target) findDocument(file, place string) (*graph.Document, error) {
	if file == "" {
		doc := t.Roots[0].Document
		if slices.ContainsFunc(t.Roots, func(root *graph.Root) bool { return root.Document != doc }) {
			return nil, source.Problem("", "%q does not say which schema it points into; write it as %s#%s", place, doc.Name, strings.TrimPrefix(place, "#"))
		}
		return doc, nil
	}
	var byName []*graph.Document
	seen := map[string]bool{}
	// A file that outputs read in different ways has a document for each, so the target's own come first.
	for _, n := range slices.Concat(graph.Reachable(t.Nodes()...), t.Graph.Nodes) {
		doc := n.Document
		if doc == nil || seen[doc.Path+doc.Name] {
			continue
		}
		seen[doc.Path+doc.Name] = true
		if paths.Same(doc.Path, t.Written.resolve(file)) {
			return doc, nil
		}
		if doc.Name == file {
			byName = append(byName, doc)
		}
	}
	if len(byName) != 1 {
		return nil, source.Problem(file, "%q must name one of the schemas, or a file that they refer to; give its path", place)
	}
	return byName[0], nil
}

// EachPlace calls use for each entry of a map that is keyed by places, in the order of its keys. It
// passes the schemas at the place, the entry's value, and where that was written below at.
func EachPlace[T any](t *Target, places map[string]T, at Setting, use func([]*graph.Node, T, Setting) error) error {
	for _, place := range slices.Sorted(maps.Keys(places)) {
		nodes, err := t.Find(place)
		if err != nil {
			return at.Key(place).Blame(err)
		}
		if err := use(nodes, places[place], at.Get(place)); err != nil {
			return err
		}
	}
	return nil
}

// WithoutMissingPlaces returns a copy of the target without the settings whose places it lacks.
func (t *Target) WithoutMissingPlaces() *Target {
	kept := *t
	kept.Names = existingPlaces(t, t.Names)
	kept.Go.Types = existingPlaces(t, t.Go.Types)
	kept.Go.Fields = existingPlaces(t, t.Go.Fields)
	kept.Go.Constants = existingPlaces(t, t.Go.Constants)
	return &kept
}

func existingPlaces[T any](t *Target, places map[string]T) map[string]T {
	places = maps.Clone(places)
	maps.DeleteFunc(places, func(place string, _ T) bool {
		_, err := t.Find(place)
		return err != nil
	})
	return places
}
