package compat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/rational"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// clause is one way to be invalid under a node. A value is valid if it takes none of them.
type clause struct {
	keyword string
	fault   *term
	rule    *rule
	// demand completes "must ...".
	demand string
	// name is the member that the clause is about.
	name string

	// child is the subschema that the fault lies in: the value's own, or that of the parts at step.
	child *graph.Node
	step  *step
	// when is the condition under which the clause applies, if there is one.
	when *term
	// branches are those of a union that the value fits none of.
	branches []*graph.Node
}

// schema is the term for being valid under n. It only names the node, since schemas may be recursive;
// unfold spells it out one level at a time.
func (s *solver) schema(n *graph.Node) *term {
	n = n.Referent()
	switch {
	case n.Never:
		return s.bottom
	case n.IsTrue():
		return s.top
	}
	t := s.intern(term{op: opSchema, n: s.classes[n], node: n})
	return cmp.Or(s.merged[t], t)
}

func (s *solver) schemas(nodes []*graph.Node) []*term {
	all := make([]*term, len(nodes))
	for i, n := range nodes {
		all[i] = s.schema(n)
	}
	return all
}

// unfold returns what an opSchema term stands for.
func (s *solver) unfold(t *term) *term {
	if s.unfolded[t] == nil {
		var all []*term
		for _, c := range s.clauses(t.node) {
			all = append(all, s.not(c.fault))
		}
		s.unfolded[t] = s.and(all...)
	}
	return s.unfolded[t]
}

func (s *solver) clauses(n *graph.Node) []clause {
	all := slices.Concat(s.valueClauses(n), s.numberClauses(n), s.stringClauses(n.String), s.arrayClauses(n), s.objectClauses(n), s.logicClauses(n))
	return slices.DeleteFunc(all, func(c clause) bool { return c.fault == s.bottom })
}

func (s *solver) valueClauses(n *graph.Node) (all []clause) {
	typed := s.top
	if n.Types != 0 {
		typed = s.kind(n.Types)
		all = append(all, clause{keyword: "type", fault: s.not(typed), rule: ruleType})
	}
	if n.StrictInteger {
		all = append(all, clause{keyword: "type", fault: s.intern(term{op: opSpelt, kinds: impl.Integer}), rule: ruleSpelling,
			demand: "be written without a fraction or an exponent, as draft 4 has it"})
	}
	if n.Const != nil {
		all = append(all, clause{keyword: "const", fault: s.but(typed, s.among(n.Const)), rule: ruleEnum, demand: "be " + show(n.Const)})
	}
	if n.Enum != nil {
		all = append(all, clause{keyword: "enum", fault: s.but(typed, s.among(n.Enum...)), rule: ruleEnum,
			demand: "be one of " + show(&source.Value{Kind: source.Array, Items: n.Enum})})
	}
	return all
}

func (s *solver) numberClauses(n *graph.Node) (all []clause) {
	r := n.Number
	for _, k := range []struct {
		keyword, literal, demand string
		rule                     *rule
		atom                     term
		alone                    graph.NumberRules
	}{
		{"minimum", r.Minimum, "be at least ", ruleMinimum, term{op: opAbove, n: 1}, graph.NumberRules{Minimum: r.Minimum}},
		{"exclusiveMinimum", r.ExclusiveMinimum, "be more than ", ruleMinimum, term{op: opAbove}, graph.NumberRules{ExclusiveMinimum: r.ExclusiveMinimum}},
		{"maximum", r.Maximum, "be at most ", ruleMaximum, term{op: opAbove}, graph.NumberRules{Maximum: r.Maximum}},
		{"exclusiveMaximum", r.ExclusiveMaximum, "be less than ", ruleMaximum, term{op: opAbove, n: 1}, graph.NumberRules{ExclusiveMaximum: r.ExclusiveMaximum}},
		{"multipleOf", r.MultipleOf, "be a multiple of ", ruleMultiple, term{op: opMultiple}, graph.NumberRules{MultipleOf: r.MultipleOf}},
	} {
		if k.literal == "" {
			continue
		}
		atom := k.atom
		atom.number = rational.Parse(k.literal)
		var fault *term
		if atom.number == nil {
			fault = s.but(s.kind(impl.Number), s.opaque(k.keyword+k.literal, &graph.Node{Number: k.alone}))
		} else {
			atom.kinds, atom.name = impl.Number, atom.number.String()
			// A maximum's atom says "too large", which is the fault. The other atoms say what is demanded.
			fault = s.intern(atom)
			if k.rule != ruleMaximum {
				fault = s.but(s.kind(impl.Number), fault)
			}
		}
		all = append(all, clause{keyword: k.keyword, rule: k.rule, demand: k.demand + k.literal, fault: fault})
	}
	return all
}

