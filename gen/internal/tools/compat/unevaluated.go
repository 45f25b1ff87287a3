package compat

import (
	"math"
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// mostCovers bounds the covers whose every subset is spelt out.
const mostCovers = 8

// evaluator is a schema whose keywords count as evaluating parts of a value, when a condition holds.
type evaluator struct {
	*graph.Node
	when *term
}

// evaluators lists n and the schemas that it applies to the same value (2020-12 core, section 11).
// The conditions take it that n's other keywords pass, since otherwise the verdict is settled anyway.
func (s *solver) evaluators(n *graph.Node) []evaluator {
	order := digraph.PostOrder([]*graph.Node{n}, func(n *graph.Node) (next []*graph.Node) {
		for _, e := range s.beside(n) {
			next = append(next, e.Node)
		}
		return next
	})
	var all []evaluator
	ways := map[*graph.Node][]*term{n: {s.top}}
	for _, n := range slices.Backward(order) {
		when := s.or(ways[n]...)
		all = append(all, evaluator{n, when})
		for _, e := range s.beside(n) {
			ways[e.Node] = append(ways[e.Node], s.and(when, e.when))
		}
	}
	return all
}

// beside lists the direct subschemas whose annotations n takes over.
func (s *solver) beside(n *graph.Node) (all []evaluator) {
	for _, part := range n.Parts() {
		all = append(all, evaluator{part, s.top})
	}
	for _, branch := range slices.Concat(n.AnyOf, n.OneOf) {
		all = append(all, evaluator{branch, s.schema(branch)})
	}
	if n.If != nil {
		met := s.schema(n.If)
		all = append(all, evaluator{n.If, met}, evaluator{n.Then, met}, evaluator{n.Else, s.not(met)})
	}
	for _, d := range n.Object.Dependencies {
		all = append(all, evaluator{d.Schema, s.member(d.Name, s.top)})
	}
	return slices.DeleteFunc(all, func(e evaluator) bool { return e.Node == nil })
}

// cover says which names or items count as evaluated, and when. In
//
//	{"anyOf": [{"patternProperties": {"^x": true}}, ...]}
//
// what is "the name matches ^x", and when is "the object is valid under the first branch".
type cover struct{ what, when *term }

func (s *solver) addCover(all []cover, what, when *term) []cover {
	if i := slices.IndexFunc(all, func(c cover) bool { return c.what == what }); i >= 0 {
		all[i].when = s.or(all[i].when, when)
		return all
	}
	return append(all, cover{what, when})
}

// escapes lists the ways to escape all covers: each either does not take the part or does not apply.
func (s *solver) escapes(covers []cover) (ways []cover, ok bool) {
	ways = []cover{{s.top, s.top}}
	for _, c := range covers {
		var next []cover
		for _, w := range ways {
			next = append(next, cover{s.but(w.what, c.what), w.when}, cover{w.what, s.but(w.when, c.when)})
		}
		ways = slices.DeleteFunc(next, func(w cover) bool { return w.what == s.bottom || w.when == s.bottom })
		if len(ways) > 1<<mostCovers {
			return nil, false
		}
	}
	return ways, true
}

// leftOver is the clause for the parts at a step, which are unevaluated when a condition holds.
func (s *solver) leftOver(keyword string, when *term, at step, child *graph.Node) clause {
	c := s.within(keyword, at, child)
	c.fault, c.when = s.and(when, c.fault), when
	return c
}

// asWhole leaves a node to the engine, for values of one kind.
func (s *solver) asWhole(keyword string, k graph.Kinds, n *graph.Node) []clause {
	return []clause{{keyword: keyword, fault: s.but(s.kind(k), s.opaque(strconv.Itoa(s.classes[n]), n)), rule: ruleOther, demand: "meet " + keyword}}
}

func (s *solver) unevaluatedProperties(n *graph.Node) (all []clause) {
	const keyword = "unevaluatedProperties"
	var names []string
	var covers []cover
	declared := map[string][]*term{}
	for _, e := range s.evaluators(n) {
		for _, p := range e.Object.Properties {
			if declared[p.Name] == nil {
				names = append(names, p.Name)
			}
			declared[p.Name] = append(declared[p.Name], e.when)
		}
		for _, p := range e.Object.Patterns {
			covers = s.addCover(covers, s.match(p.Pattern), e.when)
		}
		hasInnerUnevaluated := e.Object.Unevaluated != nil && e.Node != n
		if e.Object.Additional != nil || hasInnerUnevaluated {
			covers = s.addCover(covers, s.top, e.when)
		}
	}
	ways, ok := s.escapes(covers)
	if !ok {
		return s.asWhole(keyword, impl.Object, n)
	}
	for _, w := range ways {
		for _, name := range names {
			if s.eval(w.what, text(name)) {
				all = append(all, s.leftOver(keyword, s.but(w.when, s.or(declared[name]...)), step{op: opMember, name: name}, n.Object.Unevaluated))
			}
		}
		all = append(all, s.leftOver(keyword, w.when, step{op: opSome, key: s.but(w.what, s.named(names))}, n.Object.Unevaluated))
	}
	return all
}

func (s *solver) unevaluatedItems(n *graph.Node) (all []clause) {
	const keyword = "unevaluatedItems"
	var covers []cover
	reach := map[int][]*term{} // by a number of items, the conditions under which that many are evaluated
	starts := []int{0}
	for _, e := range s.evaluators(n) {
		length := len(e.Array.Prefix)
		hasInnerUnevaluated := e.Array.Unevaluated != nil && e.Node != n
		if e.Array.Items != nil || hasInnerUnevaluated {
			length = math.MaxInt
		}
		reach[length] = append(reach[length], e.when)
		starts = append(starts, length)
		if e.Array.Contains != nil && e.Array.ContainsEvaluates {
			covers = s.addCover(covers, s.schema(e.Array.Contains), e.when)
		}
	}
	ways, ok := s.escapes(covers)
	if !ok {
		return s.asWhole(keyword, impl.Array, n)
	}
	slices.Sort(starts)
	further := s.bottom // some evaluator reaches past start
	for _, start := range slices.Backward(slices.Compact(starts)) {
		for _, w := range ways {
			if start != math.MaxInt {
				all = append(all, s.leftOver(keyword, s.but(w.when, further), step{op: opCount, index: start, only: w.what}, n.Array.Unevaluated))
			}
		}
		further = s.or(further, s.or(reach[start]...))
	}
	return all
}
