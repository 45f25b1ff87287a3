package compat

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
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

func (w *walk) report(p *place, f finding) {
	c := Change{Rule: f.rule.id(w.direction), Direction: w.direction, Level: MayBreak, Pos: keywordPos(f.node, f.keyword, f.name), Definition: w.pair.name}
	key := reportKey{rule: f.rule, refuser: c.Pos, detail: f.name + "\x00" + f.accepts + f.demand}
	counterpart := p.counterpart(f)
	if w.direction == Forward {
		c.Pos = p.position(f, counterpart)
	}
	if key.pos = c.Pos; f.rule == ruleSpelling {
		key = reportKey{rule: f.rule}
	}
	if w.steps > w.ceiling {
		// Nothing more can be decided, which is said once.
		c.Rule, key = ruleOther.id(w.direction), reportKey{}
		c.Message = "the schemas are too intricate to compare in full"
		if _, said := w.reported[key]; !said {
			w.reported[key], w.changes = len(w.changes), append(w.changes, c)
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
	if f.witness = w.ordered(f.witness, w.pair.from); f.witness != nil && w.confirms(f.witness.JSON()) {
		c.Level, c.Witness = Breaking, f.witness.JSON()
	}
	if c.Message = w.sentence(p, f, counterpart); f.rule == ruleOptional && w.direction == Backward {
		c.Level = Note
	} else if c.Witness == nil {
		c.Message += "; found neither a proof that this is safe nor a document that it breaks"
	}
	if !again {
		w.reported[key], w.changes = len(w.changes), append(w.changes, c)
	} else if c.Witness != nil {
		w.changes[earlier] = c
	}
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
		items, values = append(append(items, n.Array.Prefix...), n.Array.Items), append(values, n.Object.Additional)
		for _, p := range n.Object.Properties {
			ranks[p.Name], children[p.Name] = cmp.Or(ranks[p.Name], math.MinInt+len(ranks)), append(children[p.Name], p.Schema)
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

// counterpart returns the accepting version's schema that has the keyword of a finding, if any does.
func (p *place) counterpart(f finding) *graph.Node {
	if i := slices.IndexFunc(p.nodes, func(n *graph.Node) bool { return n.Source.Get(f.keyword) != nil }); i >= 0 {
		return p.nodes[i]
	}
	return nil
}

// position returns where the accepting version has what a finding is about.
func (p *place) position(f finding, counterpart *graph.Node) source.Pos {
	if f.value != nil && f.value.Pos.Line > 0 {
		return f.value.Pos
	}
	for _, n := range p.nodes {
		if f.rule == ruleProperty && n.Object.Property(f.name) != nil {
			return keywordPos(n, "properties", f.name)
		}
	}
	switch {
	case counterpart != nil:
		return keywordPos(counterpart, f.keyword, f.name)
	case len(p.nodes) > 0 && p.nodes[0].Pos.Line > 0:
		return p.nodes[0].Pos
	}
	return p.near
}

// keywordPos returns where a node has a keyword, or the name within it.
func keywordPos(n *graph.Node, keyword, name string) source.Pos {
	if n.Source == nil {
		return n.Pos
	}
	for _, m := range n.Source.Members {
		if m.Name != keyword {
			continue
		}
		for _, item := range m.Value.Items {
			if keyword == "required" && item.Text == name {
				return item.Pos
			}
		}
		for _, inner := range m.Value.Members {
			if inner.Name == name && (keyword == "properties" || strings.HasPrefix(keyword, "depend")) {
				return inner.Pos
			}
		}
		return m.Pos
	}
	return n.Pos
}

func (w *walk) sentence(p *place, f finding, counterpart *graph.Node) string {
	subject := cmp.Or(w.pair.name+p.path, "the document")
	pick := func(backward, forward string) string {
		if w.direction == Forward {
			return forward
		}
		return backward
	}
	var said string
	switch {
	case f.rule == ruleOptional:
		said = fmt.Sprintf(pick("has a new member %s, which an old document could hold anything in",
			"no longer lists the member %s, so a new document could hold anything in it"), show(text(f.name)))
	case f.rule == ruleOverlap:
		said = pick("has values that now fit more than one branch of oneOf, and so are refused", "now accepts values that fitted more than one branch of oneOf")
	case f.accepts != "":
		said = pick("no longer accepts ", "now accepts ") + f.accepts
	default:
		said = pick("must now ", "need no longer ") + f.demand
		if counterpart != nil {
			if other := counterpart.Source.Get(f.keyword); other.Kind < source.Array && f.rule != ruleSpelling && show(other) != show(f.node.Source.Get(f.keyword)) {
				said += fmt.Sprintf(" (%s %s %s)", f.keyword, pick("was", "is now"), show(other))
			}
		}
	}
	if p.under != "" {
		said += ", where " + p.under + " " + pick("applies", "applied")
	}
	return subject + " " + said
}

// longestQuote is how many characters of a value a message shows.
const longestQuote = 80

func show(v *source.Value) string {
	if v == nil {
		return ""
	}
	quoted := []rune(string(v.JSON()))
	if len(quoted) > longestQuote {
		return string(quoted[:longestQuote]) + "..."
	}
	return string(quoted)
}

// brief shows a schema without what only describes it.
func brief(n *graph.Node) string {
	if n.Source == nil || n.Source.Kind != source.Object {
		return show(n.Source)
	}
	return show(&source.Value{Kind: source.Object, Members: slices.DeleteFunc(slices.Clone(n.Source.Members), func(m source.Member) bool {
		return slices.Contains([]string{"$schema", "$id", "$comment", "$defs", "definitions", "title", "description", "examples"}, m.Name)
	})})
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func kindNames(kinds graph.Kinds) string {
	var names []string
	for _, k := range []struct {
		kinds graph.Kinds
		name  string
	}{
		{impl.Null, "null"}, {impl.Boolean, "booleans"}, {impl.Number, "numbers"}, {impl.Integer, "integers"},
		{impl.Fraction, "numbers with a fraction"}, {impl.String, "strings"}, {impl.Array, "arrays"}, {impl.Object, "objects"},
	} {
		if kinds&k.kinds == k.kinds {
			names, kinds = append(names, k.name), kinds&^k.kinds
		}
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}
