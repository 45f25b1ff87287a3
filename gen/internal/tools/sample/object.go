package sample

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// objectMaker gathers the members of one object.
type objectMaker struct {
	*Sampler
	goal goal
	conjunction
	draft   *source.Value
	members []source.Member
	tried   map[string]bool

	listed, required []string
	names            []*graph.Node // propertyNames
	least, most      int
	// isMap says that a schema describes the members that are not listed.
	isMap bool
}

func (s *Sampler) object(g goal, c conjunction, draft *source.Value) *source.Value {
	o := &objectMaker{Sampler: s, goal: g, conjunction: c, draft: draft, tried: map[string]bool{}, most: math.MaxInt}
	o.survey()
	for _, name := range o.required {
		if !o.tried[name] && !o.add(name, 1) {
			return nil
		}
	}
	if slices.Contains(c.nodes, unlisted) && !o.addRefused() {
		return nil
	}
	if draft == nil {
		o.addOptional()
	} else {
		for _, m := range draft.Members {
			o.add(m.Name, 4)
		}
	}
	if !o.fill() {
		return nil
	}
	place := func(m source.Member) uint { return uint(slices.Index(o.listed, m.Name)) } // unlisted ones go last
	slices.SortStableFunc(o.members, func(a, b source.Member) int { return cmp.Compare(place(a), place(b)) })
	return &source.Value{Kind: source.Object, Members: o.members}
}

func (o *objectMaker) survey() {
	for _, n := range o.nodes {
		r := &n.Object
		for _, p := range r.Properties {
			o.listed = append(o.listed, p.Name)
		}
		o.required = append(o.required, r.Required...)
		if r.Names != nil {
			o.names = append(o.names, r.Names)
		}
		o.least = max(o.least, r.MinProperties)
		if r.MaxProperties != nil {
			o.most = min(o.most, *r.MaxProperties)
		}
		describesRest := r.Additional != nil && !r.Additional.Never && !r.Additional.IsTrue()
		o.isMap = o.isMap || len(r.Patterns) > 0 || describesRest
	}
}

// add tries to add a member whose value also meets more. It spends at most 1/part of the fuel.
func (o *objectMaker) add(name string, part int, more ...*graph.Node) bool {
	if o.tried[name] || len(o.members) >= o.most {
		return false
	}
	o.tried[name] = true
	if !o.accepts(&source.Value{Kind: source.String, Text: name}, o.names...) {
		return false
	}
	g := o.goal.child(name, append(o.schemasOf(name), more...))
	v := o.within(part, func() *source.Value { return o.solve(g, o.draft.Get(name)) })
	if v != nil {
		o.members = append(o.members, source.Member{Name: name, Value: v})
	}
	return v != nil
}

func (o *objectMaker) schemasOf(name string) []*graph.Node {
	var schemas, unevaluated []*graph.Node
	for _, n := range o.nodes {
		own := n.Object.Listed(name)
		if own == nil && n.Object.Additional != nil {
			own = append(own, n.Object.Additional)
		}
		schemas = append(schemas, own...)
		if n.Object.Unevaluated != nil {
			unevaluated = append(unevaluated, n.Object.Unevaluated)
		}
	}
	if schemas == nil {
		return unevaluated
	}
	return schemas
}

func (o *objectMaker) addOptional() {
	// Shallow objects get more, so that the first deep member does not use up the room.
	most := max(12>>o.goal.depth, 3)
	for _, name := range shuffled(o.Sampler, o.listed) {
		if most > 0 && !o.lean() && !o.tried[name] && o.rand.IntN(5) < 3 {
			o.room--
			most--
			o.add(name, 4)
		}
	}
	if o.isMap || len(o.listed) == 0 {
		for count := o.rand.IntN(3); count > 0 && !o.lean(); count-- {
			o.room--
			o.add(o.newName(0), 4)
		}
	}
}

// fill adds members until there are enough.
func (o *objectMaker) fill() bool {
	for _, name := range o.listed {
		if len(o.members) < o.least {
			o.add(name, 2)
		}
	}
	for failures := 0; len(o.members) < o.least && failures < 16 && o.fuel > 0; {
		if !o.add(o.newName(failures), 2) {
			failures++
		}
	}
	return len(o.members) >= o.least
}

// addRefused adds a member that a negated schema refuses without listing it.
func (o *objectMaker) addRefused() bool {
	for _, n := range slices.Backward(o.negated) {
		r := &n.Object
		rest := cmp.Or(r.Additional, r.Unevaluated)
		if r.Names != nil {
			schemas := append([]*graph.Node{{Types: impl.String}, o.not(r.Names)}, o.names...)
			if name := o.solve(o.goal.child("", schemas), nil); name != nil && o.add(name.Text, 2) {
				return true
			}
		}
		if rest == nil {
			continue
		}
		for _, name := range slices.Concat(shuffled(o.Sampler, o.listed), []string{o.newName(0), o.newName(1), o.newName(2)}) {
			if o.tried[name] || r.Listed(name) != nil {
				continue
			}
			if o.add(name, 2, o.not(rest)) {
				return true
			}
			delete(o.tried, name)
		}
	}
	return false
}

// newName returns a likely name for a member that is not listed.
func (o *objectMaker) newName(failures int) string {
	schemas := slices.Clone(o.names)
	var patterns []graph.PatternProperty
	for _, n := range o.nodes {
		patterns = append(patterns, n.Object.Patterns...)
	}
	if len(patterns) > 0 && failures%4 != 3 {
		schemas = append(schemas, &graph.Node{String: graph.StringRules{Pattern: pick(o.Sampler, patterns...).Pattern}})
	}
	word := &source.Value{Kind: source.String, Text: pick(o.Sampler, words...)}
	if o.tried[word.Text] {
		word.Text += strconv.Itoa(len(o.tried))
	}
	if o.accepts(word, schemas...) {
		return word.Text
	}
	fresh := &graph.Node{Types: impl.String, String: graph.StringRules{MinLength: 1 - failures%2}}
	for _, m := range o.members {
		fresh.Not = cmp.Or(fresh.Not, &graph.Node{})
		fresh.Not.Enum = append(fresh.Not.Enum, &source.Value{Kind: source.String, Text: m.Name})
	}
	g := o.goal.child("", append(schemas, fresh))
	return cmp.Or(o.within(4, func() *source.Value { return o.solve(g, nil) }), word).Text
}
