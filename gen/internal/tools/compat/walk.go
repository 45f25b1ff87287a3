package compat

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// mostSpared bounds the changes to one schema that witnesses are kept apart for, pair by pair.
const mostSpared = 20

// walk finds the changes in one direction, from the version that accepts to the one that refuses.
// Wherever it takes a fault apart, the parts add up to the whole, so no witness is lost on the way.
type walk struct {
	*solver
	direction Direction
	pair      pair
	usage     usage

	// separate holds the definitions that are compared on their own, and so not within others.
	separate map[visit]bool
	visited  map[visit]bool
	// noted holds the schemas of the new optional members.
	noted map[*graph.Node]bool
	// dropped counts the faults that a place could have by itself, but no whole document can.
	dropped  int
	reported map[reportKey]int // indexes changes
	changes  []Change
	renames  map[member]rename
}

// usage is what happens to the documents that are compared.
type usage int

const (
	plainDocuments usage = iota
	sentByClients
	receivedByClients
	prunedByCluster
)

type visit struct {
	known              *term
	accepting, refuser *graph.Node
}

func newWalk(s *solver, d Direction) *walk {
	s.renew()
	return &walk{solver: s, direction: d, separate: map[visit]bool{}, visited: map[visit]bool{}, noted: map[*graph.Node]bool{},
		reported: map[reportKey]int{}}
}

func (w *walk) compare(pairs []pair) []Change {
	pairs = slices.Clone(pairs)
	for i, p := range pairs {
		if w.direction == Forward {
			pairs[i].from, pairs[i].to = p.to, p.from
		}
	}
	for _, p := range pairs {
		w.separate[visit{w.schema(p.from), p.from.Referent(), p.to.Referent()}] = true
	}
	for _, current := range pairs {
		w.pair = current
		from := w.schema(w.pair.from)
		p := &place{given: from, known: from, near: w.pair.from.Pos}
		w.bodyLimit(p)
		if from != w.schema(w.pair.to) {
			p.nodes = w.beneath(w.pair.from)
			w.enter(p, w.pair.to.Referent())
		}
	}
	if !slices.ContainsFunc(w.changes, func(c Change) bool { return c.Level != Note }) {
		w.prove(pairs)
	}
	return w.changes
}

// prove asks once more, of each whole schema, whether it refuses anything. A walk that found no break is no
// proof, since it skips a schema that comes up within itself. New optional members are read as true here,
// since they have been reported as notes.
func (w *walk) prove(pairs []pair) {
	if len(w.noted) > 0 {
		var roots []*graph.Node
		for _, p := range pairs {
			roots = append(roots, p.from, p.to)
		}
		w.solver = newSolver(roots, w.noted)
		w.merge(roots)
		w.renew()
	}
	for _, current := range pairs {
		w.pair = current
		w.report(&place{given: w.schema(w.pair.from), near: w.pair.from.Pos}, w.invalidUnder(w.pair.to))
	}
}

func (w *walk) invalidUnder(n *graph.Node) finding {
	return finding{rule: ruleOther, node: n, fault: w.not(w.schema(n)), demand: "be valid under " + brief(n)}
}

func visitOf(p *place, n *graph.Node) visit {
	v := visit{known: p.known, refuser: n}
	if len(p.nodes) > 0 {
		v.accepting = p.nodes[0]
	}
	return v
}

// check reports how values at p can be invalid under n.
func (w *walk) check(p *place, n *graph.Node) {
	n = n.Referent()
	if !w.separate[visitOf(p, n)] {
		w.enter(p, n)
	}
}

func (w *walk) enter(p *place, n *graph.Node) {
	v := visitOf(p, n)
	if w.visited[v] || !w.possible(p, w.not(w.schema(n))) {
		return
	}
	if w.schema(n) == w.bottom || w.steps > w.ceiling {
		w.report(p, w.invalidUnder(n))
		return
	}
	w.visited[v] = true
	dropped := w.dropped
	facts := w.localFactsOf(p.known)
	faulty := slices.DeleteFunc(w.clauses(n), func(c clause) bool { return w.ruleOut(facts, c) || !w.possible(p, c.fault) })
	for _, c := range faulty {
		q := *p
		q.spared = slices.Clip(q.spared)
		for _, other := range faulty {
			// A fault that comes with this one cannot be spared.
			if len(faulty) <= mostSpared && other.fault != c.fault && w.askWithin(stepsPerMerge, w.and(p.known, c.fault, w.not(other.fault))).value != nil {
				q.spared = append(q.spared, other.fault)
			}
		}
		w.explain(&q, n, c)
	}
	// What this place ruled out, another may allow, so the pair is then visited anew from elsewhere.
	w.visited[v] = w.dropped == dropped
}

// possible reports whether a document may have a value at p of which fault holds.
func (w *walk) possible(p *place, fault *term) bool {
	if w.ask(p.known, fault).empty {
		return false
	}
	if w.ask(w.whole(p, fault)).empty {
		w.dropped++
		return false
	}
	return true
}

