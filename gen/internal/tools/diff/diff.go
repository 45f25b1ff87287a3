// Package diff is schemagen diff. Two files go in, or a config and a git revision. It loads both
// versions, pairs their schemas, and has package compat compare each pair and the generated API. A
// Report comes out, which the caller owns.
//
//	report, err := diff.Against("main", c, diff.Options{Direction: "both"})
package diff

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Options says what to compare, and what fails the check. Package gen documents each.
type Options struct {
	Direction   string
	Definitions bool
	API, Strict bool
	Ignore      []string
}

// Report is the changes between two versions, with those to the generated API last.
type Report struct {
	Changes []Change
	// Safe has what the new version adds or allows, and never fails.
	Safe     []Change
	Warnings []*source.Diagnostic
}

// Change is a change with what the options make of it.
type Change struct {
	compat.Change
	// Revision is set where the position is in a file of that git revision.
	Revision string
	Fails    bool
}

// differ is the state of one comparison.
type differ struct {
	Options
	report   Report
	compat   compat.Options
	revision string
	seen     map[changeKey]bool
	sides    map[sideKey]*graph.Graph
}

// changeKey is the same where several schemas reach one change.
type changeKey struct {
	pos           source.Pos
	rule, message string
}

// newDiffer checks the options, and adds those of the config file.
func newDiffer(c config.Config, o Options) (*differ, error) {
	d := &differ{Options: o, compat: compat.Options{Definitions: o.Definitions, ListsSafe: true}, seen: map[changeKey]bool{}, sides: map[sideKey]*graph.Graph{}}
	switch o.Direction {
	case "", "backward":
		d.compat.Directions = []compat.Direction{compat.Backward}
	case "forward":
		d.compat.Directions = []compat.Direction{compat.Forward}
	case "both":
		d.compat.Directions = []compat.Direction{compat.Backward, compat.Forward}
	default:
		return nil, source.Problem("", "%q is no direction; use backward, forward or both", o.Direction)
	}
	written := c.Written.Get("diff", "ignore")
	d.Ignore = append(written.Texts(), o.Ignore...)
	d.Strict = o.Strict || c.Written.Get("diff", "strict").IsTrue()
	for i, id := range d.Ignore {
		if !slices.Contains(compat.Rules(), id) {
			advice := "docs/reference/diff.md lists them"
			if nearest, ok := impl.Nearest(id, compat.Rules()); ok {
				advice = "did you mean " + nearest + "?"
			}
			return nil, written.Item(i).Errorf("there is no rule %q; %s", id, advice)
		}
	}
	return d, nil
}

// compare adds the changes between two versions of one schema.
func (d *differ) compare(before, after *pipeline.Loaded, was, now *graph.Root) error {
	if was.Outline != nil && now.Outline != nil {
		return d.compareDescriptions(before, after, was, now)
	}
	d.add(compat.Compare(was, now, d.compat))
	return nil
}

func (d *differ) add(changes []compat.Change) {
	for _, c := range changes {
		key := changeKey{c.Pos, c.Rule, c.Message}
		if d.seen[key] || slices.Contains(d.Ignore, c.Rule) {
			continue
		}
		d.seen[key] = true
		directionCounts := c.Direction != compat.API || d.API
		levelCounts := c.Level != compat.Note || d.Strict
		change := Change{Change: c, Fails: directionCounts && levelCounts && c.Level != compat.Safe}
		if c.Gone {
			change.Revision = d.revision
		}
		if c.Level == compat.Safe {
			d.report.Safe = append(d.report.Safe, change)
		} else {
			d.report.Changes = append(d.report.Changes, change)
		}
	}
}

func (d *differ) warn(pos source.Pos, format string, args ...any) {
	d.report.Warnings = append(d.report.Warnings, source.Errorf(pos, format, args...))
}

// load reads one version: inputs[i] for c.Outputs[i]. A nil read is the file system.
func load(c config.Config, inputs [][]resolve.Input, read func(string) ([]byte, error)) (*pipeline.Loaded, error) {
	options, err := c.Options()
	if err != nil {
		return nil, err
	}
	options.ReadFile = read
	return pipeline.LoadInputs(c, inputs, options)
}
