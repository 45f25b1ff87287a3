package git

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
)

// Schemas is [find.Schemas] at the revision, except that a schema that was not there is no error.
func (r *Revision) Schemas(text string) ([]resolve.Input, error) {
	input := find.Input(text)
	if r.Untracked(input.Path) {
		return find.Schemas(text)
	}
	var inputs []resolve.Input
	matches := r.matcher(input.Path)
	for _, file := range r.files {
		if matches(file) {
			inputs = append(inputs, resolve.Input{Path: r.path(file), Fragment: input.Fragment})
		}
	}
	if inputs != nil {
		return inputs, nil
	}
	// A path through a link or a submodule is not in the list of files.
	found, _ := find.Schemas(text)
	return slices.DeleteFunc(found, func(input resolve.Input) bool {
		_, err := r.Read(input.Path)
		return errors.Is(err, fs.ErrNotExist)
	}), nil
}

// matcher returns a test of whether a path, as a file, a folder or a glob, stands for one of r.files.
func (r *Revision) matcher(path string) func(file string) bool {
	name, _ := r.name(path)
	pattern, _ := r.name(find.QuoteFolder(path))
	folder := name + "/"
	if name == "." {
		folder = ""
	}
	return func(file string) bool {
		below, isBelow := strings.CutPrefix(file, folder)
		inFolder := isBelow && find.IsSchemaInFolder(below)
		inGlob := find.IsGlob(path) && doublestar.MatchUnvalidated(pattern, file)
		return file == name || inFolder || inGlob
	}
}

// Gone returns the revision's files that have one of some base names, and are not on disk now.
func (r *Revision) Gone(baseNames ...string) []string {
	var gone []string
	for _, name := range r.files {
		path := r.path(name)
		if slices.Contains(baseNames, filepath.Base(path)) && !paths.Exists(path) {
			gone = append(gone, path)
		}
	}
	return gone
}
