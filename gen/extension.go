package gen

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/atombender/go-jsonschema/pkg/schemas"

	"github.com/schemagen-go/schemagen/gen/internal/emit/golang"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gotype"
)

// extension is go-jsonschema's keyword goJSONSchema on one schema.
type extension struct {
	schemas.GoJSONSchemaExtension
	node  *graph.Node
	owner *target
	at    setting
}

// readExtensions applies goJSONSchema in all the schemas that the Go outputs reach.
func (r *run) readExtensions(targets []*target) error {
	var all []extension
	var imports []string
	seen := map[*graph.Node]bool{}
	for _, t := range targets {
		for _, n := range graph.Reachable(t.nodes()...) {
			value := n.Source.Get("goJSONSchema")
			if value == nil || seen[n] {
				continue
			}
			seen[n] = true
			x := extension{node: n, owner: t, at: setting{value: value, pos: value.Pos}}
			if i := slices.IndexFunc(targets, func(t *target) bool { return t.lists(n.Document) }); i >= 0 {
				x.owner = targets[i]
			}
			if err := x.decode(); err != nil {
				return err
			}
			all, imports = append(all, x), append(imports, x.Imports...)
		}
	}
	slices.Sort(imports)
	imports = slices.Compact(imports)
	for _, x := range all {
		if err := r.extendField(x); err != nil {
			return err
		}
		if err := r.extendType(x, imports); err != nil {
			return err
		}
	}
	return nil
}

func (x *extension) decode() error {
	err := json.Unmarshal(x.at.value.JSON(), &x.GoJSONSchemaExtension)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name, _, _ := strings.Cut(mismatch.Field, ".")
		return source.Errorf(x.at.get(name).pos, "%s cannot take this %s; correct it, or remove it",
			strings.TrimSuffix("goJSONSchema."+name, "."), mismatch.Value)
	}
	return x.at.blame(err)
}

// extendField applies identifier, pointer and extraTags, which concern only a property's own schema.
func (r *run) extendField(x extension) error {
	if !r.isField(x.node) {
		return nil
	}
	field := GoField{Tags: map[string]string{}}
	if x.Identifier != nil {
		field.Name = *x.Identifier
	}
	for _, key := range slices.Sorted(maps.Keys(x.ExtraTags)) {
		if key == "json" {
			r.warn(x.at.get("extraTags").key(key), "the json tag follows from the schema, so this one is ignored; remove it")
			continue
		}
		// go-jsonschema puts a value between quotes as it is, so its authors escape it themselves.
		value, err := strconv.Unquote(`"` + x.ExtraTags[key] + `"`)
		if err != nil {
			value = x.ExtraTags[key]
		}
		field.Tags[key] = value
	}
	r.fields[x.node] = golang.FieldOptions{Pointer: x.Pointer}
	return r.steerField([]*graph.Node{x.node}, field, x.at.get("identifier"), x.at.get("extraTags"))
}

// extendType applies type and nillable. An import serves a whole file in go-jsonschema, so those of
// other schemas count too, after the schema's own.
func (r *run) extendType(x extension, imports []string) error {
	if x.Type == nil {
		return nil
	}
	at := x.at.get("type")
	expr, err := gotype.ParseImported(*x.Type, slices.Concat(x.Imports, imports))
	if err != nil {
		return at.blame(err)
	}
	x.owner.wishes = append(x.owner.wishes, typeWish{expr: expr, at: at, grant: func(t *model.GoType) {
		if x.Nillable && !t.Nillable {
			r.warn(x.at.get("nillable"), t.Expr+" has no nil, so an optional field of it is a pointer; remove nillable")
		}
		t.Nillable = t.Nillable && (x.Nillable || strings.HasPrefix(t.Expr, "*"))
		if r.goTypes[x.node] == nil {
			r.goTypes[x.node] = t
		}
	}})
	return nil
}

func (r *run) warn(at setting, message string) {
	d := Diagnostic{at.pos.File, at.pos.Line, at.pos.Column, message}
	if !slices.Contains(r.result.Warnings, d) {
		r.result.Warnings = append(r.result.Warnings, d)
	}
}

// nodes returns the schemas that an output lists, and their definitions.
func (t *target) nodes() (nodes []*graph.Node) {
	for _, root := range t.roots {
		if nodes = append(nodes, root.Definitions...); root.Node != nil {
			nodes = append(nodes, root.Node)
		}
	}
	return nodes
}

func (t *target) lists(doc *graph.Document) bool {
	return slices.ContainsFunc(t.roots, func(root *graph.Root) bool { return root.Document == doc })
}
