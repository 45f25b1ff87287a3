package find

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
)

// filesIn returns the files in and below dir that have one of the extensions. It follows links to
// folders, and reads each folder once. Links wait until the rest has been read, so with
// "latest -> v2" the files are found under v2.
func filesIn(dir string, extensions []string) ([]string, error) {
	w := &folderWalk{extensions: extensions, seen: map[string]bool{}, waiting: []string{dir}}
	for len(w.waiting) > 0 {
		next := w.waiting[0]
		w.waiting = w.waiting[1:]
		if err := w.read(next); err != nil {
			return nil, err
		}
	}
	return w.files, nil
}

type folderWalk struct {
	extensions []string
	seen       map[string]bool // folders, by their paths without links
	waiting    []string
	files      []string
}

func (w *folderWalk) read(dir string) error {
	target, err := filepath.EvalSymlinks(paths.Absolute(dir))
	if err != nil || w.seen[target] {
		return err
	}
	w.seen[target] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		name := strings.ToLower(entry.Name())
		switch {
		case isSkipped(name):
		case entry.IsDir():
			if err := w.read(path); err != nil {
				return err
			}
		case isLinkToFolder(path, entry):
			w.waiting = append(w.waiting, path)
		case slices.Contains(w.extensions, filepath.Ext(name)):
			w.files = append(w.files, path)
		}
	}
	return nil
}

func isLinkToFolder(path string, entry fs.DirEntry) bool {
	return !entry.Type().IsRegular() && paths.IsFolder(path)
}

// isSkipped reports whether a file or a folder with this lower-case name is never an input.
func isSkipped(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" || name == ConfigFile
}

// IsSchemaInFolder reports whether Schemas takes a folder's file, given its slash-separated path
// below that folder.
func IsSchemaInFolder(path string) bool {
	path = strings.ToLower(path)
	return slices.Contains(schemaExtensions, filepath.Ext(path)) && !slices.ContainsFunc(strings.Split(path, "/"), isSkipped)
}
