package compat

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Sides is one version of an API, read once for each side.
type Sides map[graph.Side]*graph.Outline

// CompareOperations returns the changes between two versions of an API, operation by operation. Backward asks whether
// old clients work with the new API: what they send must stay backward compatible, and what they receive forward
// compatible. Forward asks the same of new clients and the old API.
func CompareOperations(before, after Sides, o Options) []Change {
	c := &comparison{}
	heirs := pairOperations(before[graph.Request].Operations, after[graph.Request].Operations)
	for d := range c.directions(o) {
		for i, old := range before[graph.Request].Operations {
			j, isKept := heirs[i]
			if !isKept && d == Backward {
				c.missingOperation(old, d)
			}
			if !isKept {
				continue
			}
			for _, side := range []graph.Side{graph.Request, graph.Response} {
				c.compareSide(before[side].Operations[i], after[side].Operations[j], side, d)
			}
			if d == o.Directions[0] {
				c.deprecation(old, after[graph.Request].Operations[j], d)
			}
		}
		isHeir := setOfValues(heirs)
		for j, added := range after[graph.Request].Operations {
			if !isHeir[j] && d == Forward {
				c.missingOperation(added, d)
			}
		}
	}
	return c.finish()
}

// CompareResources returns the changes between two versions of some CRDs, for each version of each kind that is served.
func CompareResources(before, after []graph.Resource, o Options) []Change {
	c := &comparison{}
	for d := range c.directions(o) {
		writers, readers := writerFirst(d, before, after)
		for _, w := range writers {
			if !w.Served {
				continue
			}
			e := exchange{c, w.Kind + " " + w.Version, d, plainDocuments}
			i := slices.IndexFunc(readers, func(r graph.Resource) bool {
				return r.Served && r.Group == w.Group && r.Kind == w.Kind && r.Version == w.Version
			})
			if i < 0 {
				e.ofWriter(ruleVersion, Breaking, w.Pos, "the version "+w.Group+"/"+w.Version+d.pick(" is no longer served", " is new"))
				continue
			}
			if w.Prunes {
				e.usage = prunedByCluster
			}
			step := e.stepFor(w.Schema, readers[i].Schema)
			step.readerPrunes = readers[i].Prunes
			c.steps = append(c.steps, step)
		}
	}
	return c.finish()
}

func setOfValues(heirs map[int]int) map[int]bool {
	set := map[int]bool{}
	for _, j := range heirs {
		set[j] = true
	}
	return set
}

// writerFirst returns the version that writes the documents in a direction, and then the one that reads them. Given
// those two, it returns the old and the new one again.
func writerFirst[T any](d Direction, before, after T) (writer, reader T) {
	if d == Forward {
		return after, before
	}
	return before, after
}

var pathParameter = regexp.MustCompile(`\{[^{}]*\}`)

// pairOperations maps the index of each old operation to that of the new one with its method and path. The names of
// the parameters in a path do not count. Ids only tell apart operations that share both, as AsyncAPI's may.
func pairOperations(before, after []*graph.Operation) map[int]int {
	route := func(o *graph.Operation) string {
		return fmt.Sprint(o.Outgoing, o.Method, " ", pathParameter.ReplaceAllString(o.Path, "{}"))
	}
	heirs := map[int]int{}
	for _, key := range []func(*graph.Operation) string{func(o *graph.Operation) string { return route(o) + " " + o.ID }, route} {
		taken := setOfValues(heirs)
		free := map[string][]int{}
		for j, o := range after {
			if !taken[j] {
				free[key(o)] = append(free[key(o)], j)
			}
		}
		for i, o := range before {
			if _, isPaired := heirs[i]; !isPaired && len(free[key(o)]) > 0 {
				heirs[i], free[key(o)] = free[key(o)][0], free[key(o)][1:]
			}
		}
	}
	return heirs
}

// comparison gathers the changes between two outlines. The schemas are compared last, all with one solver.
type comparison struct {
	steps []outlineStep
	// safeFrom counts the steps that were asked about. The others only serve to list what is safe.
	safeFrom int
}

// directions yields those that were asked about, and then Forward if that is to be listed as safe.
func (c *comparison) directions(o Options) iter.Seq[Direction] {
	return func(yield func(Direction) bool) {
		for _, d := range o.Directions {
			if !yield(d) {
				return
			}
		}
		c.safeFrom = len(c.steps)
		if o.wantsWidenings() {
			yield(Forward)
		}
	}
}

