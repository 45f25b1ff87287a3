package checks

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Check is what is left of one rule at a place, once its type has vouched for what it can.
type Check struct {
	// Sure passes only for values that obey the rule. It has no Unknown, If or Valid.
	Sure Test
	// Exact says that Sure passes for all such values. If not, a value that fails is left to the engine,
	// which evaluates Part of Schema on it.
	Exact  bool
	Schema *graph.Node
	Part   impl.Keywords
}

// Plan gives the checks for the types of a model. A decoder of a type vouches for its structure: the kind
// of the value, its required, refused and enumerated members or values, and each place inside it. The
// checks are the rest. A Plan is not safe for concurrent use.
type Plan struct {
	model *model.Model
	// loses says that a field may hold a member that is there as if it were absent.
	loses func(*model.Field) bool

	kinds     Kinds
	rules     map[*graph.Node][]Rule
	knowledge map[*graph.Node]*knowledge
	fields    map[*model.Struct]map[string]*model.Field
	ofDecl    map[*model.Decl][]Check
	ofUse     map[placeKey][]Check
}

type placeKey struct {
	shape  model.Shape
	schema *graph.Node
}

// NewPlan plans the checks of a model. loses tells the fields that cannot show whether their member is there.
func NewPlan(m *model.Model, loses func(*model.Field) bool) *Plan {
	return &Plan{
		model: m, loses: loses,
		kinds: Kinds{}, rules: map[*graph.Node][]Rule{}, knowledge: map[*graph.Node]*knowledge{}, fields: map[*model.Struct]map[string]*model.Field{},
		ofDecl: map[*model.Decl][]Check{}, ofUse: map[placeKey][]Check{},
	}
}

// OfDecl returns the checks of a declared type. For a struct they concern only its objects.
func (p *Plan) OfDecl(d *model.Decl) []Check {
	checks, ok := p.ofDecl[d]
	if !ok {
		checks = p.checks(d.Schema, subject{shape: d.Shape, isObject: true})
		p.ofDecl[d] = checks
	}
	return checks
}

// OfUse returns the checks of a place, for a value that is there and is not its null. A declared type
// makes its own, so these are only what the place adds.
func (p *Plan) OfUse(u model.Use) []Check {
	key := placeKey{u.Shape, u.Schema}
	checks, ok := p.ofUse[key]
	if !ok {
		checks = p.checks(u.Schema, p.unchecked(u))
		p.ofUse[key] = checks
	}
	return checks
}

// OfKey returns the test for the keys of a map. Where that takes the engine it is Pass, and the checks of
// the map see to the keys.
func (p *Plan) OfKey(m *model.Map) Test {
	t, _ := p.keyTest(m)
	return t
}

func (p *Plan) keyTest(m *model.Map) (t Test, complete bool) {
	var tests []Test
	for _, c := range p.OfUse(m.Key) {
		if !c.Exact {
			return Pass, false
		}
		tests = append(tests, c.Sure)
	}
	return allOf(tests...), true
}

// checks binds each rule that applies to a value.
func (p *Plan) checks(schema *graph.Node, s subject) []Check {
	if s.obeys(schema) {
		return nil
	}
	var checks []Check
	add := func(bound Test, n *graph.Node, part impl.Keywords) {
		if bound != Pass {
			checks = append(checks, Check{Sure: assuming(bound, Fail), Exact: isExact(bound), Schema: n, Part: part})
		}
	}
	if values, finite := s.values(); finite {
		add(p.newBinder().byValue(schema, s, values), schema, impl.AllKeywords)
		return checks
	}
	done := &knowledge{}
	for todo := graph.Closure(schema); len(todo) > 0; todo = todo[1:] {
		n := todo[0]
		for _, r := range p.rulesOf(n) {
			id := p.identify(n, r)
			if s.knows(id) || done.rules[id] {
				continue
			}
			done.learn(id)
			if branch := p.onlyBranch(n, r, s); branch != nil {
				todo = append(todo, graph.Closure(branch)...)
			} else {
				add(p.newBinder().rule(n, r, s), n, r.Part)
			}
		}
	}
	return checks
}

// onlyBranch returns the one branch of an anyOf or a oneOf that takes the kinds of s, or nil. Its rules
// then count as the place's own, so that the engine is never asked about more than one of them.
func (p *Plan) onlyBranch(n *graph.Node, r Rule, s subject) *graph.Node {
	var branches []*graph.Node
	switch r.Part {
	case impl.AnyOf:
		branches = n.AnyOf
	case impl.OneOf:
		branches = n.OneOf
	}
	possible := slices.DeleteFunc(slices.Clone(branches), func(b *graph.Node) bool { return p.kinds.Of(b)&s.kinds() == 0 })
	if len(possible) != 1 {
		return nil
	}
	return possible[0]
}

func (p *Plan) rulesOf(n *graph.Node) []Rule {
	rules, ok := p.rules[n]
	if !ok {
		rules = Rules(n)
		p.rules[n] = rules
	}
	return rules
}

func (p *Plan) field(s *model.Struct, name string) *model.Field {
	if p.fields[s] == nil {
		p.fields[s] = make(map[string]*model.Field, len(s.Fields))
		for _, f := range s.Fields {
			p.fields[s][f.Name] = f
		}
	}
	return p.fields[s][name]
}
