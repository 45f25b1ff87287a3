package gen

import (
	"path/filepath"
	"slices"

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
	var paths []string
	for _, f := range r.Files {
		paths = append(paths, f.Path)
	}
	if r.record != nil {
		paths = slices.Concat(paths, r.record.Files, []string{r.record.Path})
	}
	changes, err := r.plan()
	if err == nil {
		output.Sweep(paths)
		err = output.Apply(changes)
	}
	for _, index := range r.indexes {
		if err == nil {
			err = output.Settle(index)
		}
	}
	return public(err)
}

// Drift is a file that Write would change. Old is nil if it is missing, and New if it is left over.
type Drift struct {
	Path     string
	Old, New []byte
}

// Check returns what Write would change, and changes nothing.
func (r *Result) Check() ([]Drift, error) {
	changes, err := r.plan()
	if err != nil {
		return nil, public(err)
	}
	var all []Drift
	for _, c := range changes {
		all = append(all, Drift(c))
	}
	return all, nil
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

func (r *Result) plan() ([]output.Change, error) {
	files := make([]output.File, len(r.Files))
	for i, f := range r.Files {
		files[i] = output.File(f)
	}
	changes, err := output.Plan(files, r.folders)
	if err != nil || r.record == nil {
		return changes, err
	}
	return r.record.Retire(changes, files)
}

// recall reads what the config file has generated before. A run with other outputs than the file's,
// or only some of them, has no say over that.
func (r *run) recall() (err error) {
	listed := r.written.get("outputs").value
	if listed == nil || len(listed.Items) != len(r.Outputs) {
		return nil
	}
	for i, o := range r.Outputs {
		if o.written.value != listed.Items[i] {
			return nil
		}
	}
	r.result.record, err = output.ReadRecord(r.written.pos.File)
	return err
}
