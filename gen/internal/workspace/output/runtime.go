package output

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
)

// A runtime says how new it is by declaring a constant for each level that it has reached. A newer
// copy on disk serves this run's code too, while ours would not serve the code that came with it. So
// a newer copy is kept, and only gains the parts that it lacks.
var (
	goLevel = regexp.MustCompile(`(?m)^(?:const |\t)Level(\d+) += true`)
	tsLevel = regexp.MustCompile(`(?m)^export const level(\d+) = true;`)
)

// levelOf returns the highest level that some files declare.
func levelOf(constant *regexp.Regexp, files []File) int {
	level := 0
	for _, f := range files {
		for _, match := range constant.FindAllSubmatch(f.Content, -1) {
			if n, err := strconv.Atoi(string(match[1])); err == nil {
				level = max(level, n)
			}
		}
	}
	return level
}

// AddGoRuntime adds the files of the Go runtime, whose paths lie in and below dir.
func (s *Set) AddGoRuntime(dir string, files []File) error {
	implDir := filepath.Join(dir, "impl") // the package that has the levels
	copied, err := Folder{Dir: implDir, Extension: ".go", Runtime: true}.Owned()
	if err != nil {
		return err
	}
	ours := slices.DeleteFunc(slices.Clone(files), func(f File) bool { return filepath.Dir(f.Path) != implDir })
	copyIsNewer := levelOf(goLevel, copied) > levelOf(goLevel, ours)
	for _, f := range files {
		folder := Folder{Dir: filepath.Dir(f.Path), Extension: ".go", Runtime: true}
		if copyIsNewer && paths.Exists(folder.Dir) {
			continue
		}
		s.Add(f.Path, f.Content)
		// A package is copied whole, so any other file of the runtime in it is from an older one.
		if !slices.ContainsFunc(s.folders, func(known Folder) bool { return known.Dir == folder.Dir }) {
			s.folders = append(s.folders, folder)
		}
	}
	return nil
}
