// Package diff is schemagen diff. Two files or folders go in, or a config and a git revision. It loads both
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
	// Inputs names the schemas that have the change, or the config. It is empty where there is only one schema to speak of.
	Inputs []string
}

// differ is the state of one comparison.
type differ struct {
	Options
	report   Report
	compat   compat.Options
	revision string
	// seen has the index of each change, in the list of the report that its level belongs to.
	seen map[changeKey]int
	// namesInputs says that a reader must be told which schema a change is in.
	namesInputs bool
	sides       map[sideKey]*graph.Graph
}

// changeKey is the same where several schemas reach one change.
type changeKey struct {
	pos           source.Pos
	rule, message string
	level         compat.Level
}

// newDiffer checks the options, and adds those of the config file.
func newDiffer(c config.Config, o Options) (*differ, error) {
	d := &differ{Options: o, compat: compat.Options{Definitions: o.Definitions, ListsSafe: true}, seen: map[changeKey]int{}, sides: map[sideKey]*graph.Graph{}}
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
			advice := "the id of a change stands in brackets at the end of its line in the report"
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
	d.add(inputName(now), compat.Compare(was, now, d.compat))
	return nil
}

// add records the changes to one input. One that several inputs reach is recorded once.
func (d *differ) add(input string, changes []compat.Change) {
	for _, c := range changes {
		if slices.Contains(d.Ignore, c.Rule) {
			continue
		}
		_, isNoted := d.seen[changeKey{c.Pos, c.Rule, c.Message, compat.Note}]
		if c.Level == compat.Safe && isNoted {
			continue
		}
		key := changeKey{c.Pos, c.Rule, c.Message, c.Level}
		list := &d.report.Changes
		if c.Level == compat.Safe {
			list = &d.report.Safe
		}
		if _, isSeen := d.seen[key]; !isSeen {
			d.seen[key] = len(*list)
			*list = append(*list, d.judged(c))
		}
		change := &(*list)[d.seen[key]]
		if d.namesInputs && !slices.Contains(change.Inputs, input) {
			change.Inputs = append(change.Inputs, input)
		}
	}
}

func (d *differ) judged(c compat.Change) Change {
	directionCounts := c.Direction != compat.API || d.API
	levelCounts := c.Level != compat.Note || d.Strict
	change := Change{Change: c, Fails: directionCounts && levelCounts && c.Level != compat.Safe}
	change.Input = nil // so that a report keeps no graph alive
	if c.Gone {
		change.Revision = d.revision
	}
	return change
}

// inputName is what a report calls a schema: its file, with the fragment if it has one.
func inputName(root *graph.Root) string {
	if root.Node != nil && root.Outline == nil && root.Node.Pointer != "" {
		return root.Document.Path + "#" + root.Node.Pointer
	}
	return root.Document.Path
}

// compareAll adds the changes to each old schema.
func (d *differ) compareAll(before, after *pipeline.Loaded, heirs *succession) error {
	isOneSchema := len(before.Graph.Roots) == 1 && len(after.Graph.Roots) == 1 && len(heirs.roots) == 1
	d.namesInputs = !isOneSchema
	for _, root := range before.Graph.Roots {
		if heir := heirs.roots[root]; heir != nil {
			if err := d.compare(before, after, root, heir); err != nil {
				return err
			}
		} else if d.Direction != "forward" {
			d.add(inputName(root), []compat.Change{compat.Removed(root)})
		}
	}
	return nil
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
