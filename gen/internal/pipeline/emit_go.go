package pipeline

import (
	"cmp"
	"go/token"
	"path/filepath"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/emit/export"
	"github.com/schemagen-go/schemagen/gen/internal/emit/golang"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

func (e *emission) emitGo() error {
	targets := e.Targets.WithGo()
	if len(targets) == 0 {
		return nil
	}
	if err := e.checkImports(goLanguage); err != nil {
		return err
	}
	if err := e.checkPlainGoImports(); err != nil {
		return err
	}
	host := runtimeHost(targets)
	runtimeDir := e.GoRuntimeDir()
	runtimePath, err := goRuntimePath(runtimeDir)
	if err != nil {
		return e.Config.Written.Get("go", "runtime").Blame(err)
	}
	packages, err := e.goPackages(targets, runtimePath)
	if err != nil {
		return err
	}

	var generated [][]byte
	for i, t := range targets {
		printed, err := golang.Emit(e.Model, e.GoNames, packages[i])
		if err != nil {
			return err
		}
		files := inFolder(t.Go.Dir, printed)
		folder := e.out.Own(t.Go.Dir, ".go", sourcesOf(t))
		if err := folder.CheckGoNames(files); err != nil {
			return err
		}
		for _, f := range files {
			e.out.Add(f.Path, f.Content)
			generated = append(generated, f.Content)
		}
	}
	if runtimePath == config.RuntimeImport || host.TypesOnly {
		return nil
	}
	runtime, err := golang.Runtime(runtimePath, output.RuntimeHeader, generated)
	if err != nil {
		return err
	}
	return e.out.AddGoRuntime(runtimeDir, inFolder(runtimeDir, runtime))
}

// checkPlainGoImports refuses an output whose codecs would have to read plain types, which cannot hold all
// that a document has.
func (e *emission) checkPlainGoImports() error {
	for _, t := range e.Targets.WithGo() {
		for _, step := range e.needs(t) {
			if step.to.TypesOnly && !t.TypesOnly {
				return source.Errorf(step.user.Node.Pos, "%s uses %s, whose output has only types; set typesOnly on both outputs, or on neither",
					e.goName(step.user), e.goName(step.used))
			}
		}
	}
	return nil
}

func inFolder(dir string, printed []golang.File) []output.File {
	files := make([]output.File, len(printed))
	for i, f := range printed {
		files[i] = output.File{Path: filepath.Join(dir, filepath.FromSlash(f.Name)), Content: f.Content}
	}
	return files
}

// goRuntimePath returns the import path of the runtime in a folder. A link to this module's own
// runtime stands for that, so that no copy is written over it.
func goRuntimePath(dir string) (string, error) {
	if dir == config.RuntimeImport || gomodule.LeadsTo(dir, config.RuntimeImport) {
		return config.RuntimeImport, nil
	}
	return gomodule.ImportPath(dir)
}

// goPackages returns the package of each target.
func (e *emission) goPackages(targets config.Targets, runtimePath string) ([]*golang.Package, error) {
	packages := make([]*golang.Package, len(targets))
	homes := map[*model.Unit]*golang.Package{}
	for i, t := range targets {
		p, err := e.goPackage(t)
		if err != nil {
			return nil, err
		}
		if p.ImportPath == runtimePath {
			return nil, t.Written.Get("go", "dir").Blame(source.Problem(t.Go.Dir,
				"the runtime needs a folder of its own; give another with %s", t.Written.Either("--runtime", "go.runtime")))
		}
		p.Runtime = runtimePath
		p.Home = func(u *model.Unit) *golang.Package { return homes[u] }
		for _, u := range e.Units[t] {
			homes[u] = p
		}
		packages[i] = p
	}
	return packages, nil
}

func (e *emission) goPackage(t *config.Target) (*golang.Package, error) {
	importPath, err := gomodule.ImportPath(t.Go.Dir)
	if err != nil {
		return nil, t.Written.Get("go", "dir").Blame(err)
	}
	name, err := goPackageName(t)
	if err != nil {
		return nil, err
	}
	p := &golang.Package{
		Name:       name,
		ImportPath: importPath,
		Tags:       t.Go.Tags,
		Field:      func(n *graph.Node) golang.FieldOptions { return golang.FieldOptions(e.Overrides.Fields[n]) },
		TypesOnly:  t.TypesOnly,
		NoBuilders: t.Omits("builders"),
		NoGetters:  t.Omits("getters"),
		NoYAML:     t.Omits("yaml"),
	}
	p.HandWritten, err = output.HandWrittenMethods(t.Go.Dir, name)
	if err != nil {
		return nil, err
	}
	for i, stem := range Stems(e.Units[t]) {
		u := e.Units[t][i]
		unit := golang.Unit{Unit: u, Stem: stem, Header: sourceOf(u.Input).Header(t.Go.Dir), Exports: e.exports[u]}
		if u.Root != nil {
			unit.Schema = export.Whole(u.Root.Node).JSON()
		}
		p.Units = append(p.Units, unit)
	}
	return p, nil
}

func goPackageName(t *config.Target) (string, error) {
	name := cmp.Or(t.Go.Package, gomodule.PackageName(t.Go.Dir))
	if token.IsIdentifier(name) && name != "_" {
		return name, nil
	}
	at := t.Written.Get("go", "package")
	if !at.IsSet() {
		at = t.Written.Get("go", "dir")
	}
	return "", at.Blame(source.Problem(t.Go.Dir, "%q cannot name a Go package; give a name with %s", name, at.Either("--package", "go.package")))
}