func (w *walk) explain(p *place, n *graph.Node, c clause) {
	f := finding{rule: c.rule, node: n, keyword: c.keyword, name: c.name, fault: c.fault, demand: c.demand}
	if c.when != nil && c.when != w.top {
		p = w.assuming(p, c.when)
		if c.step == nil {
			p.under = c.keyword
		}
	}
	switch {
	case c.step != nil:
		for _, at := range w.refine(p, *c.step) {
			w.checkPart(p, n, c, at)
		}
	case c.child != nil:
		w.check(p, c.child)
	case c.branches != nil:
		w.checkUnion(p, n, c)
	case c.rule == ruleType:
		w.reportKinds(p, f)
	case c.rule == ruleEnum:
		if !w.reportValues(p, f) {
			w.report(p, f)
		}
	default:
		w.report(p, f)
	}
}

// refine cuts a step that leads to many parts into those that the accepting version tells apart. If that
// version lists a and b, "any member" becomes "a", "b" and "any other member".
func (w *walk) refine(p *place, at step) (steps []step) {
	seen := map[string]bool{}
	var names []string
	var keys []*term
	for _, n := range p.nodes {
		for ; at.op == opCount && at.index < len(n.Array.Prefix); at.index++ {
			steps = append(steps, step{op: opItem, index: at.index, only: at.only})
		}
		for _, property := range n.Object.Properties {
			name := property.Name
			if at.op != opSome || seen[name] {
				continue
			}
			seen[name] = true
			member := step{op: opMember, name: name}
			if w.takes(at.key, member) {
				names = append(names, name)
				steps = append(steps, member)
			}
		}
		for _, property := range n.Object.Patterns {
			keys = append(keys, w.match(property.Pattern))
		}
	}
	if at.op == opSome {
		at.key = w.but(at.key, w.named(names))
		for _, key := range keys {
			steps = append(steps, step{op: opSome, key: w.and(at.key, key)})
			at.key = w.but(at.key, key)
		}
	}
	return append(steps, at)
}

// checkPart is check for the parts at a step, which c gives a schema to.
func (w *walk) checkPart(p *place, n *graph.Node, c clause, at step) {
	f := finding{node: n, keyword: c.keyword, name: at.name, fault: w.holds(at, w.not(w.schema(c.child)))}
	if !w.possible(p, f.fault) {
		return
	}
	q, member := w.descend(p, at), show(text(at.name))
	switch refused := w.schema(c.child) == w.bottom; {
	case refused && at.op == opMember:
		f.rule, f.accepts = ruleProperty, "the member "+member
	case refused && at.op == opSome:
		f.rule, f.accepts = ruleClosed, "members that it does not list"
		if a := w.ask(w.kind(impl.String), at.key); a.value != nil && len(q.nodes) > 0 {
			f.accepts += ", such as " + show(a.value)
		}
	case refused:
		f.rule, f.accepts = ruleTuple, "more than "+counted(c.step.index, "item")
	case c.keyword == "properties" && w.isUnlisted(p, q):
		// The member's absence is the change to report, where that is refused too.
		if slices.Contains(n.Object.Required, at.name) && w.possible(p, w.lacks(at.name)) {
			f.rule, f.keyword = ruleRequired, "required"
			f.fault = w.lacks(at.name)
			f.demand = "have the member " + member
		} else {
			f.rule = ruleOptional
			w.noted[c.child] = true
			if w.usage == prunedByCluster && p.dropsUnlisted() {
				return // no stored document has the member
			}
		}
	default:
		w.check(q, c.child)
		return
	}
	w.report(p, f)
}

// isUnlisted reports whether the accepting version says nothing at all of q, which is a member of p.
func (w *walk) isUnlisted(p, q *place) bool {
	named := slices.ContainsFunc(p.nodes, func(n *graph.Node) bool {
		return n.Object.Property(q.step.name) != nil || slices.Contains(n.Object.Required, q.step.name)
	})
	return !named && w.ask(w.not(q.known)).empty
}

// reportKinds reports a fault by the kinds of value that have it.
func (w *walk) reportKinds(p *place, f finding) {
	var kinds graph.Kinds
	for _, k := range kindsInOrder {
		if w.possible(p, w.and(f.fault, w.kind(k))) {
			kinds |= k
		}
	}
	if kinds != 0 {
		f.rule, f.accepts = ruleType, kindNames(kinds)
		w.report(p, f)
	}
}

// reportValues reports, one by one, the values of the accepting version's enums that have the fault. If a
// value that is not listed may have it too, it reports nothing and returns false.
func (w *walk) reportValues(p *place, f finding) bool {
	values := listed(p.nodes)
	if len(values) == 0 || !w.ask(p.known, f.fault, w.not(w.among(values...))).empty {
		return false
	}
	fault := f.fault
	for _, v := range values {
		if !w.draft4 && !w.eval(fault, v) {
			continue
		}
		f.fault = w.and(fault, w.among(v))
		if w.possible(p, f.fault) {
			f.rule, f.accepts, f.value = ruleValue, show(v), v
			w.report(p, f)
		}
	}
	return true
}
