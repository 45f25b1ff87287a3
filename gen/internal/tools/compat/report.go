package compat

import (
	"cmp"
	"math"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// finding is a change that is yet to get its witness, words and position.
type finding struct {
	rule *rule
	// node refuses, by keyword, and name is the member that this is about.
	node          *graph.Node
	keyword, name string
	// fault is what a witness has at the place. Without it, witness is all there is.
	fault   *term
	witness *source.Value
	// One of these is set: demand completes "must ...", and accepts completes "no longer accepts ...".
	demand, accepts string
	// value is what was accepted, as the accepting version has it written.
	value *source.Value
}

// reportKey is the same for one edit, however many ways lead to it.
type reportKey struct {
	rule         *rule
	refuser, pos source.Pos
	detail       string
}

// report turns a finding into a change, unless it proves impossible or is reported already with a witness.
func (w *walk) report(p *place, f finding) {
	c := Change{Rule: f.rule.id(w.direction), Direction: w.direction, Level: MayBreak, Pos: keywordPos(f.node, f.keyword, f.name), Definition: w.pair.name}
	key := reportKey{rule: f.rule, refuser: c.Pos, detail: f.name + "\x00" + f.accepts + f.demand}
	counterpart := p.counterpart(f)
	if w.direction == Forward {
		c.Pos = p.position(f, counterpart)
	}
	key.pos = c.Pos
	if f.rule == ruleSpelling {
		key = reportKey{rule: f.rule} // it comes of a change of draft, so once is enough
	}
	if w.steps > w.ceiling {
		// Nothing more can be decided, which is said once.
		c.Rule = ruleOther.id(w.direction)
		c.Message = "the schemas are too intricate to compare in full"
		if _, said := w.reported[reportKey{}]; !said {
			w.add(reportKey{}, c)
		}
		return
	}
	earlier, again := w.reported[key]
	if again && w.changes[earlier].Witness != nil {
		return
	}
	if f.fault != nil {
		a := w.ask(w.whole(p, f.fault))
		if a.empty {
			return
		}
		f.witness = cmp.Or(w.askWithin(stepsPerQuery/10, w.isolated(p, f.fault)).value, a.value)
	}
	f.witness = w.ordered(f.witness, w.pair.from)
	if f.witness != nil && w.confirms(f.witness.JSON()) {
		c.Level, c.Witness = Breaking, f.witness.JSON()
	}
	c.Message, c.Gist = w.sentence(p, f, counterpart)
	if f.rule == ruleOptional && w.direction == Backward {
		c.Level = Note
	} else if c.Witness == nil {
		const doubt = "; found neither a proof that this is safe nor a document that it breaks"
		c.Message, c.Gist.Cause = c.Message+doubt, c.Gist.Cause+doubt
	}
	if !again {
		w.add(key, c)
	} else if c.Witness != nil {
		w.changes[earlier] = c
	}
}

func (w *walk) add(key reportKey, c Change) {
	w.reported[key] = len(w.changes)
	w.changes = append(w.changes, c)
}

// ordered puts the members of a witness in the order of the schemas that list them.
func (w *walk) ordered(v *source.Value, schemas ...*graph.Node) *source.Value {
	schemas = slices.DeleteFunc(schemas, func(n *graph.Node) bool { return n == nil })
	if v == nil || len(schemas) == 0 || v.Kind < source.Array || sizeOf(v) > longString {
		return v
	}
	ranks, children := map[string]int{}, map[string][]*graph.Node{}
	var items, values []*graph.Node
	for _, n := range w.beneath(schemas...) {
		items = append(items, n.Array.Prefix...)
		items = append(items, n.Array.Items)
		values = append(values, n.Object.Additional)
		for _, p := range n.Object.Properties {
			if _, ranked := ranks[p.Name]; !ranked {
				ranks[p.Name] = math.MinInt + len(ranks) // below zero, so that unlisted members go last
			}
			children[p.Name] = append(children[p.Name], p.Schema)
		}
	}
	sorted := &source.Value{Kind: v.Kind}
	for _, item := range v.Items {
		sorted.Items = append(sorted.Items, w.ordered(item, slices.Clone(items)...))
	}
	for _, m := range v.Members {
		sorted.Members = append(sorted.Members, source.Member{Name: m.Name, Value: w.ordered(m.Value, slices.Concat(children[m.Name], values)...)})
	}
	slices.SortStableFunc(sorted.Members, func(a, b source.Member) int { return cmp.Compare(ranks[a.Name], ranks[b.Name]) })
	return sorted
}

// confirms asks the engine whether one version accepts a document and the other refuses it.
func (w *walk) confirms(document []byte) bool {
	gives := func(n *graph.Node, want bool) bool {
		if n.MaxBodyBytes > 0 && len(document) > n.MaxBodyBytes {
			return !want
		}
		valid, decided := w.verdict(n, document)
		return decided && valid == want
	}
	return gives(w.pair.from, true) && gives(w.pair.to, false)
}
