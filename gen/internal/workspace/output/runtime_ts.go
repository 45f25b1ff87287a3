package output

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
)

var (
	siblingImport = regexp.MustCompile(`(?m)^(?:import|export) .* from "\./([\w-]+)(?:\.[jt]s)?";$`)
	forwarding    = regexp.MustCompile(`(?m)^export \* from "\./([\w-]+)(?:\.[jt]s)?";$`)
)

// alwaysImported is the file of the TypeScript runtime that every generated folder imports, in any release.
const alwaysImported = "errors.ts"

// TSRuntime is what a run asks of the TypeScript runtime.
type TSRuntime struct {
	// All has every file that a copy may hold, by name and without a header. Some only forward to another.
	All map[string][]byte
	// Needed names the files that the run's code imports.
	Needed []string
	// Forwards asks for the files that forward to those as well, whether or not any code imports them.
	Forwards bool
}

// AddTSRuntime adds to dir the needed files of the TypeScript runtime, and those that they import.
func (s *Set) AddTSRuntime(dir string, runtime TSRuntime) error {
	copied, err := Folder{Dir: dir, Extension: ".ts", Runtime: true}.Owned()
	if err != nil {
		return err
	}
	var copiedNames []string
	for _, f := range copied {
		copiedNames = append(copiedNames, filepath.Base(f.Path))
	}
	all := runtime.All
	ours := withImports(dir, all, runtime.Needed)
	if runtime.Forwards {
		everything := withImports(dir, all, slices.Collect(maps.Keys(all)))
		ours = append(ours, forwardingTo(ours, everything)...)
	}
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

// forwardingTo returns those of the files that only forward to one of the targets.
func forwardingTo(targets, files []File) []File {
	var found []File
	for _, f := range files {
		match := forwarding.FindSubmatch(f.Content)
		if match == nil {
			continue
		}
		path := filepath.Join(filepath.Dir(f.Path), string(match[1])+".ts")
		if slices.ContainsFunc(targets, func(target File) bool { return target.Path == path }) {
			found = append(found, f)
		}
	}
	return found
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
// is carried out, and removes the others. own is the files of this run.
func (r spareRuntime) changes(from string, own []File, plan []Change) ([]Change, error) {
	imported := stillImported(r.current, from, plan)
	kept := slices.DeleteFunc(slices.Clone(r.current), func(f File) bool { return !imported[f.Path] })
	// Another run may have asked for the files that forward, and would write them again.
	forwards := forwardingTo(slices.Concat(own, kept), without(r.current, kept))
	if len(forwards) > 0 && r.isShared(from, own, plan) {
		kept = append(kept, forwards...)
	}
	changes, err := Plan(kept, nil)
	for _, f := range without(r.onDisk, kept) {
		if paths.Exists(f.Path) { // the set may have been written since
			changes = append(changes, Change{Path: f.Path, Old: f.Content})
		}
	}
	return changes, err
}

// isShared reports whether any code but this run's will use the runtime.
func (r spareRuntime) isShared(from string, own []File, plan []Change) bool {
	var ignored []Change // as if they were removed
	for _, f := range slices.Concat(own, r.onDisk) {
		ignored = append(ignored, Change{Path: f.Path})
	}
	for _, c := range plan {
		ignored = append(ignored, Change{Path: c.Path})
	}
	return len(stillImported([]File{{Path: filepath.Join(r.dir, alwaysImported)}}, from, ignored)) > 0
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
