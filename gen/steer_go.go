package gen

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gotype"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// typeWish is a Go type of the user's that is yet to be looked up.
type typeWish struct {
	expr    *gotype.Expr
	at      setting
	grant   func(*model.GoType)
	granted *model.GoType
}

// steerGo applies what concerns only Go. The config has the last word over a schema's extension.
func (r *run) steerGo() error {
	targets := slices.DeleteFunc(slices.Clone(r.targets), func(t *target) bool { return t.Go.Dir == "" })
	if len(targets) == 0 {
		return nil
	}
	if err := r.readExtensions(targets); err != nil {
		return err
	}
	used := map[string]bool{}
	for _, n := range r.graph.Nodes {
		used[n.Format] = true
	}
	for _, format := range slices.Sorted(maps.Keys(r.GoFormatTypes)) {
		if nearest, ok := impl.Nearest(format, slices.Sorted(maps.Keys(used))); ok && !used[format] && r.GoFormatTypes[nearest] == "" {
			r.warn(r.written.get("go", "formatTypes").key(format), fmt.Sprintf("no schema has the format %q; did you mean %q?", format, nearest))
		}
		at := r.written.get("go", "formatTypes", format)
		if err := targets[0].wish(r.GoFormatTypes[format], at, func(t *model.GoType) { r.formatTypes[format] = t }); err != nil {
			return err
		}
	}
	for _, t := range targets {
		if err := r.grantTypes(t); err != nil {
			return err
		}
	}
	return nil
}

// grantTypes reads an output's Go settings, and looks up all the types that it has been given.
func (r *run) grantTypes(t *target) error {
	for i, key := range t.Go.Tags {
		if err := checkTagKey(key); err != nil {
			return t.written.get("go", "tags").item(i).blame(err)
		}
	}
	err := eachPlace(r, t, t.Go.Fields, t.written.get("go", "fields"), func(nodes []*graph.Node, field GoField, at setting) error {
		if !r.isField(nodes[0]) {
			return at.blame(source.Errorf(nodes[0].Pos, "this schema is not that of a field; point at a member of properties"))
		}
		return r.steerField(nodes, field, at.get("name"), at.get("tags"))
	})
	if err != nil {
		return err
	}
	err = eachPlace(r, t, t.Go.Types, t.written.get("go", "types"), func(nodes []*graph.Node, text string, at setting) error {
		if !nodes[0].IsDefinition && slices.ContainsFunc(t.roots, func(root *graph.Root) bool { return root.Node == nodes[0] }) {
			return at.blame(problem("", "the schema as a whole cannot have the type %s, which would have no parser; give it to a part", text))
		}
		return t.wish(text, at, func(goType *model.GoType) {
			for _, n := range nodes {
				r.goTypes[n] = goType
			}
		})
	})
	if err != nil || len(t.wishes) == 0 {
		return err
	}

	home, err := gomodule.ImportPath(t.Go.Dir)
	if err != nil {
		return t.written.get("go", "dir").blame(err)
	}
	exprs := make([]*gotype.Expr, len(t.wishes))
	for i, w := range t.wishes {
		exprs[i] = w.expr
	}
	if t.scope, err = gotype.Load(gomodule.Existing(t.Go.Dir), home, exprs); err != nil {
		return t.wishes[0].at.blame(problem("", "%v", err))
	}
	for i, w := range t.wishes {
		goType, err := t.scope.Resolve(w.expr)
		if err != nil {
			return w.at.blame(problem("", "%v", err))
		}
		w.grant(goType)
		t.wishes[i].granted = goType
	}
	return nil
}

// checkGoTypes refuses a type of the user's that can read no value of a place that has it.
func (r *run) checkGoTypes() error {
	uses := map[*model.GoType][]model.Use{}
	replaced := r.model.Replaced()
	for _, t := range r.targets {
		for _, unit := range t.units {
			for _, d := range unit.Decls {
				if t.Go.Dir == "" || replaced[d] {
					continue
				}
				for _, u := range model.CustomUses(d.Shape) {
					uses[u.Custom] = append(uses[u.Custom], u)
				}
			}
		}
	}
	for _, t := range r.targets {
		for _, w := range t.wishes {
			for _, u := range uses[w.granted] {
				if err := t.scope.CheckFit(u); err != nil {
					return w.at.blame(source.Errorf(u.Schema.Pos, "%v", err))
				}
			}
		}
	}
	return nil
}

func (t *target) wish(text string, at setting, grant func(*model.GoType)) error {
	expr, err := gotype.Parse(text)
	if err != nil {
		return at.blame(problem("", "%v", err))
	}
	t.wishes = append(t.wishes, typeWish{expr: expr, at: at, grant: grant})
	return nil
}

func (r *run) steerField(nodes []*graph.Node, field GoField, nameAt, tagsAt setting) error {
	if field.Name != "" && !naming.IsExported(field.Name) {
		return nameAt.blame(problem("", "%q cannot name a field; use letters and digits, starting with a capital", field.Name))
	}
	for _, key := range slices.Sorted(maps.Keys(field.Tags)) {
		if err := checkTagKey(key); err != nil {
			return tagsAt.key(key).blame(err)
		}
	}
	for _, n := range nodes {
		if field.Name != "" {
			r.fieldNames[n] = field.Name
		}
		if options := r.fields[n]; len(field.Tags) > 0 {
			tags := map[string]string{}
			maps.Copy(tags, options.Tags)
			maps.Copy(tags, field.Tags)
			options.Tags = tags
			r.fields[n] = options
		}
	}
	return nil
}

// isField reports whether a schema is that of a listed member or of a tuple's item.
func (r *run) isField(n *graph.Node) bool {
	if r.fieldSchemas == nil {
		r.fieldSchemas = map[*graph.Node]bool{}
		for _, parent := range r.graph.Nodes {
			for _, p := range parent.Object.Properties {
				r.fieldSchemas[p.Schema] = true
			}
			for _, item := range parent.Array.Prefix {
				r.fieldSchemas[item] = true
			}
		}
	}
	return r.fieldSchemas[n]
}

// A tag's value is quoted when it is printed, so only its key can break out.
var tagKey = regexp.MustCompile(`^[\w.-]+$`)

func checkTagKey(key string) error {
	switch {
	case key == "json":
		return problem("", "the json tag follows from the schema; remove this one")
	case !tagKey.MatchString(key):
		return problem("", "%q cannot be the key of a struct tag; use letters, digits, _, - and .", key)
	}
	return nil
}

// nameGoTypes names the types for Go. Where a user's own type stands in for a schema's and has its
// name too, the generated one yields.
func (r *run) nameGoTypes(packages []naming.Package) (err error) {
	options := r.namingOptions()
	if r.goNames, err = naming.Assign(packages, naming.Go, options); err != nil {
		return err
	}
	options.Types = maps.Clone(options.Types)
	for _, t := range r.targets {
		for _, u := range t.units {
			for _, d := range u.Decls {
				switch name := r.goNames.Types[d].Name; {
				case t.scope == nil || !t.scope.Declares(name):
				case r.goTypes[d.Node] != nil && r.typeNames[d.Node] == "":
					options.Types[d.Node] = name + "Schema"
				default:
					return source.Errorf(d.Node.Pos, "the package in %s already declares %s; give this schema another name %s",
						t.Go.Dir, name, t.written.either("with --name", "under names"))
				}
			}
		}
	}
	if len(options.Types) > len(r.typeNames) {
		r.goNames, err = naming.Assign(packages, naming.Go, options)
	}
	return err
}
