package sample

import (
	"math"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// quota is how many more items must match a contains, and how many more may.
type quota struct {
	schema      *graph.Node
	least, most int
}

// arrayMaker gathers the items of one array.
type arrayMaker struct {
	*Sampler
	goal goal
	conjunction
	items []*source.Value

	quotas              []*quota
	least, most, prefix int
	unique              bool
	// keys lists the sets of members in which no two items may be equal.
	keys [][]string
}

func (s *Sampler) array(g goal, c conjunction, draft *source.Value) *source.Value {
	a := &arrayMaker{Sampler: s, goal: g, conjunction: c, most: math.MaxInt}
	a.survey()
	var drafts []*source.Value
	wanted := 0
	if draft != nil {
		drafts, wanted = draft.Items, len(draft.Items)
	} else if !s.lean() && s.rand.IntN(8) > 0 {
		wanted = max(1+s.rand.IntN(3), a.prefix)
	}
	repeats := slices.ContainsFunc(c.negated, func(n *graph.Node) bool { return n.Array.Unique || n.Array.UniqueBy != nil })
	for i := 0; i < a.most && s.fuel > 0; i++ {
		needed := i < a.least || a.owes()
		outOfRoom := draft == nil && s.lean()
		if !needed && (i >= wanted || outOfRoom) {
			break
		}
		var from *source.Value
		if repeats && i > 0 {
			from = a.items[i-1]
		} else if i < len(drafts) {
			from = drafts[i]
		}
		if !a.add(from, needed) {
			break
		}
	}
	if len(a.items) < a.least || a.owes() {
		return nil
	}
	return &source.Value{Kind: source.Array, Items: a.items}
}

func (a *arrayMaker) survey() {
	for _, n := range a.nodes {
		r := &n.Array
		a.least, a.prefix, a.unique = max(a.least, r.MinItems), max(a.prefix, len(r.Prefix)), a.unique || r.Unique
		if r.UniqueBy != nil {
			a.keys = append(a.keys, r.UniqueBy)
		}
		if r.MaxItems != nil {
			a.most = min(a.most, *r.MaxItems)
		}
		if r.Contains != nil {
			q := &quota{r.Contains, 1, math.MaxInt}
			if r.MinContains != nil {
				q.least = *r.MinContains
			}
			if r.MaxContains != nil {
				q.most = *r.MaxContains
			}
			a.quotas = append(a.quotas, q)
		}
	}
}

func (a *arrayMaker) owes() bool {
	return slices.ContainsFunc(a.quotas, func(q *quota) bool { return q.least > 0 })
}

// add appends an item: one that meets every open quota if it can, else one of them, else none.
func (a *arrayMaker) add(draft *source.Value, needed bool) bool {
	schemas, unevaluated := a.schemasOf(len(a.items))
	if a.unique && len(a.items) > 0 {
		schemas = append(schemas, &graph.Node{Not: &graph.Node{Enum: slices.Clone(a.items)}})
	}
	for _, names := range a.keys {
		schemas = append(schemas, a.newKeys(names)...)
	}
	var owed []*graph.Node
	for _, q := range a.quotas {
		if q.most <= 0 {
			schemas = append(schemas, a.not(q.schema))
		} else if q.least > 0 {
			owed = append(owed, q.schema)
		}
	}
	var plans [][]*graph.Node
	if len(owed) > 1 {
		plans = append(plans, owed)
	}
	plans = slices.AppendSeq(plans, slices.Chunk(owed, 1))
	if len(owed) == 0 || len(a.items) < a.prefix {
		plans = append(plans, unevaluated)
	}
	part := min(len(plans), 2)
	if !needed {
		a.room, part = a.room-1, 4
	}
	for _, plan := range plans {
		g := a.goal.child(a.goal.name, slices.Concat(schemas, plan))
		if v := a.within(part, func() *source.Value { return a.solve(g, draft) }); v != nil {
			a.items = append(a.items, v)
			for _, q := range a.quotas {
				if a.accepts(v, q.schema) {
					q.least, q.most = q.least-1, q.most-1
				}
			}
			return true
		}
	}
	return false
}

// newKeys returns schemas that keep an object from being equal to an earlier one in the named members.
func (a *arrayMaker) newKeys(names []string) []*graph.Node {
	var schemas []*graph.Node
	for _, item := range a.items {
		if item.Kind != source.Object {
			continue
		}
		var same graph.ObjectRules
		for _, name := range names {
			value := never
			if v := item.Get(name); v != nil {
				value = &graph.Node{Const: v}
				same.Required = append(same.Required, name)
			}
			same.Properties = append(same.Properties, graph.Property{Name: name, Schema: value})
		}
		schemas = append(schemas, &graph.Node{Not: objectWith(same)})
	}
	return schemas
}

// schemasOf returns the schemas of the item at i, and those that apply unless a contains takes it.
func (a *arrayMaker) schemasOf(i int) (schemas, unevaluated []*graph.Node) {
	for _, n := range a.nodes {
		switch r := &n.Array; {
		case i < len(r.Prefix):
			schemas = append(schemas, r.Prefix[i])
		case r.Items != nil:
			schemas = append(schemas, r.Items)
		case r.Unevaluated != nil:
			unevaluated = append(unevaluated, r.Unevaluated)
		}
	}
	if schemas != nil {
		return schemas, nil
	}
	return nil, unevaluated
}
