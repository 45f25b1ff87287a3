package override

import (
	"maps"
	"regexp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Field is what the user has said of a Go field, apart from its name.
type Field struct {
	Tags map[string]string
	// Pointer, if set, says whether the field is a pointer.
	Pointer *bool
}

// IsField reports whether a schema is that of a listed member or of a tuple's item.
func (s *Set) IsField(n *graph.Node) bool { return s.fieldSchemas[n] }

func fieldSchemas(g *graph.Graph) map[*graph.Node]bool {
	found := map[*graph.Node]bool{}
	for _, parent := range g.Nodes {
		for _, p := range parent.Object.Properties {
			found[p.Schema] = true
		}
		for _, item := range parent.Array.Prefix {
			found[item] = true
		}
	}
	return found
}

// readFields reads go.tags and go.fields.
func (s *Set) readFields(t *config.Target) error {
	for i, key := range t.Go.Tags {
		if err := checkTagKey(key); err != nil {
			return t.Written.Get("go", "tags").Item(i).Blame(err)
		}
	}
	read := func(nodes []*graph.Node, field config.GoField, at config.Setting) error {
		if !s.IsField(nodes[0]) {
			return at.Blame(source.Errorf(nodes[0].Pos, "this schema is not that of a field; point at a member of properties"))
		}
		return s.setField(nodes, field, at.Get("name"), at.Get("tags"))
	}
	return config.EachPlace(t, t.Go.Fields, t.Written.Get("go", "fields"), read)
}

// setField lays a name and tags over those that the nodes have so far.
func (s *Set) setField(nodes []*graph.Node, field config.GoField, nameAt, tagsAt config.Setting) error {
	if field.Name != "" && !naming.IsExported(field.Name) {
		return nameAt.Errorf("%q cannot name a field; use letters and digits, starting with a capital", field.Name)
	}
	for _, key := range slices.Sorted(maps.Keys(field.Tags)) {
		if err := checkTagKey(key); err != nil {
			return tagsAt.Key(key).Blame(err)
		}
	}
	for _, n := range nodes {
		if field.Name != "" {
			s.FieldNames[n] = field.Name
		}
		if len(field.Tags) > 0 {
			options := s.Fields[n]
			tags := map[string]string{}
			maps.Copy(tags, options.Tags)
			maps.Copy(tags, field.Tags)
			options.Tags = tags
			s.Fields[n] = options
		}
	}
	return nil
}

// A tag's value is quoted when it is printed, so only its key can break out.
var tagKey = regexp.MustCompile(`^[\w.-]+$`)

func checkTagKey(key string) error {
	switch {
	case key == "json":
		return source.Problem("", "the json tag follows from the schema; remove this one")
	case !tagKey.MatchString(key):
		return source.Problem("", "%q cannot be the key of a struct tag; use letters, digits, _, - and .", key)
	}
	return nil
}
