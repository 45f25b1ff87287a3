package output

import (
	"path/filepath"
	"regexp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
)

var siblingImport = regexp.MustCompile(`(?m)^(?:import|export) .* from "\./([\w-]+)(?:\.[jt]s)?";$`)

// AddTSRuntime adds to dir the needed files of the TypeScript runtime, and those that they import. all has every
// file that a copy may hold, by name and without a header.
func (s *Set) AddTSRuntime(dir string, all map[string][]byte, needed []string) error {
	copied, err := Folder{Dir: dir, Extension: ".ts", Runtime: true}.Owned()
	if err != nil {
		return err
	}
	var copiedNames []string
	for _, f := range copied {
		copiedNames = append(copiedNames, filepath.Base(f.Path))
	}
	ours := withImports(dir, all, needed)
	if levelOf(tsLevel, copied) > levelOf(tsLevel, ours) {
		s.Files = append(s.Files, without(ours, copied)...)
		return nil
	}
	s.Files = append(s.Files, ours...)
	s.spare = spareRuntime{
		dir:     dir,
		onDisk:  without(copied, ours),
		current: without(withImports(dir, all, copiedNames), ours),
	}
	return nil
}

// withImports returns the named files of the runtime, and those that they import, as they should be in dir.
func withImports(dir string, all map[string][]byte, names []string) []File {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	var files []File
	for i := 0; i < len(names); i++ {
		content, known := all[names[i]]
		if !known {
			continue
		}
		files = append(files, File{filepath.Join(dir, names[i]), slices.Concat([]byte("// "+RuntimeHeader+"\n\n"), content)})
		for _, match := range siblingImport.FindAllSubmatch(content, -1) {
			if name := string(match[1]) + ".ts"; !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return files
}

// without returns the files whose paths are not among the others'.
func without(files, others []File) []File {
	return slices.DeleteFunc(slices.Clone(files), func(f File) bool {
		return slices.ContainsFunc(others, func(other File) bool { return other.Path == f.Path })
	})
}

// spareRuntime is the files in a copy of the TypeScript runtime that this run does not need. Another run may,
// or older generated code, or the user's own.
type spareRuntime struct {
	dir             string
	onDisk, current []File
}

// changes brings up to date the files that some code in the project around from will import once the plan
// is carried out, and removes the others.
func (r spareRuntime) changes(from string, plan []Change) ([]Change, error) {
	imported := stillImported(r.current, from, plan)
	kept := slices.DeleteFunc(slices.Clone(r.current), func(f File) bool { return !imported[f.Path] })
	changes, err := Plan(kept, nil)
	for _, f := range without(r.onDisk, kept) {
		if paths.Exists(f.Path) { // the set may have been written since
			changes = append(changes, Change{Path: f.Path, Old: f.Content})
		}
	}
	return changes, err
}

// searchStart returns a folder of the project that may import the runtime.
func (s *Set) searchStart() string {
	switch {
	case s.Record != nil:
		return filepath.Dir(s.Record.Path)
	case projectRoot(s.spare.dir) != paths.Absolute(s.spare.dir):
		return s.spare.dir
	default:
		return "." // nothing marks a project around the runtime
	}
}
