package model

import (
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/graph"
	"github.com/schemagen-go/schemagen/gen/internal/source"
	"github.com/schemagen-go/schemagen/gen/internal/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

const (
	// maxVariants ends the flattening of nested choices.
	maxVariants = 1000
	// maxCopiedFields bounds the shared members that are repeated in the variants of one union.
	maxCopiedFields = 3000
)

// alternative is a view with one branch of a choice decided.
type alternative struct {
	view   *view
	branch *graph.Node
}

// shapingChoice returns the one anyOf or oneOf that makes a union of a view of objects or arrays.
// There is none where branches only constrain. Where several choices have shapes, their product
// would be no use to anyone, so they leave one struct with all their fields.
func (b *builder) shapingChoice(v *view) (choice, bool) {
	if v.finite {
		return choice{}, false
	}
	var shaping []choice
	for _, c := range choices(v.parts) {
		if b.shapes(v, c) {
			shaping = append(shaping, c)
		}
	}
	if len(shaping) != 1 {
		return choice{}, false
	}
	return shaping[0], true
}

func (b *builder) shapes(v *view, c choice) bool {
	live := b.live(c, v.kinds)
	if v.kinds == impl.Array {
		hasItems := func(n *graph.Node) bool { return hasShape(n.Array.Items) || len(n.Array.Prefix) > 0 }
		return !slices.ContainsFunc(v.parts, hasItems) && slices.ContainsFunc(describing(live...), hasItems)
	}
	shared, shaped := declared(v.parts), map[string]bool{}
	for _, n := range v.parts {
		for _, p := range n.Object.Properties {
			shaped[p.Name] = shaped[p.Name] || b.isShaped(p.Schema)
		}
	}
	adds := func(n *graph.Node) bool {
		return len(n.Object.Patterns) > 0 || hasShape(n.Object.Additional) ||
			slices.ContainsFunc(n.Object.Properties, func(p graph.Property) bool {
				return !shared[p.Name] && !p.Schema.Never || !shaped[p.Name] && b.isShaped(p.Schema)
			})
	}
	if !slices.ContainsFunc(describing(live...), adds) {
		return false
	}
	if len(shared) == 0 {
		return true
	}
	// Beside shared members, only a tag makes the branches different things.
	if len(shared)*len(live) > maxCopiedFields {
		return false
	}
	views := make([]*view, len(live))
	for i, branch := range live {
		decided, _ := b.decide(v.roots, c, branch, c.exclusive)
		views[i] = b.view(decided, impl.Object)
	}
	_, _, tagged := b.findTag(views, false)
	return tagged || !slices.ContainsFunc(live, func(n *graph.Node) bool { return !b.isNamed(b.identity(n)) })
}

// isShaped reports whether a schema says more than "anything" or "some object or array".
func (b *builder) isShaped(n *graph.Node) bool {
	if kinds := b.of(n).kinds; kinds != impl.AnyKind && kinds&(impl.Object|impl.Array) == 0 {
		return true
	}
	return slices.ContainsFunc(closure(n), func(n *graph.Node) bool { return addsShape(n, nil) })
}

// splitting flattens the choices of one kind of value into alternatives.
type splitting struct {
	alternatives []alternative
	choices      int
	exclusive    bool // some choice was a oneOf
	looser       bool
	// unevaluated says that a branch may match although its alternative does not.
	unevaluated bool
}

func (b *builder) split(s *splitting, v *view, branch *graph.Node) {
	c, ok := b.shapingChoice(v)
	if ok && branch != nil {
		n, _ := b.reusable(v, true)
		ok = n == nil && len(s.alternatives) < maxVariants
	}
	if !ok {
		if v.kinds != 0 {
			s.alternatives = append(s.alternatives, alternative{v, branch})
		}
		return
	}
	s.choices++
	s.exclusive = s.exclusive || c.exclusive
	s.unevaluated = s.unevaluated || slices.ContainsFunc(v.parts, func(n *graph.Node) bool {
		return n.Object.Unevaluated != nil || n.Array.Unevaluated != nil
	})
	for _, branch := range b.live(c, v.kinds) {
		decided, looser := b.decide(v.roots, c, branch, c.exclusive)
		s.looser = s.looser || looser
		b.split(s, b.view(decided, v.kinds), branch)
	}
}

func (b *builder) union(v *view, at Site) (Shape, bool) {
	u, more := &Union{}, false
	described := v.described()
	for _, class := range classes(described) {
		one := b.view(v.given, class)
		var s splitting
		if n, _ := b.reusable(one, true); class&(impl.Object|impl.Array) != 0 && (n == nil || one == v || slices.Contains(v.given, n)) {
			b.split(&s, one, nil)
		} else if one.kinds != 0 {
			s.alternatives = []alternative{{view: one}}
		}
		if len(s.alternatives) == 0 {
			continue
		}
		c, verify := b.unionCase(class, s, at)
		u.Cases, u.Variants, more = append(u.Cases, c), append(u.Variants, c.Variants...), more || verify
	}
	// Seen apart from the described kinds, more of the others may turn out to be refused.
	if rest := v.kinds &^ described; rest != 0 && b.view(v.given, rest).kinds != 0 {
		other := b.view(v.given, rest)
		variant := &Variant{Label: "other", Use: Use{
			Shape: &Other{Kinds: rest}, Schema: b.schemaOf(other), Verify: other.kinds != rest || other.sensitive&rest != 0,
		}}
		u.Cases, u.Variants = append(u.Cases, &Case{Kinds: rest, Variants: []*Variant{variant}}), append(u.Variants, variant)
	}
	if len(u.Variants) == 0 {
		return &Never{}, false
	}
	if len(u.Variants) == 2 && described&impl.Null != 0 && u.Variants[0].Label != "" {
		u.Variants[0].Label = "value"
	}
	return u, more
}

// unionCase makes the variants for one kind of value, and reports whether telling them apart leaves
// something unchecked.
func (b *builder) unionCase(class graph.Kinds, s splitting, at Site) (*Case, bool) {
	c := &Case{Kinds: class, Exclusive: s.exclusive && s.choices == 1}
	alternatives := s.alternatives
	if !c.Exclusive {
		seen := map[*view]bool{}
		alternatives = slices.DeleteFunc(alternatives, func(a alternative) bool {
			defer func() { seen[a.view] = true }()
			return seen[a.view]
		})
	}
	views := make([]*view, len(alternatives))
	for i, a := range alternatives {
		views[i] = a.view
	}
	var tags, labelTags [][]*source.Value
	if class == impl.Object && len(views) > 1 {
		if c.Tag, tags, c.Tagged = b.findTag(views, true); c.Tagged {
			labelTags = tags
		} else {
			_, labelTags, _ = b.findTag(views, false)
		}
	}
	members := make([]map[string]bool, len(views))
	for i, v := range views {
		members[i] = declared(describing(v.roots...))
	}
	for i, a := range alternatives {
		variant := &Variant{Members: slices.Sorted(maps.Keys(members[i]))}
		variant.Use = b.use(a.view.given, class, at.to(Step{Kind: ToVariant, Variant: variant}))
		if a.branch != nil {
			variant.Doc = docOf(a.branch)
		}
		if c.Tagged {
			variant.Tags = tags[i]
		}
		switch d := variant.Use.Decl(); {
		case d != nil && d.Role != Inline && class&(impl.Object|impl.Array) != 0:
		case len(alternatives) == 1:
			variant.Label = classLabel(a.view.kinds)
		case labelTags != nil:
			variant.Label = b.branchLabel(a, labelTags[i], nil)
		default:
			variant.Label = b.branchLabel(a, nil, distinctive(members, i))
		}
		c.Variants = append(c.Variants, variant)
	}
	nestedOneOf := s.exclusive && !c.Exclusive
	return c, s.looser || s.unevaluated && !c.Tagged || nestedOneOf && (!c.Tagged || len(alternatives) < len(s.alternatives))
}

// findTag returns a member that has only listed scalar values in each view, none of them in two.
func (b *builder) findTag(views []*view, mustBeRequired bool) (name string, values [][]*source.Value, found bool) {
	tables := make([]map[string]plannedMember, len(views))
	for i, v := range views {
		tables[i] = map[string]plannedMember{}
		for _, m := range b.planObject(v).members {
			tables[i][m.name] = m
		}
	}
search:
	for _, name := range sortedKeys(tables[0]) {
		values, seen := make([][]*source.Value, len(views)), map[string]bool{}
		for i := range views {
			m, ok := tables[i][name]
			if !ok || m.conditional || mustBeRequired && !m.required {
				continue search
			}
			member := b.view(m.nodes, impl.AnyKind)
			if len(member.values) == 0 || member.kinds&(impl.Object|impl.Array) != 0 {
				continue search
			}
			values[i] = valuesOf(member)
			for _, value := range values[i] {
				text := table.Canonical(value)
				if seen[text] {
					continue search
				}
				seen[text] = true
			}
		}
		return name, values, true
	}
	return "", nil, false
}
