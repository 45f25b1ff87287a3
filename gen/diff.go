package gen

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// DiffOptions says what to compare, and what fails the check. A Config from LoadConfig adds what its
// file has under diff.
type DiffOptions struct {
	// Direction is "backward", the default, which asks whether every old document is still valid;
	// "forward", which asks whether the old schema accepts every new document; or "both".
	Direction string
	// Definitions compares each definition with its namesake, even where the root constrains something.
	Definitions bool
	// API makes changes to the generated API fail, and Strict makes notes fail.
	API, Strict bool
	// Ignore lists the ids of rules to leave out.
	Ignore []string
}

// Change is one difference in meaning between two versions of a schema. Its position is in the new
// version, or in the old one for something that is gone.
type Change struct {
	Diagnostic
	// Revision is set where File is to be read at that git revision.
	Revision string
	Rule     string
	// Direction is "backward", "forward" or "api".
	Direction string
	// Level is "breaking", "may-break" or "note".
	Level string
	// Witness is a document that one version accepts and the other refuses, or nil.
	Witness json.RawMessage
	// Definition is the definition that Witness is a document of, or empty for the root.
	Definition string
	// Fails says that the change fails the check.
	Fails bool
}

// Comparison is the changes between two versions, with those to the generated API last.
type Comparison struct {
	Changes  []Change
	Warnings []Diagnostic
}

// Failed reports whether any change fails the check.
func (c *Comparison) Failed() bool {
	return slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Fails })
}

// Diff compares two schema files, which may have fragments. The generated API has the names of the
// output of c that lists one of them, if any does.
func Diff(oldSchema, newSchema string, c Config, o DiffOptions) (*Comparison, error) {
	d, err := newDiffer(c, o)
	if err != nil {
		return nil, public(err)
	}
	inputs := []resolve.Input{parseInput(oldSchema), parseInput(newSchema)}
	output, listedAs := c.outputListing(inputs[1], inputs[0])
	c.Outputs = []Output{output}
	var versions []*run
	for _, input := range inputs {
		r, err := loadVersion(c, [][]resolve.Input{{input}}, nil)
		if err != nil {
			return nil, public(err)
		}
		versions = append(versions, r)
	}
	before, after := versions[0], versions[1]
	d.Warnings = after.result.Warnings
	d.add(compat.Compare(before.graph.Roots[0], after.graph.Roots[0], d.options))
	d.compareOperations(before, after, before.graph.Roots[0], after.graph.Roots[0])

	// Two files are two versions of one, so neither's name may reach the generated code.
	listedAs = cmp.Or(listedAs, inputs[1].Path)
	for _, r := range versions {
		r.standIn(listedAs)
	}
	if err := d.compareAPI(before, after, map[*target]*target{before.targets[0]: after.targets[0]}); err != nil {
		return nil, public(err)
	}
	return &d.Comparison, nil
}

// differ is the state of one comparison.
type differ struct {
	DiffOptions
	Comparison
	options  compat.Options
	revision string
	seen     map[changeKey]bool
}

// changeKey is the same where several schemas reach one change.
type changeKey struct {
	Diagnostic
	rule string
}

func newDiffer(c Config, o DiffOptions) (*differ, error) {
	d := &differ{DiffOptions: o, options: compat.Options{Definitions: o.Definitions}, seen: map[changeKey]bool{}}
	switch o.Direction {
	case "", "backward":
		d.options.Directions = []compat.Direction{compat.Backward}
	case "forward":
		d.options.Directions = []compat.Direction{compat.Forward}
	case "both":
		d.options.Directions = []compat.Direction{compat.Backward, compat.Forward}
	default:
		return nil, problem("", "%q is no direction; use backward, forward or both", o.Direction)
	}
	written := c.written.get("diff", "ignore")
	d.Ignore = append(listOf(written, setting.text), o.Ignore...)
	d.Strict = o.Strict || c.written.get("diff", "strict").isTrue()
	for i, id := range d.Ignore {
		if !slices.Contains(compat.Rules(), id) {
			advice := "docs/maintainers.md lists them"
			if nearest, ok := impl.Nearest(id, compat.Rules()); ok {
				advice = "did you mean " + nearest + "?"
			}
			return nil, written.item(i).blame(problem("", "there is no rule %q; %s", id, advice))
		}
	}
	return d, nil
}

func (d *differ) add(changes []compat.Change) {
	for _, c := range changes {
		change := Change{
			Diagnostic: Diagnostic{File: c.Pos.File, Line: c.Pos.Line, Column: c.Pos.Column, Message: c.Message},
			Rule:       c.Rule, Direction: string(c.Direction), Level: string(c.Level), Witness: c.Witness, Definition: c.Definition,
			Fails: (c.Direction != compat.API || d.API) && (c.Level != compat.Note || d.Strict),
		}
		if c.Gone {
			change.Revision = d.revision
		}
		if key := (changeKey{change.Diagnostic, c.Rule}); !d.seen[key] && !slices.Contains(d.Ignore, c.Rule) {
			d.seen[key], d.Changes = true, append(d.Changes, change)
		}
	}
}

// loadVersion reads the inputs of each output of c. A nil read is the file system.
func loadVersion(c Config, inputs [][]resolve.Input, read func(string) ([]byte, error)) (*run, error) {
	options, err := c.options()
	if err != nil {
		return nil, err
	}
	options.ReadFile = read
	g, warnings, err := resolve.Load(slices.Concat(inputs...), options)
	if err != nil {
		return nil, err
	}
	r := &run{Config: c, reading: options, graph: g, result: Result{Warnings: diagnostics(warnings)}}
	roots := g.Roots
	for i, o := range c.Outputs {
		if n := len(inputs[i]); n > 0 {
			r.targets, roots = append(r.targets, &target{Output: o, roots: roots[:n]}), roots[n:]
		}
	}
	return r, nil
}

// outputListing returns the output that lists the first of some inputs that any does, and the path
// of that input. Failing that, it returns an output without settings.
func (c Config) outputListing(inputs ...resolve.Input) (o Output, path string) {
	for _, input := range inputs {
		for _, o := range c.Outputs {
			for _, text := range o.Schemas {
				// A schema that cannot be found is not the one that was asked for.
				listed, _ := expand(text)
				if slices.ContainsFunc(listed, func(other resolve.Input) bool {
					return samePath(other.Path, input.Path) && other.Fragment == input.Fragment
				}) {
					return o, input.Path
				}
			}
		}
	}
	return Output{Schemas: []string{inputs[0].Path}, Go: GoOutput{Dir: "."}}, ""
}
