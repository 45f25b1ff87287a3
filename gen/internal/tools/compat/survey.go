package compat

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// surveyed is what two versions say differently without any bearing on validity. Members pair by name, so it follows
// how the schemas are written, and proves nothing.
type surveyed struct {
	*solver
	remarks []Change
	renames map[member]rename

	visited map[[2]*graph.Node]bool
	said    map[remarkKey]bool
	// separate has the new version of each schema that is compared on its own.
	separate map[*graph.Node]bool
}

// member is a name in one of the schemas of an object, in either version.
type member struct {
	object *graph.Node
	name   string
}

type rename struct{ from, to string }

func (r rename) String() string {
	return show(text(r.from)) + " seems to be renamed to " + show(text(r.to))
}

type remarkKey struct {
	rule string
	pos  source.Pos
}

func survey(s *solver, pairs []pair) *surveyed {
	v := &surveyed{solver: s, renames: map[member]rename{}, visited: map[[2]*graph.Node]bool{}, said: map[remarkKey]bool{}, separate: map[*graph.Node]bool{}}
	for _, p := range pairs {
		v.separate[p.to] = p.to.IsDefinition && !p.to.Derived
	}
	for _, p := range pairs {
		v.value(p.from, p.to, p.name)
	}
	return v
}

// walk returns the changes in one direction, by position.
func (v *surveyed) walk(d Direction, pairs []pair, u usage) []Change {
	w := newWalk(v.solver, d)
	w.renames, w.usage = v.renames, u
	found := w.compare(pairs)
	slices.SortStableFunc(found, byPosition)
	return found
}

func (v *surveyed) notes(d Direction) []Change {
	notes := slices.SortedStableFunc(slices.Values(v.remarks), byPosition)
	for i := range notes {
		notes[i].Direction = d
	}
	return notes
}

func (v *surveyed) remark(rule string, pos source.Pos, subject, cause string) {
	if key := (remarkKey{rule, pos}); !v.said[key] {
		v.said[key] = true
		subject = cmp.Or(subject, "the document")
		v.remarks = append(v.remarks, Change{Rule: rule, Level: Note, Pos: pos, Message: subject + " " + cause, Gist: Gist{Noun: "place", Subject: subject, Cause: cause}})
	}
}

// outermost returns the schema that has the last word on an annotation, or nil.
func outermost(parts []*graph.Node, has func(*graph.Node) bool) *graph.Node {
	for _, n := range slices.Backward(parts) {
		if has(n) {
			return n
		}
	}
	return nil
}

func (v *surveyed) annotations(before, after []*graph.Node, subject string) {
	hasDefault := func(n *graph.Node) bool { return n.Default != nil }
	switch old, current := outermost(before, hasDefault), outermost(after, hasDefault); {
	case old == nil && current == nil:
	case old == nil:
		v.remark(defaultChanged, current.Default.Pos, subject, "now has the default "+show(current.Default))
	case current == nil:
		v.remark(defaultChanged, after[len(after)-1].Pos, subject, "no longer has the default "+show(old.Default))
	case table.Canonical(old.Default) != table.Canonical(current.Default):
		v.remark(defaultChanged, current.Default.Pos, subject, "now has the default "+show(current.Default)+", and had "+show(old.Default))
	}
	isDeprecated := func(n *graph.Node) bool { return n.Deprecated }
	if current := outermost(after, isDeprecated); current != nil && outermost(before, isDeprecated) == nil {
		v.remark(deprecatedAdded, keywordPos(current, "deprecated", ""), subject, "is now deprecated")
	}
}

// value surveys the two versions of one value's schema. Either may be nil.
func (v *surveyed) value(from, to *graph.Node, subject string) {
	if from == nil || to == nil {
		return
	}
	before, after := graph.Closure(from), graph.Closure(to)
	v.annotations(before, after, subject)
	key := [2]*graph.Node{from.Referent(), to.Referent()}
	if v.visited[key] {
		return
	}
	v.visited[key] = true
	if v.separate[key[1]] {
		subject = key[1].Definition
	}
	v.members(before, after, subject)
	for _, inner := range []func(*graph.Node) *graph.Node{
		func(n *graph.Node) *graph.Node { return n.Array.Items },
		func(n *graph.Node) *graph.Node { return n.Object.Additional },
	} {
		has := func(n *graph.Node) bool { return inner(n) != nil }
		if old, current := outermost(before, has), outermost(after, has); old != nil && current != nil {
			v.value(inner(old), inner(current), subject+"/*")
		}
	}
	v.branches(before, after, subject)
}

// branches pairs those of unions and conditionals by what a reader would call them, and the patterns of objects by text.
func (v *surveyed) branches(before, after []*graph.Node, subject string) {
	type branch struct {
		key, path string
		schema    *graph.Node
	}
	list := func(parts []*graph.Node) (all []branch) {
		for _, n := range parts {
			for _, b := range n.Branches() {
				all = append(all, branch{v.label(b), "", b})
			}
			for _, p := range n.Object.Patterns {
				all = append(all, branch{p.Pattern.Source, "/*", p.Schema})
			}
			for i, item := range n.Array.Prefix {
				all = append(all, branch{"", "/" + strconv.Itoa(i), item})
			}
		}
		return all
	}
	old := list(before)
	for _, b := range list(after) {
		if i := slices.IndexFunc(old, func(o branch) bool { return o.key == b.key && o.path == b.path }); i >= 0 {
			v.value(old[i].schema, b.schema, subject+b.path)
			old = slices.Delete(old, i, i+1)
		}
	}
}

func (v *surveyed) members(before, after []*graph.Node, subject string) {
	list := func(parts []*graph.Node) (names []string, schemas map[string]*graph.Node) {
		schemas = map[string]*graph.Node{}
		for _, n := range parts {
			for _, p := range n.Object.Properties {
				if schemas[p.Name] == nil {
					names = append(names, p.Name)
				}
				// An outer schema that only constrains a member leaves its default alone.
				if schemas[p.Name] == nil || p.Schema.Default != nil || p.Schema.Deprecated {
					schemas[p.Name] = p.Schema
				}
			}
		}
		return names, schemas
	}
	lost, old := list(before)
	gained, current := list(after)
	for _, name := range gained {
		v.value(old[name], current[name], subject+"/"+source.EscapeToken(name))
	}
	lost = slices.DeleteFunc(lost, func(name string) bool { return current[name] != nil })
	gained = slices.DeleteFunc(gained, func(name string) bool { return old[name] != nil })

	// A member seems renamed if just one is new and just one is gone with its schema, unless their descriptions differ.
	areAlike := func(from, to string) bool {
		a, b := old[from], current[to]
		_, hasNearName := impl.Nearest(from, []string{to})
		describesAnother := a.Description != "" && b.Description != "" && a.Description != b.Description && !hasNearName
		return v.schema(a) == v.schema(b) && !describesAnother
	}
	for _, from := range lost {
		heirs := slices.DeleteFunc(slices.Clone(gained), func(to string) bool { return !areAlike(from, to) })
		if len(heirs) != 1 || slices.ContainsFunc(lost, func(other string) bool { return other != from && areAlike(other, heirs[0]) }) {
			continue
		}
		for _, n := range slices.Concat(before, after) {
			v.renames[member{n, from}], v.renames[member{n, heirs[0]}] = rename{from, heirs[0]}, rename{from, heirs[0]}
		}
	}
}
