package compat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Direction is whom a change concerns.
type Direction string

// The directions.
const (
	Backward Direction = "backward" // old documents under the new schema
	Forward  Direction = "forward"  // new documents under the old schema
	API      Direction = "api"      // users of the generated code
)

func (d Direction) opposite() Direction {
	if d == Backward {
		return Forward
	}
	return Backward
}

// pick returns the words for a direction.
func (d Direction) pick(backward, forward string) string {
	if d == Forward {
		return forward
	}
	return backward
}

// Level is how sure it is that a change breaks someone.
type Level string

// The levels.
const (
	Breaking Level = "breaking"
	MayBreak Level = "may-break"
	Note     Level = "note"
	// Safe is for what the new version adds or allows, where that breaks nobody whom the options ask about.
	Safe Level = "safe"
)

// Change is one difference in meaning.
type Change struct {
	Rule      string
	Direction Direction
	Level     Level
	// Pos is in the new version, unless Gone says that it is of something that only the old one has.
	Pos     source.Pos
	Gone    bool
	Message string
	// Witness is a document that only the old version accepts, or for Forward only the new one.
	Witness []byte
	// Definition is the definition that was compared, or empty for the root.
	Definition string
	// Operation is the operation or the version of a resource that was compared, or empty.
	Operation string
	// Received says that the change is to what the clients of an API receive, so Direction is the opposite of the one asked for.
	Received bool
	// Input is the old schema that a name in generated code came from. It is nil for other changes.
	Input *graph.Root
	// Gist takes Message apart, so that changes with one cause can be told together. It may be zero.
	Gist Gist
}

// Gist says that the Noun called Subject does what Cause says: the "type" "Order" "is gone".
type Gist struct {
	Noun, Subject, Cause string
	// Rename is the same for all the changes to Subject that come of one renamed member, and otherwise empty.
	Rename string
}

// Options says what to compare.
type Options struct {
	Directions []Direction
	// Definitions compares definitions by name even where the roots constrain something.
	Definitions bool
	// ListsSafe adds the changes of the level Safe, after all others.
	ListsSafe bool
}

// wantsWidenings reports whether what breaks forward is to be listed as safe.
func (o Options) wantsWidenings() bool { return o.ListsSafe && !slices.Contains(o.Directions, Forward) }

// pair is the two versions of a root or a definition.
type pair struct {
	name     string
	from, to *graph.Node
}

// Compare returns the changes between two versions of a schema, by direction and position.
func Compare(before, after *graph.Root, o Options) []Change {
	s := solverFor(entries(before), entries(after))
	var pairs []pair
	var changes, safe []Change
	switch {
	case before.Node != nil && after.Node != nil:
		pairs = append(pairs, pair{"", before.Node, after.Node})
	case !unconstrained(before) || !unconstrained(after):
		// Definitions alone say nothing of a document.
		anything := func(r *graph.Root) *graph.Node { return &graph.Node{Origin: graph.Origin{Pos: r.Document.Value.Pos}} }
		pairs = append(pairs, pair{"", cmp.Or(before.Node, anything(before)), cmp.Or(after.Node, anything(after))})
	}
	if o.Definitions || unconstrained(before) || unconstrained(after) {
		named, gone := s.pairDefinitions(before.Definitions, after.Definitions)
		pairs = append(pairs, innermostFirst(named)...)
		if o.ListsSafe {
			safe = newDefinitions(after.Definitions, named)
		}
		for _, n := range gone {
			if slices.Contains(o.Directions, Backward) {
				changes = append(changes, goneDefinition(n))
			}
		}
	}
	surveyed := survey(s, pairs)
	for _, d := range o.Directions {
		changes = append(changes, surveyed.walk(d, pairs, plainDocuments)...)
	}
	changes = append(changes, surveyed.notes(o.Directions[0])...)
	if o.wantsWidenings() {
		// A rename is found in both directions.
		isSaid := func(c Change) bool {
			return slices.ContainsFunc(changes, func(said Change) bool { return said.Message == c.Message })
		}
		safe = append(safe, slices.DeleteFunc(asSafe(surveyed.walk(Forward, pairs, plainDocuments)), isSaid)...)
	}
	return append(changes, safe...)
}

// innermostFirst puts each definition before those that refer to it. A change is reported for the first that has it.
func innermostFirst(pairs []pair) []pair {
	var tops []*graph.Node
	for _, p := range pairs {
		tops = append(tops, p.to)
	}
	rank := map[*graph.Node]int{}
	for i, n := range digraph.PostOrder(tops, (*graph.Node).Children) {
		rank[n] = i
	}
	return slices.SortedStableFunc(slices.Values(pairs), func(a, b pair) int { return rank[a.to] - rank[b.to] })
}

