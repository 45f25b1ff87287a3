package diff

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/git"
)

// finder is find.Schemas, now or at a revision.
type finder func(text string) ([]resolve.Input, error)

// Against compares every schema of c with what it was at a git revision.
func Against(revision string, c config.Config, o Options) (*Report, error) {
	d, err := newDiffer(c, o)
	if err != nil {
		return nil, err
	}
	d.revision = revision
	rev, err := git.Open(filepath.Dir(c.File()), revision)
	if err != nil {
		return nil, err
	}
	after, err := loadOutputs(c, find.Schemas, nil)
	if err != nil {
		return nil, err
	}
	old, err := configAt(rev, c)
	if err != nil {
		return nil, atRevision(rev, err)
	}
	if len(old.Outputs)+len(c.Outputs) == 0 {
		return nil, source.Errorf(c.Written.Pos, "nothing to compare; list a schema under outputs")
	}
	before, err := loadOutputs(old, rev.Schemas, rev.Read)
	if err != nil {
		return nil, atRevision(rev, err)
	}
	d.report.Warnings = slices.Clone(after.Warnings)

	heirs := pair(before, after, filepath.Dir(old.File()), filepath.Dir(c.File()))
	d.warnOfUncompared(rev, after, heirs)
	if err := d.compareAll(before, after, heirs); err != nil {
		return nil, err
	}
	if err := d.compareAPI(newVersion(before, rev.Read), newVersion(after, os.ReadFile), heirs, ""); err != nil {
		return nil, err
	}
	return &d.report, nil
}

// warnOfUncompared names the schemas that have no old version to be compared with.
func (d *differ) warnOfUncompared(rev *git.Revision, after *pipeline.Loaded, heirs *succession) {
	compared := 0
	for _, root := range after.Graph.Roots {
		file := source.Pos{File: root.Document.Path}
		switch {
		case rev.Untracked(root.Document.Path):
			d.warn(file, "git does not keep this schema, so it has no old version to be compared with")
		case !heirs.paired[root]:
			d.warn(file, "this schema is new since %s, so it is compared with nothing", rev.Label)
		default:
			compared++
		}
	}
	if compared == 0 {
		d.warn(source.Pos{File: after.Config.File()}, "nothing was compared: none of the schemas is in %s", rev.Label)
	}
}

// loadOutputs reads all the schemas of c, each for the first output that lists it.
func loadOutputs(c config.Config, schemas finder, read func(string) ([]byte, error)) (*pipeline.Loaded, error) {
	inputs := make([][]resolve.Input, len(c.Outputs))
	seen := map[pipeline.Part]bool{}
	for i, o := range c.Outputs {
		for j, text := range o.Schemas {
			found, err := schemas(text)
			if err != nil {
				return nil, o.Written.Get("schemas").Item(j).Blame(err)
			}
			for _, input := range found {
				if key := pipeline.PartOf(c, o, input); !seen[key] {
					seen[key] = true
					inputs[i] = append(inputs[i], input)
				}
			}
		}
	}
	return load(c, inputs, read)
}

// atRevision says of an error that its files are those of the revision, as in "main:order.json".
func atRevision(rev *git.Revision, err error) error {
	all := source.DiagnosticsOf(err)
	if all == nil {
		return err
	}
	var moved source.Diagnostics
	for _, d := range all {
		pos := d.Pos
		pos.File = rev.Label + ":" + cmp.Or(pos.File, ".")
		moved = append(moved, source.Errorf(pos, "%s", d.Message))
	}
	return moved
}
