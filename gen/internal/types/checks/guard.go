package checks

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Containers are the kinds of value that hold others.
const Containers = impl.Array | impl.Object

// mostCopiedRules is how many rules a shared schema may have, and still be copied into those that extend it.
const mostCopiedRules = 32

// Guard is a test on a value that has no type yet, sorted so that the value is gone through once.
//
//	{"allOf": [{"properties": {"id": {"type": "string"}}}], "required": ["id"], "not": {"required": ["old"]}}
//
// gives an Object with the one required member id, and the Logic Not{Valid{…}}.
//
// Such a value may not even be JSON. So one part of a guard leads: it goes first, and looks at all of the
// value. The others then look only at what they mention. With SkipUndescribed, so does the part that leads.
type Guard struct {
	// Kinds are the only kinds that may pass.
	Kinds graph.Kinds
	// Values are the only values that pass, if there is such a list. The guard then has no other tests.
	Values []*source.Value

	// These have the tests for one kind of value. Array and Object are nil if there are none.
	Strings, Numbers []Test
	Array            *ArrayGuard
	Object           *ObjectGuard

	// Lead is the test that leads. If it is nil, Array and Object do.
	Lead Test
	// Logic has the remaining tests. Unknown stands for the engine's verdict on the whole schema.
	Logic []Test

	// breadth is how many members the part that leads describes.
	breadth int
}

// Guards plans the guards of the schemas that some entries lead to.
type Guards struct {
	*Reach
	options  GuardOptions
	kinds    Kinds
	branches map[*graph.Node]bool
	planned  map[*graph.Node]*Guard
	bounded  map[*graph.Node]bool
}

// GuardOptions is what guards are planned with.
type GuardOptions struct {
	// Accepts gives the engine's verdict on a value that a schema lists.
	Accepts func(*graph.Node, *source.Value) bool
	// SkipUndescribed leaves alone the members and items that no schema says anything of. Without it they must
	// be JSON.
	SkipUndescribed bool
}

// NewGuards returns a planner for the schemas of a Reach.
func NewGuards(reach *Reach, options GuardOptions) *Guards {
	p := &Guards{
		Reach: reach, options: options, kinds: Kinds{},
		branches: map[*graph.Node]bool{}, planned: map[*graph.Node]*Guard{}, bounded: map[*graph.Node]bool{},
	}
	for n := range reach.facts {
		for _, branch := range slices.Concat(n.AnyOf, n.OneOf) {
			p.branches[branch.Referent()] = true
		}
	}
	return p
}

// SkipsUndescribed reports whether the guards were planned with SkipUndescribed.
func (p *Guards) SkipsUndescribed() bool { return p.options.SkipUndescribed }

// Schema returns the test that a value is valid under a schema.
func Schema(n *graph.Node) Test { return valid(n) }

// For returns the guard of a test.
func (p *Guards) For(t Test) *Guard {
	schema, ok := t.(Valid)
	if !ok {
		d := p.newDraft(impl.AnyKind)
		d.add(t)
		return d.finish()
	}
	if p.planned[schema.Node] == nil {
		p.planned[schema.Node] = p.planSchema(schema.Node)
	}
	return p.planned[schema.Node]
}

func (p *Guards) planSchema(n *graph.Node) *Guard {
	kinds := p.kinds.Of(n)
	if kinds == 0 {
		return &Guard{}
	}
	if Listed(n) != nil {
		return p.planValues(n)
	}
	if p.isLeftToEngine(n) {
		return &Guard{Kinds: kinds, Logic: []Test{Unknown}}
	}
	d := p.newDraft(kinds)
	d.unfold(n)
	g := d.finish()
	if g.Object != nil {
		g.Object.IsBranch = p.branches[n]
	}
	return g
}

// planValues keeps the values of a const or an enum that obey the rest of their schema.
func (p *Guards) planValues(n *graph.Node) *Guard {
	others := slices.DeleteFunc(Rules(n), func(r Rule) bool { return r.keyword == "type" })
	onlyLists := len(others) == 1 && len(n.Parts()) == 0
	takesStrings := onlyLists && p.kinds.Of(n)&impl.String != 0

	g := &Guard{}
	for _, v := range Listed(n) {
		// The engine would search the list for each of what may be thousands.
		isPlainlyValid := takesStrings && v.Kind == source.String
		if isPlainlyValid || p.options.Accepts(n, v) {
			g.Values = append(g.Values, v)
			g.Kinds |= kindsOfValue[v.Kind]
		}
	}
	return g
}

