package gen

import (
	"cmp"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/schemagen-go/schemagen/gen/internal/emit/golang"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
)

func (r *run) emitGo() error {
	targets := slices.DeleteFunc(slices.Clone(r.targets), func(t *target) bool { return t.Go.Dir == "" })
	if len(targets) == 0 {
		return nil
	}
	if err := r.checkImports("Go", func(t *target) string { return t.Go.Dir }, true); err != nil {
		return err
	}
	runtimeDir, runtimePath, err := r.goRuntime(targets[0])
	if err != nil {
		return err
	}

	homes := map[*model.Unit]*golang.Package{}
	packages := make([]*golang.Package, len(targets))
	for i, t := range targets {
		p, err := r.goPackage(t)
		if err != nil {
			return err
		}
		if p.ImportPath == runtimePath {
			return t.written.get("go", "dir").blame(problem(t.Go.Dir,
				"the runtime needs a folder of its own; give another with %s", t.written.either("--runtime", "go.runtime")))
		}
		p.Runtime, p.Home = runtimePath, func(u *model.Unit) *golang.Package { return homes[u] }
		for _, u := range t.units {
			homes[u] = p
		}
		packages[i] = p
	}
	var generated [][]byte
	for i, t := range targets {
		files, err := golang.Emit(r.model, r.goNames, packages[i])
		if err != nil {
			return err
		}
		if err := checkNeighbours(r.own(t, t.Go.Dir, ".go"), files); err != nil {
			return err
		}
		for _, f := range files {
			r.add(filepath.Join(t.Go.Dir, f.Name), f.Content)
			generated = append(generated, f.Content)
		}
	}
	if runtimePath == RuntimeImport {
		return nil
	}
	return r.copyGoRuntime(runtimeDir, runtimePath, generated)
}

func (r *run) goPackage(t *target) (*golang.Package, error) {
	importPath, err := gomodule.ImportPath(t.Go.Dir)
	if err != nil {
		return nil, t.written.get("go", "dir").blame(err)
	}
	name := cmp.Or(t.Go.Package, gomodule.PackageName(t.Go.Dir))
	if !token.IsIdentifier(name) || name == "_" {
		at := t.written.get("go", "package")
		if at.value == nil {
			at = t.written.get("go", "dir")
		}
		return nil, at.blame(problem(t.Go.Dir, "%q cannot name a Go package; give a name with %s", name, at.either("--package", "go.package")))
	}
	p := &golang.Package{
		Name: name, ImportPath: importPath, Tags: t.Go.Tags,
		Field:      func(n *graph.Node) golang.FieldOptions { return r.fields[n] },
		NoBuilders: slices.Contains(t.Omit, "builders"), NoGetters: slices.Contains(t.Omit, "getters"), NoYAML: slices.Contains(t.Omit, "yaml"),
	}
	for i, stem := range stems(t.units) {
		u := t.units[i]
		p.Units = append(p.Units, golang.Unit{Unit: u, Stem: stem, Header: sourceOf(u.Input).Header(t.Go.Dir), Schema: r.bundle(u), Exports: r.exports[u]})
	}
	return p, nil
}

// stems returns the start of each unit's file names: that of its schema, in lower-case ASCII
// unless that would leave nothing of it.
func stems(units []*model.Unit, taken ...string) []string {
	spell := func(text string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
			return (r < 'a' || r > 'z') && (r < '0' || r > '9')
		}), "_")
	}
	all, counts := make([]string, len(units)), map[string]int{}
	for i, u := range units {
		name := naming.Stem(u.Input.Document.Name)
		letters := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
		all[i] = cmp.Or(spell(name), strings.Join(letters, "_"), "schema")
		counts[all[i]]++
	}
	for i, u := range units {
		if counts[all[i]] > 1 {
			all[i] = spell(filepath.Base(filepath.Dir(u.Input.Document.Path)) + " " + all[i])
		}
		for n, stem := 2, all[i]; slices.Contains(taken, all[i]); n++ {
			all[i] = stem + strconv.Itoa(n)
		}
		taken = append(taken, all[i])
	}
	return all
}
