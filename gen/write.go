package gen

import (
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// Write brings the output folders up to date. It replaces each file in one step, leaves those that
// have not changed alone, and removes those that the run's schemas no longer give. It never touches
// a file that schemagen did not generate.
//
// A Config that has all the outputs of its file also keeps a list of its files beside that, and so
// removes those of a schema or an output that is gone.
func (r *Result) Write() error {
	return public(r.current().Write())
}

// Drift is a file that Write would change. Old is nil if it is missing, and New if it is left over.
type Drift struct {
	Path     string
	Old, New []byte
}

// Check returns what Write would change, and changes nothing.
func (r *Result) Check() ([]Drift, error) {
	changes, err := r.current().Changes()
	if err != nil {
		return nil, public(err)
	}
	return convertAll(changes, func(c output.Change) Drift { return Drift(c) }), nil
}

// Diff returns the change as a unified diff.
func (d Drift) Diff() string {
	name := func(side string, content []byte) string {
		if content == nil {
			return "/dev/null"
		}
		if filepath.IsAbs(d.Path) {
			side = ""
		}
		return side + filepath.ToSlash(d.Path)
	}
	return string(diff.Diff(name("a/", d.Old), d.Old, name("b/", d.New), d.New))
}