func (s *solver) opaque(name string, n *graph.Node) *term {
	return s.intern(term{op: opOpaque, kinds: impl.AnyKind, name: name, node: n})
}

// sizeClauses gives the clauses of a pair of keywords, such as minItems and maxItems for the suffix "Items".
func (s *solver) sizeClauses(k graph.Kinds, suffix, noun string, least int, most *int, low, high *rule) []clause {
	var all []clause
	if least > 0 {
		all = append(all, clause{keyword: "min" + suffix, fault: s.but(s.kind(k), s.size(k, least)), rule: low, demand: "have at least " + counted(least, noun)})
	}
	if most != nil {
		all = append(all, clause{keyword: "max" + suffix, fault: s.size(k, *most+1), rule: high, demand: "have at most " + counted(*most, noun)})
	}
	return all
}

func (s *solver) stringClauses(r graph.StringRules) []clause {
	all := s.sizeClauses(impl.String, "Length", "character", r.MinLength, r.MaxLength, ruleMinLength, ruleMaxLength)
	if p := r.Pattern; p != nil {
		all = append(all, clause{keyword: "pattern", fault: s.but(s.kind(impl.String), s.match(p)), rule: rulePattern, demand: "match " + show(text(p.Source))})
	}
	if f := r.Format; f != nil {
		all = append(all, clause{keyword: "format", fault: s.but(s.kind(impl.String), s.hasFormat(f)), rule: ruleFormat, demand: "have the format " + f.Name})
	}
	return all
}

// within is the clause for the parts of a value at a step, which must be valid under child.
func (s *solver) within(keyword string, at step, child *graph.Node) clause {
	return clause{keyword: keyword, name: at.name, fault: s.holds(at, s.not(s.schema(child))), child: child, step: &at}
}

func (s *solver) arrayClauses(n *graph.Node) []clause {
	r := n.Array
	all := s.sizeClauses(impl.Array, "Items", "item", r.MinItems, r.MaxItems, ruleMinItems, ruleMaxItems)
	for i, item := range r.Prefix {
		all = append(all, s.within("prefixItems", step{op: opItem, index: i}, item))
	}
	if r.Items != nil {
		all = append(all, s.within(cmp.Or(r.ItemsKeyword, "items"), step{op: opCount, index: len(r.Prefix)}, r.Items))
	}
	if r.Unique {
		all = append(all, clause{keyword: "uniqueItems", fault: s.intern(term{op: opDuplicate, kinds: impl.Array}), rule: ruleUnique, demand: "have unique items"})
	}
	if len(r.UniqueBy) > 0 {
		all = append(all, s.keysClause(r.UniqueBy))
	}
	if r.Contains != nil {
		least, wanted := 1, s.schema(r.Contains)
		if r.MinContains != nil {
			least = *r.MinContains
		}
		all = append(all, clause{keyword: "contains", fault: s.but(s.kind(impl.Array), s.count(0, least, wanted)), rule: ruleContains,
			demand: fmt.Sprintf("have at least %s valid under %s", counted(least, "item"), brief(r.Contains))})
		if most := r.MaxContains; most != nil {
			all = append(all, clause{keyword: "maxContains", fault: s.count(0, *most+1, wanted), rule: ruleContains,
				demand: fmt.Sprintf("have at most %s valid under %s", counted(*most, "item"), brief(r.Contains))})
		}
	}
	if r.Unevaluated != nil {
		all = append(all, s.unevaluatedItems(n)...)
	}
	return all
}