// outlineStep is a change, or else two schemas whose changes are yet to be found.
type outlineStep struct {
	Change
	schemas *pair
	usage   usage
	// readerPrunes says that the version that reads drops the members that it does not know.
	readerPrunes bool
}

func (c *comparison) finish() []Change {
	var before, after []*graph.Node
	for _, step := range c.steps {
		if step.schemas != nil {
			before, after = append(before, step.schemas.from), append(after, step.schemas.to)
		}
	}
	s := solverFor(before, after)
	var changes []Change
	breaks := map[remarkKey]bool{}
	for i, step := range c.steps {
		found := []Change{step.Change}
		if step.schemas != nil {
			pairs := []pair{*step.schemas}
			surveyed := survey(s, pairs)
			found = surveyed.walk(step.Direction, pairs, step.usage)
			if step.readerPrunes {
				found = append(found, surveyed.pruned(*step.schemas, step.Direction, step.usage == prunedByCluster)...)
			}
			if i < c.safeFrom {
				found = append(found, surveyed.notes(step.Direction)...)
			}
		}
		if i >= c.safeFrom {
			// An edit that breaks requests is not also told as safe for responses.
			found = asSafe(slices.DeleteFunc(found, func(c Change) bool { return breaks[remarkKey{c.Rule, c.Pos}] && !c.IsAddition() }))
		}
		for _, change := range found {
			if change.Level == Breaking {
				breaks[remarkKey{change.Rule, change.Pos}] = true
			}
			change.Received = step.usage == receivedByClients
			changes = append(changes, change.within(step.Operation))
		}
	}
	return changes
}

// within makes a change one of an operation.
func (c Change) within(operation string) Change {
	c.Operation = operation
	if c.Gist.Subject == "" {
		c.Gist = Gist{Noun: "operation", Subject: operation, Cause: "has this change: " + c.Message}
	} else {
		c.Gist.Subject += " of " + operation
	}
	if cause, isOwn := strings.CutPrefix(c.Message, "the operation "); isOwn {
		c.Gist.Cause = cause
	}
	c.Message = operation + ": " + c.Message
	return c
}

func (c *comparison) missingOperation(o *graph.Operation, d Direction) {
	level := Breaking
	if o.Outgoing || o.Method == "SEND" {
		level = MayBreak // nothing fails, but a client may wait in vain
	}
	exchange{c, o.Method + " " + o.Path, d, sentByClients}.ofWriter(ruleOperation, level, o.Pos, d.pick("the operation is gone", "the operation is new"))
}

func (c *comparison) deprecation(before, after *graph.Operation, d Direction) {
	if after.Source.IsSet("deprecated") && !before.Source.IsSet("deprecated") {
		c.steps = append(c.steps, outlineStep{Change: Change{
			Rule: deprecatedAdded, Direction: d, Level: Note, Pos: after.Source.Get("deprecated").Pos,
			Message: "the operation is now deprecated", Operation: after.Method + " " + after.Path,
		}})
	}
}

// exchange is documents of one operation that go from one version to the other.
type exchange struct {
	*comparison
	operation string
	direction Direction
	usage     usage
}

func (e exchange) change(r *rule, level Level, pos source.Pos, message string) Change {
	return Change{Rule: r.id(e.direction), Direction: e.direction, Level: level, Pos: pos, Message: message, Operation: e.operation}
}

// ofWriter adds a change whose position is in the version that writes.
func (e exchange) ofWriter(r *rule, level Level, pos source.Pos, message string) {
	c := e.change(r, level, pos, message)
	c.Gone = e.direction == Backward
	e.steps = append(e.steps, outlineStep{Change: c, usage: e.usage})
}

// ofReader adds a change whose position is in the version that reads.
func (e exchange) ofReader(r *rule, level Level, pos source.Pos, message string) {
	c := e.change(r, level, pos, message)
	c.Gone = e.direction == Forward
	e.steps = append(e.steps, outlineStep{Change: c, usage: e.usage})
}

// schemas asks whether the reader accepts all that the writer does.
func (e exchange) schemas(writer, reader *graph.Node) {
	e.steps = append(e.steps, e.stepFor(writer, reader))
}

func (e exchange) stepFor(writer, reader *graph.Node) outlineStep {
	old, current := writerFirst(e.direction, writer, reader)
	step := outlineStep{Change: Change{Direction: e.direction, Operation: e.operation}, usage: e.usage}
	step.schemas = &pair{cmp.Or(current.Definition, old.Definition), old, current}
	return step
}
