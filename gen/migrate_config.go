package gen

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/tools/legacy"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// adopt steers a run to go-jsonschema's names, with no more settings than it takes. Since names derive
// from one another, each round gives only the outermost of those that are wrong.
func (r *run) adopt(wanted legacy.Names) (err error) {
	var packages []naming.Package
	r.constantNames = map[*graph.Node]map[string]string{}
	for _, t := range r.targets {
		packages = append(packages, naming.Package{Units: t.units, Prefix: t.Prefix})
		for _, u := range t.units {
			if wanted.Types[u.Root] != "" { // two roots of one name would be an error
				r.typeNames[u.Root.Node] = wanted.Types[u.Root]
			}
		}
	}
	for changed := true; changed; {
		if r.goNames, err = naming.Assign(packages, naming.Go, r.namingOptions()); err != nil {
			return err
		}
		changed = r.adoptTypes(wanted) || r.adoptMembers(wanted)
	}
	return nil
}

func (r *run) adoptTypes(wanted legacy.Names) (changed bool) {
	isWrong := func(d *model.Decl) bool {
		return wanted.Types[d] != "" && wanted.Types[d] != r.goNames.Types[d].Name && r.typeNames[d.Node] == ""
	}
	var outermost []*model.Decl
	for _, u := range r.model.Units {
		for _, d := range u.Decls {
			outer := d
			for outer.Role == model.Inline && !isWrong(outer.Site.Parent) {
				outer = outer.Site.Parent
			}
			if isWrong(d) && outer.Role != model.Inline {
				outermost = append(outermost, d)
			}
		}
	}
	for _, d := range outermost {
		r.typeNames[d.Node] = wanted.Types[d]
	}
	return outermost != nil
}

func (r *run) adoptMembers(wanted legacy.Names) (changed bool) {
	for _, u := range r.model.Units {
		for _, d := range u.Decls {
			switch shape := d.Shape.(type) {
			case *model.Struct:
				for _, f := range shape.Fields {
					if name := wanted.Fields[f]; name != "" && name != r.goNames.Fields[f].Field && len(f.Nodes) > 0 {
						if n := f.Nodes[len(f.Nodes)-1]; r.fieldNames[n] == "" && r.isField(n) && n.Document.Path != "" {
							r.fieldNames[n], changed = name, true
						}
					}
				}
			case *model.Enum:
				for _, v := range shape.Values {
					if name := wanted.Constants[v]; name != "" && name != r.goNames.Constants[v] && r.constantNames[d.Node][v.Value.Text] == "" {
						if r.constantNames[d.Node] == nil {
							r.constantNames[d.Node] = map[string]string{}
						}
						r.constantNames[d.Node][v.Value.Text], changed = name, true
					}
				}
			}
		}
	}
	return changed
}

// migratedConfig prints a run that has been through adopt as a config file in dir.
func (r *run) migratedConfig(dir string) []byte {
	relative := func(path string) string { return strings.TrimPrefix(specifier(dir, path), "./") }
	var b strings.Builder
	b.WriteString("# The names here are those that go-jsonschema gave. Paths are relative to this file.\nversion: 1\n")
	r.writeYAML(&b, dir)
	b.WriteString("outputs:\n")
	for _, t := range r.targets {
		var schemas []string
		for _, schema := range t.Schemas {
			schemas = append(schemas, relative(schema))
		}
		fmt.Fprintf(&b, "  - schemas: %s\n", yamlList(schemas))
		names, fields, constants := map[string]string{}, map[string]string{}, map[string]string{}
		for _, n := range r.graph.Nodes {
			if !t.lists(n.Document) {
				continue
			}
			place := n.Pointer
			if len(t.roots) > 1 || strings.Contains(place, "#") {
				place = relative(n.Document.Path) + "#" + strings.ReplaceAll(place, "%", "%25")
			}
			if name := r.typeNames[n]; name != "" && place == "" {
				fmt.Fprintf(&b, "    root: %s\n", yamlText(name))
			} else if name != "" {
				names[place] = " " + yamlText(name)
			}
			if name := r.fieldNames[n]; name != "" && n.Source.Find("/goJSONSchema/identifier") == nil {
				fields[place] = " {name: " + yamlText(name) + "}"
			}
			constants[place] = ""
			for _, value := range slices.Sorted(maps.Keys(r.constantNames[n])) {
				constants[place] += fmt.Sprintf("\n          %s: %s", yamlText(value), yamlText(r.constantNames[n][value]))
			}
		}
		b.WriteString("    prefix: true\n")
		writePlaces(&b, "    ", "names", names)
		fmt.Fprintf(&b, "    go:\n      dir: %s\n      package: %s\n", yamlText(relative(t.Go.Dir)), yamlText(t.Go.Package))
		if len(t.Go.Tags) > 0 {
			fmt.Fprintf(&b, "      tags: %s\n", yamlList(t.Go.Tags))
		}
		writePlaces(&b, "      ", "fields", fields)
		writePlaces(&b, "      ", "constants", constants)
	}
	return []byte(b.String())
}

// writePlaces prints a key with those of its values, which are YAML already, that are not empty.
func writePlaces(b *strings.Builder, margin, key string, values map[string]string) {
	maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
	if len(values) > 0 {
		fmt.Fprintf(b, "%s%s:\n", margin, key)
	}
	for _, place := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(b, "%s  %s:%s\n", margin, yamlText(place), values[place])
	}
}

var (
	plainYAML   = regexp.MustCompile(`^[A-Za-z/][\w./$#-]*$`)
	keywordYAML = regexp.MustCompile(`(?i)^(null|true|false|y|n|yes|no|on|off)$`)
)

func yamlText(text string) string {
	if plainYAML.MatchString(text) && !keywordYAML.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

func yamlList(texts []string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = yamlText(text)
	}
	return "[" + strings.Join(items, ", ") + "]"
}
