package pipeline

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/emit/ts"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// typesSuffix follows the stem in the name of a module of types. No stem has a dot, so neither that module nor
// one of exports is taken for another schema's.
const typesSuffix = ".types"

// tsEmission is the state of printing TypeScript.
type tsEmission struct {
	*emission
	runtimeDir string
	modules    map[*model.Unit]string // paths without the extension
	needed     []string               // the files of the runtime that the code so far imports
}

func (e *emission) emitTS() error {
	targets := e.Targets.WithTS()
	if len(targets) == 0 {
		return nil
	}
	if err := e.checkImports(tsLanguage); err != nil {
		return err
	}
	printer := &tsEmission{
		emission:   e,
		runtimeDir: e.TSRuntimeDir(),
		modules:    map[*model.Unit]string{},
	}
	for _, t := range targets {
		for i, stem := range Stems(e.Units[t], "index") {
			printer.modules[e.Units[t][i]] = filepath.Join(t.TS.Dir, stem)
		}
	}
	for _, t := range targets {
		if err := printer.emitFolder(t); err != nil {
			return err
		}
	}
	if len(printer.needed) == 0 {
		return nil
	}
	runtime, err := ts.Runtime(printer.extension())
	if err != nil {
		return err
	}
	forwards := slices.ContainsFunc(targets, e.offersModulePaths)
	return e.out.AddTSRuntime(printer.runtimeDir, output.TSRuntime{All: runtime, Needed: printer.needed, Forwards: forwards})
}

// offersModulePaths reports whether the users of an output may import each module of the runtime by its own path.
func (e *emission) offersModulePaths(t *config.Target) bool {
	return !t.TypesOnly && !edition.Numbered(e.Config.EditionOf(t.Output)).OmitsModulePaths
}

// extension returns what relative imports end in.
func (e *tsEmission) extension() string {
	if e.Config.TSImportExtension == "none" {
		return ""
	}
	return "." + cmp.Or(e.Config.TSImportExtension, "js")
}

// link gives a file its final imports, and notes the files of the runtime among them.
func (e *tsEmission) link(f output.File) (output.File, error) {
	code, imported, err := ts.Link(f.Content, paths.Relative(filepath.Dir(f.Path), e.runtimeDir), e.extension())
	e.needed = append(e.needed, imported...)
	return output.File{Path: f.Path, Content: code}, err
}

func (e *tsEmission) emitFolder(t *config.Target) error {
	var own []output.File
	for _, u := range e.Units[t] {
		if len(u.Decls) == 0 {
			continue
		}
		files, err := e.emitUnit(t, u)
		if err != nil {
			return err
		}
		for _, f := range files {
			linked, err := e.link(f)
			if err != nil {
				return err
			}
			e.out.Add(linked.Path, linked.Content)
			own = append(own, f)
		}
	}
	folder := e.out.Own(t.TS.Dir, ".ts", sourcesOf(t))
	return e.out.AddIndex(func() (output.File, error) {
		index, err := tsIndex(folder, own, e.runtimeDir, t.TypesOnly)
		if err != nil {
			return output.File{}, err
		}
		return e.link(index)
	})
}

// emitUnit returns a unit's modules, and that of its exports if it has any.
func (e *tsEmission) emitUnit(t *config.Target, u *model.Unit) ([]output.File, error) {
	options := ts.Options{
		Runtime:    paths.Relative(t.TS.Dir, e.runtimeDir),
		Module:     func(other *model.Unit) string { return paths.Relative(t.TS.Dir, e.modules[other]) + ".js" },
		Header:     sourceOf(u.Input).Header(t.TS.Dir),
		NoBuilders: t.Omits("builders"),
		Open:       t.TS.Open,
		TypesOnly:  t.TypesOnly,
		Types:      "./" + filepath.Base(e.modules[u]) + typesSuffix + ".js",
	}
	code, err := ts.Emit(e.Model, u, e.TSNames, options)
	if err != nil {
		return nil, err
	}
	files := []output.File{{Path: e.modules[u] + ".ts", Content: code.Main}}
	if code.Types != nil {
		files = append(files, output.File{Path: e.modules[u] + typesSuffix + ".ts", Content: code.Types})
	}

	if exports := e.exports[u]; exports != nil {
		code := ts.Exports(e.TSNames.Types[u.Root], exports, options.Header, options.Module(u), options.Runtime)
		files = append(files, output.File{Path: e.modules[u] + ".export.ts", Content: code})
	}
	return files, nil
}

// tsIndex returns an index.ts. It serves the whole folder, which other runs may write to as well.
func tsIndex(folder output.Folder, own []output.File, runtimeDir string, typesOnly bool) (output.File, error) {
	modules, err := folder.Others()
	if err != nil {
		return output.File{}, err
	}
	needsRuntime, hasOwnStream := !typesOnly, false
	for _, name := range modules {
		text, err := os.ReadFile(filepath.Join(folder.Dir, name))
		if err != nil {
			return output.File{}, err
		}
		needsRuntime = needsRuntime || bytes.Contains(text, []byte("\nexport function "))
		hasOwnStream = hasOwnStream || bytes.Contains(text, []byte(ts.NewStream))
	}
	for _, f := range own {
		modules = append(modules, filepath.Base(f.Path))
		hasOwnStream = hasOwnStream || bytes.Contains(f.Content, []byte(ts.NewStream))
	}
	runtime := ""
	if needsRuntime {
		runtime = paths.Relative(folder.Dir, runtimeDir)
	}

	// A module of types is re-exported by its schema's other module.
	holdsTypes := func(name string) bool { return strings.HasSuffix(name, typesSuffix+".ts") }
	modules = slices.DeleteFunc(modules, holdsTypes)
	for i, name := range modules {
		modules[i] = "./" + strings.TrimSuffix(name, ".ts") + ".js"
	}
	slices.Sort(modules)
	content := ts.Index(output.IndexHeader, slices.Compact(modules), runtime, hasOwnStream)
	return output.File{Path: filepath.Join(folder.Dir, "index.ts"), Content: content}, nil
}
