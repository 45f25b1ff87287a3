package override

import (
	"cmp"
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gotype"
)

// This file reads the keywords that oapi-codegen has given to API descriptions. Such a file is often somebody
// else's, so what cannot be used gets a warning. Only a type that cannot be found is an error.

const (
	goTypeKeyword = "x-go-type"
	importKeyword = "x-go-type-import"
	tagsKeyword   = "x-oapi-codegen-extra-tags"

	wayOut = "; or, to keep the generated types, give this output omit: [x-go-type] in a config"
)

// describedSchema is one that is read by the rules of an API, and the target in whose package its type is looked up.
type describedSchema struct {
	*graph.Node
	owner *config.Target
}

func (d describedSchema) at(keyword string) config.Setting {
	return config.SettingOf(d.Source).Get(keyword)
}

func (s *Set) readCodegenKeywords(c config.Config, targets config.Targets) error {
	all := describedSchemas(c, targets)
	imports := s.gatherImports(all)
	for _, d := range all {
		s.suggestNames(d)
		if err := s.addTags(d); err != nil {
			return err
		}
		if err := s.wishGoType(d, imports); err != nil {
			return err
		}
	}
	return nil
}

func describedSchemas(c config.Config, targets config.Targets) []describedSchema {
	var all []describedSchema
	seen := map[*graph.Node]bool{}
	for _, t := range targets {
		if !t.Graph.HasDescription || !edition.Numbered(c.EditionOf(t.Output)).ReadsAPIs {
			continue
		}
		for _, n := range graph.Reachable(t.Nodes()...) {
			if seen[n] || n.Source == nil || !n.Document.IsDescribed {
				continue
			}
			seen[n] = true
			owner := t
			if i := slices.IndexFunc(targets, func(t *config.Target) bool { return t.Lists(n.Document) }); i >= 0 && !t.Lists(n.Document) {
				owner = targets[i]
			}
			all = append(all, describedSchema{n, owner})
		}
	}
	return all
}

// text returns a keyword's string, or "" if it has none.
func (s *Set) text(d describedSchema, keyword string) string {
	value := d.Source.Get(keyword)
	if value != nil && value.Kind != source.String {
		s.warn(d.at(keyword), "%s is no string, and is ignored; write it as oapi-codegen reads it", keyword)
		return ""
	}
	return d.Source.TextOf(keyword)
}

// goName returns a keyword's name as an exported one, or "".
func (s *Set) goName(d describedSchema, keyword string) string {
	name := s.text(d, keyword)
	if name == "" || naming.IsExported(name) {
		return name
	}
	if exported := naming.Words(name); naming.IsExported(exported) {
		return exported
	}
	s.warn(d.at(keyword), "%q gives no exported Go name, and is ignored; start it with a letter", name)
	return ""
}

// suggestNames applies x-go-type-name, and x-go-name, which names a component's type or a member's field.
func (s *Set) suggestNames(d describedSchema) {
	name, typeName := s.goName(d, "x-go-name"), s.goName(d, "x-go-type-name")
	switch {
	case d.IsDefinition:
		typeName = cmp.Or(typeName, name)
	case name != "" && s.IsField(d.Node):
		s.SuggestedFields[d.Node] = name
	}
	if typeName != "" {
		s.SuggestedTypes[d.Node] = typeName
	}
}

func (s *Set) addTags(d describedSchema) error {
	written, at := d.Source.Get(tagsKeyword), d.at(tagsKeyword)
	if written == nil || !s.IsField(d.Node) {
		return nil
	}
	if written.Kind != source.Object {
		s.warn(at, "%s is no object, and is ignored; give it a member for each tag", tagsKeyword)
	}
	tags := map[string]string{}
	for _, m := range written.Members {
		switch err := checkTagKey(m.Name); {
		case err != nil:
			s.warn(at.Key(m.Name), "this tag is ignored: %v", err)
		case m.Value.Kind != source.String:
			s.warn(at.Get(m.Name), "this tag is no string, and is ignored; put it in quotes")
		default:
			tags[m.Name] = m.Value.Text
		}
	}
	return s.setField([]*graph.Node{d.Node}, config.GoField{Tags: tags}, at, at)
}

// imports is those of a Go file: some by their paths alone, and some with a name.
type imports struct {
	paths   []string
	aliases map[string]string
}

// add puts a schema's x-go-type-import before the others.
func (all *imports) add(d describedSchema) {
	written := d.Source.Get(importKeyword)
	switch path, name := written.TextOf("path"), written.TextOf("name"); {
	case path == "":
	case name != "":
		all.aliases[name] = path
	default:
		others := slices.DeleteFunc(slices.Clone(all.paths), func(other string) bool { return other == path })
		all.paths = append([]string{path}, others...)
	}
}

// gatherImports lists the imports of all the schemas, since in oapi-codegen each serves the whole file.
func (s *Set) gatherImports(schemas []describedSchema) imports {
	all := imports{aliases: map[string]string{"openapi_types": "github.com/oapi-codegen/runtime/types"}}
	for _, d := range schemas {
		if written := d.Source.Get(importKeyword); written != nil && written.TextOf("path") == "" {
			s.warn(d.at(importKeyword), `%s has no "path", and is ignored; write it as {path: github.com/google/uuid}`, importKeyword)
		}
		all.add(d)
	}
	return all
}

func (s *Set) wishGoType(d describedSchema, shared imports) error {
	if d.Source.Get(goTypeKeyword) == nil || d.owner.Omits(goTypeKeyword) || hasOwnType(d) {
		return nil
	}
	text := s.text(d, goTypeKeyword)
	if text == "" {
		return nil
	}
	own := imports{shared.paths, maps.Clone(shared.aliases)}
	own.add(d)
	at := d.at(goTypeKeyword)
	expr, err := gotype.ParseAliased(text, own.paths, own.aliases)
	if err != nil {
		return at.Errorf("%v%s", err, wayOut)
	}
	grant := func(t *model.GoType) { s.GoTypes[d.Node] = t }
	s.wishes[d.owner] = append(s.wishes[d.owner], &typeWish{expr: expr, at: at, grant: grant, wayOut: wayOut})
	return nil
}

// hasOwnType reports whether go.types has a type for the schema. That of x-go-type then need not exist.
func hasOwnType(d describedSchema) bool {
	for place := range d.owner.Go.Types {
		nodes, _ := d.owner.Find(place) // readTypes reports the error
		if slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.Source == d.Source }) {
			return true
		}
	}
	return false
}
