package migrate

import (
	"fmt"
	"go/ast"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/atombender/go-jsonschema/pkg/generator"
	"github.com/atombender/go-jsonschema/pkg/schemas"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// underscored is how go-jsonschema names a branch of a union.
func underscored(union, position string) string { return union + "_" + position }

// probe is the $id, the package and the file of the schema with which we ask for names.
const probe = "schemagenprobe"

// Run generates in memory what the command would. g holds its files, and all that they refer to.
func (c *Command) Run(g *graph.Graph) (packages []*Package, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			packages, err = nil, fmt.Errorf("%v", failure)
		}
	}()
	l := newLoader(g, c.config.ResolveExtensions)
	config := c.config
	config.Loader = l
	config.Warner = func(string) {} // the warnings are about code that is on its way out
	config.Tags = []string{"json"}  // which tells a field's member
	config.SchemaMappings = append(slices.Clip(config.SchemaMappings), generator.SchemaMapping{SchemaID: probe, PackageName: probe, OutputName: probe})
	theirs, err := generator.New(config)
	if err != nil {
		return nil, err
	}
	for _, file := range c.Files {
		if err := theirs.DoFile(file); err != nil {
			return nil, err
		}
	}
	sources, err := theirs.Sources()
	if err != nil {
		return nil, err
	}

	l.done = true
	homes := map[string]*Package{}
	for _, doc := range l.order {
		name, file := c.destination(l.first[doc].ID)
		dir := filepath.Dir(file)
		name = path.Base(name)
		if file == "-" || file == "" {
			dir = name
		}
		i := slices.IndexFunc(packages, func(p *Package) bool { return p.Dir == dir })
		if i < 0 {
			i = len(packages)
			packages = append(packages, &Package{Name: name, Dir: dir, tops: map[top]string{}, branchName: underscored})
		}
		p := packages[i]
		if sources[file] != nil && !slices.Contains(p.Files, file) {
			if err := p.Read(file, sources[file]); err != nil {
				return nil, err
			}
			p.Files = append(p.Files, file)
		}
		if doc.Path != "" { // a metaschema has no file to list
			p.Documents = append(p.Documents, doc)
			homes[doc.Path] = p
		}
	}
	packages = slices.DeleteFunc(packages, func(p *Package) bool { return p.Documents == nil })
	return packages, askNames(theirs, l, homes)
}

// askNames learns the names of roots and definitions, which the library does not tell, by having it
// generate one more struct with a field that refers to each.
func askNames(theirs *generator.Generator, l *loader, homes map[string]*Package) error {
	asked := map[string]top{}
	question := &schemas.ObjectAsType{Type: schemas.TypeList{"object"}, Properties: map[string]*schemas.Type{}}
	ask := func(t top, fragment string) {
		key := "p" + strconv.Itoa(len(asked))
		asked[key], question.Properties[key] = t, &schemas.Type{Ref: filepath.ToSlash(t.path) + fragment}
	}
	for _, doc := range l.order {
		if schema := l.first[doc]; homes[doc.Path] != nil {
			if len(schema.Type) > 0 {
				ask(top{path: doc.Path}, "")
			}
			for _, name := range slices.Sorted(maps.Keys(schema.Definitions)) {
				if name != "" {
					ask(top{doc.Path, true, name}, "#/$defs/"+name)
				}
			}
		}
	}
	if err := theirs.AddFile(probe, &schemas.Schema{ID: probe, ObjectAsType: question}); err != nil {
		return err
	}
	sources, err := theirs.Sources()
	if err != nil {
		return err
	}
	var answer API
	if err := answer.Read(probe, sources[probe]); err != nil {
		return err
	}
	for _, t := range answer.types {
		for _, f := range fieldsOf(t) {
			t, x := asked[f.member], unstar(f.typ)
			if qualified, ok := x.(*ast.SelectorExpr); ok && homes[t.path].types[qualified.Sel.Name] != nil {
				homes[t.path].tops[t] = qualified.Sel.Name
			}
		}
	}
	return nil
}
