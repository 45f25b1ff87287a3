package override

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/atombender/go-jsonschema/pkg/schemas"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gotype"
)

// extension is go-jsonschema's keyword goJSONSchema on one schema.
type extension struct {
	schemas.GoJSONSchemaExtension
	node  *graph.Node
	owner *config.Target // in whose package its type is looked up
	at    config.Setting
}

// readExtensions applies goJSONSchema in all the schemas that the targets reach.
func (s *Set) readExtensions(targets config.Targets) error {
	all, err := findExtensions(targets)
	if err != nil {
		return err
	}
	var imports []string
	for _, x := range all {
		imports = append(imports, x.Imports...)
	}
	slices.Sort(imports)
	imports = slices.Compact(imports)
	for _, x := range all {
		if err := s.extendField(x); err != nil {
			return err
		}
		if err := s.extendType(x, imports); err != nil {
			return err
		}
	}
	return nil
}

func findExtensions(targets config.Targets) ([]extension, error) {
	var all []extension
	seen := map[*graph.Node]bool{}
	for _, t := range targets {
		for _, n := range graph.Reachable(t.Nodes()...) {
			value := n.Source.Get("goJSONSchema")
			if value == nil || seen[n] {
				continue
			}
			seen[n] = true
			x := extension{node: n, owner: t, at: config.SettingOf(value)}
			if i := slices.IndexFunc(targets, func(t *config.Target) bool { return t.Lists(n.Document) }); i >= 0 {
				x.owner = targets[i]
			}
			if err := x.decode(value); err != nil {
				return nil, err
			}
			all = append(all, x)
		}
	}
	return all, nil
}

func (x *extension) decode(value *source.Value) error {
	err := json.Unmarshal(value.JSON(), &x.GoJSONSchemaExtension)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name, _, _ := strings.Cut(mismatch.Field, ".")
		return source.Errorf(x.at.Get(name).Pos, "%s cannot take this %s; correct it, or remove it",
			strings.TrimSuffix("goJSONSchema."+name, "."), mismatch.Value)
	}
	return x.at.Blame(err)
}

// extendField applies identifier, pointer and extraTags, which concern only a property's own schema.
func (s *Set) extendField(x extension) error {
	if !s.IsField(x.node) {
		return nil
	}
	field := config.GoField{Tags: map[string]string{}}
	if x.Identifier != nil {
		field.Name = *x.Identifier
	}
	for _, key := range slices.Sorted(maps.Keys(x.ExtraTags)) {
		if key == "json" {
			s.warn(x.at.Get("extraTags").Key(key), "the json tag follows from the schema, so this one is ignored; remove it")
			continue
		}
		// go-jsonschema puts a value between quotes as it is, so its authors escape it themselves.
		value, err := strconv.Unquote(`"` + x.ExtraTags[key] + `"`)
		if err != nil {
			value = x.ExtraTags[key]
		}
		field.Tags[key] = value
	}
	s.Fields[x.node] = Field{Pointer: x.Pointer}
	return s.setField([]*graph.Node{x.node}, field, x.at.Get("identifier"), x.at.Get("extraTags"))
}

// extendType applies type and nillable. An import serves a whole file in go-jsonschema, so those of
// other schemas count too, after the schema's own.
func (s *Set) extendType(x extension, imports []string) error {
	if x.Type == nil {
		return nil
	}
	at := x.at.Get("type")
	expr, err := gotype.ParseImported(*x.Type, slices.Concat(x.Imports, imports))
	if err != nil {
		return at.Blame(err)
	}
	grant := func(t *model.GoType) {
		if x.Nillable && !t.Nillable {
			s.warn(x.at.Get("nillable"), "%s has no nil, so an optional field of it is a pointer; remove nillable", t.Expr)
		}
		nilMeansAbsent := x.Nillable || strings.HasPrefix(t.Expr, "*")
		t.Nillable = t.Nillable && nilMeansAbsent
		if s.GoTypes[x.node] == nil {
			s.GoTypes[x.node] = t
		}
	}
	s.wishes[x.owner] = append(s.wishes[x.owner], &typeWish{expr: expr, at: at, grant: grant})
	return nil
}