// isLeftToEngine reports whether the engine alone decides a schema. Otherwise it is at most the last resort
// of a rule, as in Any{…, Unknown}. In a recursive schema that would start it anew at each level.
func (p *Guards) isLeftToEngine(n *graph.Node) bool {
	return slices.ContainsFunc(Rules(n), func(r Rule) bool {
		choice, isChoice := r.Test.(Any)
		if !isChoice || p.Of(n).Remembers {
			return hasUnknown(r.Test)
		}
		return slices.ContainsFunc(choice, func(t Test) bool { return t != Unknown && hasUnknown(t) })
	})
}

func hasUnknown(t Test) bool { return t == Unknown || slices.ContainsFunc(operands(t), hasUnknown) }

// operands returns the tests directly within one that Rules gives.
func operands(t Test) []Test {
	switch t := t.(type) {
	case If:
		return []Test{t.Test, t.Then, t.Else}
	case Member:
		return []Test{t.Test}
	case Members:
		return []Test{t.Test}
	case OtherMembers:
		return []Test{t.Test}
	case Keys:
		return []Test{t.Test}
	case Item:
		return []Test{t.Test}
	default:
		return inside(t)
	}
}

// draft collects the tests of one guard, by the kind of value that they are for.
type draft struct {
	*Guards
	allowed  graph.Kinds
	tests    map[graph.Kinds][]Test
	unfolded map[*graph.Node]bool
}

func (p *Guards) newDraft(allowed graph.Kinds) *draft {
	return &draft{Guards: p, allowed: allowed, tests: map[graph.Kinds][]Test{}, unfolded: map[*graph.Node]bool{}}
}

// unfold adds the rules of a schema, and those of its parts that are worth having in the same pass.
func (d *draft) unfold(n *graph.Node) {
	d.unfolded[n] = true
	for _, r := range Rules(n) {
		d.add(r.Test)
	}
	for _, part := range referents(n.Parts()) {
		switch {
		case d.unfolded[part]:
		case d.canUnfold(part):
			d.unfold(part)
		default:
			d.add(valid(part))
		}
	}
}

func (d *draft) canUnfold(part *graph.Node) bool {
	facts, rules := d.Of(part), Rules(part)
	needsEngine := slices.ContainsFunc(rules, func(r Rule) bool { return hasUnknown(r.Test) })
	if facts.Remembered || needsEngine || Listed(part) != nil {
		return false
	}
	isShared := facts.Uses > 1 || facts.Entry
	isSmall := len(rules) <= mostCopiedRules && len(d.unfolded) <= mostCopiedRules
	return !isShared || isSmall
}

func (d *draft) add(t Test) {
	switch t := t.(type) {
	case All:
		for _, inner := range t {
			d.add(inner)
		}
		return
	case OfKind:
		d.allowed &= t.Kinds
		return
	}
	switch t {
	case Pass:
	case Fail:
		d.allowed = 0
	default:
		kind := KindConcerned(t)
		d.tests[kind] = append(d.tests[kind], t)
	}
}

// KindConcerned returns the one kind of value that a test can fail for, or else all kinds.
func KindConcerned(t Test) graph.Kinds {
	switch t := t.(type) {
	case Any:
		for _, alternative := range t {
			if kind := KindConcerned(alternative); kind != impl.AnyKind && !hasUnknown(t) {
				return kind
			}
		}
		return impl.AnyKind
	case Verdict, All, One, Not, If, Valid, OfKind, Among, Tagged:
		return impl.AnyKind
	default:
		return kindTested(t)
	}
}

func (d *draft) testsFor(kind graph.Kinds) []Test {
	if d.allowed&kind == 0 {
		return nil
	}
	return d.tests[kind]
}

func (d *draft) finish() *Guard {
	g := &Guard{Kinds: d.allowed, Strings: d.testsFor(impl.String), Numbers: d.testsFor(impl.Number)}
	if tests := d.testsFor(impl.Array); tests != nil {
		g.Array = newArrayGuard(tests)
		g.Array.SkipsRest = d.options.SkipUndescribed && g.Array.Rest == Pass
	}
	if tests := d.testsFor(impl.Object); tests != nil {
		g.Object = newObjectGuard(tests)
		g.Object.SkipsUnlisted = d.options.SkipUndescribed && g.Object.Others == Pass
	}
	for _, t := range d.testsFor(impl.AnyKind) {
		g.Logic = append(g.Logic, d.simplifyChoice(t, d.allowed))
	}
	d.chooseLead(g)
	return g
}

// IsSimple reports whether a guard looks neither inside a value nor at other schemas.
func (g *Guard) IsSimple() bool {
	return g.Array == nil && g.Object == nil && g.Lead == nil && len(g.Logic) == 0
}
