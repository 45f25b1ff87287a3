package gen

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/ts"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

func (r *run) emitTS() error {
	targets := slices.DeleteFunc(slices.Clone(r.targets), func(t *target) bool { return t.TS.Dir == "" })
	if len(targets) == 0 {
		return nil
	}
	if err := r.checkImports("TypeScript", func(t *target) string { return t.TS.Dir }, false); err != nil {
		return err
	}
	runtimeDir := cmp.Or(r.TSRuntime, filepath.Join(targets[0].TS.Dir, "schemart"))
	modules := map[*model.Unit]string{} // paths without the extension
	for _, t := range targets {
		for i, stem := range stems(t.units, "index") {
			modules[t.units[i]] = filepath.Join(t.TS.Dir, stem)
		}
	}

	needed := []string{"errors"}
	for _, t := range targets {
		var exported []string
		for _, u := range t.units {
			if len(u.Decls) == 0 {
				continue
			}
			code, runtime, err := ts.Emit(r.model, u, r.tsNames, ts.Options{
				Runtime:    specifier(t.TS.Dir, runtimeDir),
				Module:     func(other *model.Unit) string { return specifier(t.TS.Dir, modules[other]) + ".js" },
				Header:     sourceOf(u.Input).Header(t.TS.Dir),
				NoBuilders: slices.Contains(t.Omit, "builders"),
			})
			if err != nil {
				return err
			}
			r.add(modules[u]+".ts", code)
			needed, exported = append(needed, runtime...), append(exported, filepath.Base(modules[u])+".ts")
			if exports := r.exports[u]; exports != nil {
				// No stem has a dot, so this is no other schema's module.
				base, header := filepath.Base(modules[u]), sourceOf(u.Input).Header(t.TS.Dir)
				r.add(modules[u]+".export.ts", ts.Exports(r.tsNames.Types[u.Root], exports, header, "./"+base+".js", specifier(t.TS.Dir, runtimeDir)))
				needed, exported = append(needed, "reply"), append(exported, base+".export.ts")
			}
		}
		folder := r.own(t, t.TS.Dir, ".ts")
		current := func() (output.File, error) { return tsIndex(folder, exported, runtimeDir) }
		index, err := current()
		if err != nil {
			return err
		}
		r.add(index.Path, index.Content)
		r.result.indexes = append(r.result.indexes, current)
	}

	return r.copyTSRuntime(runtimeDir, needed)
}

// copyTSRuntime adds the modules that the generated code needs. As in Go, a newer copy is kept, and
// only gains the modules that it lacks.
func (r *run) copyTSRuntime(dir string, needed []string) error {
	files, err := ts.Runtime(needed)
	if err != nil {
		return err
	}
	copied, err := output.Folder{Dir: dir, Extension: ".ts", Runtime: true}.Owned()
	if err != nil {
		return err
	}
	ours := ts.Level(files[ts.LevelFile])
	if slices.ContainsFunc(copied, func(f output.File) bool {
		return filepath.Base(f.Path) == ts.LevelFile && ts.Level(f.Content) > ours
	}) {
		for _, f := range copied {
			delete(files, filepath.Base(f.Path))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		r.add(filepath.Join(dir, name), append([]byte("// "+output.RuntimeHeader+"\n\n"), files[name]...))
	}
	return nil
}

// tsIndex returns an index.ts. It serves the whole folder, which other runs may write to as well.
func tsIndex(folder output.Folder, own []string, runtimeDir string) (output.File, error) {
	modules, err := folder.Others()
	modules = append(modules, own...)
	for i, name := range modules {
		modules[i] = "./" + strings.TrimSuffix(name, ".ts") + ".js"
	}
	slices.Sort(modules)
	content := ts.Index(output.IndexHeader, slices.Compact(modules), specifier(folder.Dir, runtimeDir))
	return output.File{Path: filepath.Join(folder.Dir, "index.ts"), Content: content}, err
}

// specifier returns how a module in the folder from imports a path.
func specifier(from, to string) string {
	path, err := filepath.Rel(absolute(from), absolute(to))
	if err != nil {
		return filepath.ToSlash(absolute(to)) // on another drive
	}
	if path = filepath.ToSlash(path); path != ".." && !strings.HasPrefix(path, "../") {
		return "./" + path
	}
	return path
}