// CompareNames lists the definitions that are new, gone or renamed. All of that is safe, since it is for definitions
// whose meaning is compared where they are used.
func CompareNames(before, after []*graph.Node) []Change {
	pairs, gone := solverFor(before, after).pairDefinitions(before, after)
	changes := newDefinitions(after, pairs)
	for _, n := range gone {
		c := goneDefinition(n)
		c.Level = Safe
		changes = append(changes, c)
	}
	return changes
}

func goneDefinition(n *graph.Node) Change {
	return Change{Rule: definitionRemoved, Direction: Backward, Level: MayBreak, Pos: n.Pos, Gone: true, Definition: n.Definition,
		Message: "the definition " + show(text(n.Definition)) + " is gone", Gist: Gist{Noun: "definition", Subject: n.Definition, Cause: "is gone"}}
}

// newDefinitions lists those that the old version lacks, or has under another name.
func newDefinitions(all []*graph.Node, pairs []pair) (changes []Change) {
	isPaired := map[*graph.Node]bool{}
	add := func(n *graph.Node, rule, cause string) {
		changes = append(changes, Change{Rule: rule, Direction: Forward, Level: Safe, Pos: n.Pos, Definition: n.Definition,
			Message: "the definition " + show(text(n.Definition)) + " " + cause, Gist: Gist{Noun: "definition", Subject: n.Definition, Cause: cause}})
	}
	for _, p := range pairs {
		isPaired[p.to] = true
		if p.from.Definition != p.to.Definition {
			add(p.to, definitionRenamed, "was called "+show(text(p.from.Definition)))
		}
	}
	for _, n := range all {
		if !isPaired[n] && !n.Derived {
			add(n, DefinitionAdded, "is new")
		}
	}
	return changes
}

// asSafe keeps the changes that are certain, for a reader who did not ask about their direction.
func asSafe(changes []Change) []Change {
	changes = slices.DeleteFunc(changes, func(c Change) bool { return c.Level == MayBreak && c.Rule != ruleOperation.widened })
	for i := range changes {
		changes[i].Level = Safe
	}
	return changes
}

// solverFor returns a solver in which what two versions share is one term.
func solverFor(before, after []*graph.Node) *solver {
	roots := slices.Concat(before, after)
	s := newSolver(roots, nil)
	if !slices.Equal(s.schemas(before), s.schemas(after)) {
		s.merge(roots)
		s.renew()
	}
	return s
}

// Removed returns the change of a schema that is gone.
func Removed(r *graph.Root) Change {
	pos := r.Document.Value.Pos
	if r.Node != nil {
		pos = r.Node.Pos
	}
	return Change{Rule: schemaRemoved, Direction: Backward, Level: MayBreak, Pos: pos, Gone: true, Message: "the schema is gone"}
}

func byPosition(a, b Change) int {
	return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
}

func entries(r *graph.Root) []*graph.Node {
	if r.Node == nil {
		return r.Definitions
	}
	return append([]*graph.Node{r.Node}, r.Definitions...)
}

func unconstrained(r *graph.Root) bool { return r.Node == nil || r.Node.IsTrue() }

// pairDefinitions pairs the definitions of two versions: by pointer, then by name, and last by meaning,
// which finds those that were only renamed.
func (s *solver) pairDefinitions(before, after []*graph.Node) (pairs []pair, gone []*graph.Node) {
	place := func(n *graph.Node) string { return strings.ReplaceAll(n.Pointer, "/definitions/", "/$defs/") }
	gone, added := slices.Clone(before), slices.Clone(after)
	for _, key := range []func(*graph.Node) string{place, func(n *graph.Node) string { return n.Definition }} {
		unpaired := map[string]*graph.Node{}
		for _, n := range slices.Backward(added) {
			unpaired[key(n)] = n
		}
		taken := map[*graph.Node]bool{}
		gone = slices.DeleteFunc(gone, func(n *graph.Node) bool {
			other := unpaired[key(n)]
			if other == nil {
				return false
			}
			delete(unpaired, key(n))
			taken[other] = true
			pairs = append(pairs, pair{other.Definition, n, other})
			return true
		})
		added = slices.DeleteFunc(added, func(n *graph.Node) bool { return taken[n] })
	}
	var unmatched []*graph.Node
	for _, n := range gone {
		if renamed := s.firstEquivalent(n, added); renamed != nil {
			pairs = append(pairs, pair{renamed.Definition, n, renamed})
		} else {
			unmatched = append(unmatched, n)
		}
	}
	return pairs, unmatched
}

// firstEquivalent returns a candidate that means the same as n, or nil. One that is written the same wins.
func (s *solver) firstEquivalent(n *graph.Node, candidates []*graph.Node) *graph.Node {
	t := s.schema(n)
	for _, other := range candidates {
		if s.schema(other) == t {
			return other
		}
	}
	for _, other := range candidates {
		if s.ask(t, s.not(s.schema(other))).empty && s.ask(s.not(t), s.schema(other)).empty {
			return other
		}
	}
	return nil
}
