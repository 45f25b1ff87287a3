package gen

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/emit/golang"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// goRuntime returns the folder and the import path of the Go runtime.
func (r *run) goRuntime(first *target) (dir, importPath string, err error) {
	dir = cmp.Or(r.GoRuntime, filepath.Join(first.Go.Dir, "schemart"))
	if dir == RuntimeImport {
		return dir, RuntimeImport, nil
	}
	// A link to this module's own runtime is not a place for a copy either.
	if linked, err := filepath.EvalSymlinks(dir); err == nil {
		if own, err := gomodule.ImportPath(linked); err == nil && own == RuntimeImport {
			return dir, RuntimeImport, nil
		}
	}
	importPath, err = gomodule.ImportPath(dir)
	return dir, importPath, r.written.get("go", "runtime").blame(err)
}

// copyGoRuntime adds the packages of the runtime that the generated files need. A newer copy serves
// this run's code too, while ours would not serve the code that came with it, so it is kept.
func (r *run) copyGoRuntime(dir, importPath string, generated [][]byte) error {
	files, err := golang.Runtime(importPath, output.RuntimeHeader, generated)
	if err != nil {
		return err
	}
	ours, theirs := 0, 0
	for _, f := range files {
		if path.Dir(f.Name) == "impl" {
			ours = max(ours, levelOf(f.Content))
		}
	}
	copied, err := goRuntimeFolder(filepath.Join(dir, "impl")).Owned()
	if err != nil {
		return err
	}
	for _, f := range copied {
		theirs = max(theirs, levelOf(f.Content))
	}
	for _, f := range files {
		file := filepath.Join(dir, filepath.FromSlash(f.Name))
		folder := goRuntimeFolder(filepath.Dir(file))
		if theirs > ours {
			if _, err := os.Stat(folder.Dir); err == nil {
				continue
			}
		}
		r.add(file, f.Content)
		// A package is copied whole, so any other file of the runtime in it is from an older one.
		if !slices.ContainsFunc(r.result.folders, func(known output.Folder) bool { return known.Dir == folder.Dir }) {
			r.result.folders = append(r.result.folders, folder)
		}
	}
	return nil
}

func goRuntimeFolder(dir string) output.Folder {
	return output.Folder{Dir: dir, Extension: ".go", Runtime: true}
}

var levelConstant = regexp.MustCompile(`(?m)^(?:const |\t)Level(\d+) += true`)

// levelOf returns the highest N of the constants LevelN that a file of package impl declares.
func levelOf(content []byte) (level int) {
	for _, match := range levelConstant.FindAllSubmatch(content, -1) {
		if n, err := strconv.Atoi(string(match[1])); err == nil {
			level = max(level, n)
		}
	}
	return level
}