func (s *solver) lacks(name string) *term { return s.but(s.kind(impl.Object), s.member(name, s.top)) }

func (s *solver) objectClauses(n *graph.Node) []clause {
	r := n.Object
	all := s.sizeClauses(impl.Object, "Properties", "member", r.MinProperties, r.MaxProperties, ruleMinProperties, ruleMaxProperties)
	for _, name := range r.Required {
		all = append(all, clause{keyword: "required", name: name, fault: s.lacks(name), rule: ruleRequired, demand: "have the member " + show(text(name))})
	}
	var names []string
	var keys []*term
	for _, p := range r.Properties {
		names = append(names, p.Name)
		if !s.exempt[p.Schema] {
			all = append(all, s.within("properties", step{op: opMember, name: p.Name}, p.Schema))
		}
	}
	for _, p := range r.Patterns {
		keys = append(keys, s.match(p.Pattern))
		all = append(all, s.within("patternProperties", step{op: opSome, key: s.match(p.Pattern)}, p.Schema))
	}
	if r.Additional != nil {
		all = append(all, s.within("additionalProperties", step{op: opSome, key: s.not(s.or(append(keys, s.named(names))...))}, r.Additional))
	}
	if r.Names != nil {
		all = append(all, clause{keyword: "propertyNames", fault: s.some(s.not(s.schema(r.Names)), s.top), rule: ruleNames,
			demand: "have only member names valid under " + brief(r.Names)})
	}
	for _, d := range r.Dependencies {
		present := s.member(d.Name, s.top)
		for _, name := range d.Required {
			all = append(all, clause{keyword: d.Keyword, name: d.Name, fault: s.and(present, s.lacks(name)), rule: ruleDependency,
				demand: fmt.Sprintf("have the member %s if it has %s", show(text(name)), show(text(d.Name)))})
		}
		if d.Schema != nil {
			all = append(all, s.applying(d.Keyword, present, d.Schema))
		}
	}
	if r.Unevaluated != nil {
		all = append(all, s.unevaluatedProperties(n)...)
	}
	return all
}

// applying is the clause for a schema that applies to the value itself under a condition.
func (s *solver) applying(keyword string, when *term, child *graph.Node) clause {
	return clause{keyword: keyword, fault: s.but(when, s.schema(child)), when: when, child: child}
}

func (s *solver) logicClauses(n *graph.Node) (all []clause) {
	for _, part := range n.Parts() {
		all = append(all, s.applying("allOf", s.top, part))
	}
	if len(n.AnyOf) > 0 {
		all = append(all, clause{keyword: "anyOf", fault: s.not(s.or(s.schemas(n.AnyOf)...)), branches: n.AnyOf})
	}
	if branches := s.schemas(n.OneOf); len(branches) > 0 {
		all = append(all, clause{keyword: "oneOf", fault: s.not(s.or(branches...)), branches: n.OneOf},
			clause{keyword: "oneOf", fault: s.overlap(n.OneOf), rule: ruleOverlap})
	}
	if n.Not != nil {
		all = append(all, clause{keyword: "not", fault: s.schema(n.Not), rule: ruleNot, demand: "be invalid under " + brief(n.Not)})
	}
	if n.Then != nil {
		all = append(all, s.applying("then", s.schema(n.If), n.Then))
	}
	if n.Else != nil {
		all = append(all, s.applying("else", s.not(s.schema(n.If)), n.Else))
	}
	return all
}
