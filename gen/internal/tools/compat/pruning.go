package compat

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// pruning finds what one version of a CRD stores and the other drops. A cluster refuses no such document, so these
// changes have no witness.
type pruning struct {
	*surveyed
	direction Direction
	// writerPrunes is false where the version that writes keeps unknown members everywhere.
	writerPrunes bool
	entered      map[[2]*graph.Node]bool
	changes      []Change
}

// stored is a value in a resource, with the schemas that one version has for it.
type stored struct {
	nodes []*graph.Node
	// inPreservingList says that it is an item of a list that preserves unknown members, and so does that too.
	inPreservingList bool
}

// pruned returns the changes in a direction whose reader prunes.
func (v *surveyed) pruned(schemas pair, d Direction, writerPrunes bool) []Change {
	p := &pruning{surveyed: v, direction: d, writerPrunes: writerPrunes, entered: map[[2]*graph.Node]bool{}}
	writer, reader := writerFirst(d, schemas.from, schemas.to)
	p.compare(stored{nodes: graph.Describing(writer)}, stored{nodes: graph.Describing(reader)}, schemas.name, true)
	return p.changes
}

func setsAny(nodes []*graph.Node, keyword string) bool {
	return slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.Source.IsSet(keyword) })
}

const preserveKeyword = "x-kubernetes-preserve-unknown-fields"

// dropsUnlisted reports whether a cluster prunes the members that an object's schemas do not list.
func dropsUnlisted(nodes []*graph.Node) bool {
	isMap := slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.Object.Additional != nil })
	return !isMap && !setsAny(nodes, preserveKeyword)
}

func (s stored) dropsUnlisted() bool { return !s.inPreservingList && dropsUnlisted(s.nodes) }

func (p *place) dropsUnlisted() bool {
	for item := p; item.parent != nil && item.step.op == opCount; item = item.parent {
		if setsAny(item.parent.nodes, preserveKeyword) {
			return false
		}
	}
	return dropsUnlisted(p.nodes)
}

// own returns the outermost schema.
func (s stored) own() *graph.Node { return s.nodes[len(s.nodes)-1] }

// mayBeObject looks at the types that hold of every value, which those of branches do not.
func (s stored) mayBeObject() bool {
	return !slices.ContainsFunc(graph.Closure(s.own()), func(n *graph.Node) bool { return n.Types != 0 && n.Types&impl.Object == 0 })
}

// part returns the members or items whose schemas pick finds. It has no nodes if there are none.
func (s stored) part(pick func(*graph.Node) *graph.Node) stored {
	var schemas []*graph.Node
	for _, n := range s.nodes {
		if schema := pick(n); schema != nil {
			schemas = append(schemas, schema)
		}
	}
	return stored{nodes: graph.Describing(schemas...)}
}

func (s stored) member(name string) stored {
	return s.part(func(n *graph.Node) *graph.Node { return n.Object.Property(name) })
}

func (s stored) values() stored {
	return s.part(func(n *graph.Node) *graph.Node { return n.Object.Additional })
}

func (s stored) items() stored {
	items := s.part(func(n *graph.Node) *graph.Node { return n.Array.Items })
	items.inPreservingList = s.inPreservingList || setsAny(s.nodes, preserveKeyword)
	return items
}

func (p *pruning) compare(writer, reader stored, subject string, isRoot bool) {
	if len(writer.nodes) == 0 || len(reader.nodes) == 0 {
		return
	}
	key := [2]*graph.Node{writer.own(), reader.own()}
	if p.entered[key] {
		return
	}
	p.entered[key] = true
	p.compare(writer.items(), reader.items(), subject+"/*", false)
	if !writer.mayBeObject() || !reader.mayBeObject() {
		return
	}
	p.compare(writer.values(), reader.values(), subject+"/*", false)

	writerKeepsUnlisted := !writer.dropsUnlisted() || (isRoot && !p.writerPrunes)
	if writerKeepsUnlisted && reader.dropsUnlisted() {
		p.add(ruleClosed, writer.own().Pos, Gist{Subject: subject, Cause: p.direction.pick(
			"no longer keeps members that it does not list, so a cluster drops what is stored in them", "now keeps members that it does not list")})
	}
	isDone := map[string]bool{}
	if isRoot || setsAny(reader.nodes, "x-kubernetes-embedded-resource") {
		isDone = map[string]bool{"apiVersion": true, "kind": true, "metadata": true} // a cluster keeps these
	}
	for _, n := range writer.nodes {
		for _, property := range n.Object.Properties {
			if !isDone[property.Name] {
				isDone[property.Name] = true
				p.compareMember(n, property.Name, writer, reader, subject)
			}
		}
	}
}

// compareMember follows a member that the writer's schema n lists.
func (p *pruning) compareMember(n *graph.Node, name string, writer, reader stored, subject string) {
	heir := reader.member(name)
	if len(heir.nodes) == 0 {
		heir = reader.values()
	}
	if len(heir.nodes) > 0 || !reader.dropsUnlisted() {
		p.compare(writer.member(name), heir, subject+"/"+source.EscapeToken(name), false)
		return
	}
	gist := Gist{Subject: subject, Cause: "has the new member " + show(text(name))}
	if p.direction == Backward {
		gist.Cause = "no longer has the member " + show(text(name)) + ", so a cluster drops what is stored in it"
	}
	if renamed, isRenamed := p.renames[member{n, name}]; isRenamed {
		gist.Rename = renamed.String()
		gist.Cause += "; " + gist.Rename
	}
	p.add(ruleProperty, keywordPos(n, "properties", name), gist)
}

// add takes a position in the version that writes.
func (p *pruning) add(r *rule, pos source.Pos, gist Gist) {
	gist.Noun = "place"
	p.changes = append(p.changes, Change{
		Rule: r.id(p.direction), Direction: p.direction, Level: Breaking, Pos: pos, Gone: p.direction == Backward,
		Message: gist.Subject + " " + gist.Cause, Gist: gist,
	})
}
