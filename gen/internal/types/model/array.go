package model

import (
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// arrayPlan is what the parts of a view say of an array together.
type arrayPlan struct {
	parts    []*graph.Node
	prefix   int // how many items have a schema of their own
	minItems int
	maxItems *int
	unique   bool
	more     bool // there are constraints beyond these and the items' schemas
}

func (b *builder) planArray(v *view) arrayPlan {
	p := arrayPlan{parts: v.parts, more: v.finite || b.undecided(v.parts, impl.Array)}
	for _, n := range v.parts {
		r := n.Array
		p.prefix = max(p.prefix, len(r.Prefix))
		p.minItems = max(p.minItems, r.MinItems)
		p.maxItems = least(p.maxItems, r.MaxItems)
		p.unique = p.unique || r.Unique
		p.more = p.more || r.Contains != nil || r.Unevaluated != nil
	}
	return p
}

// item returns the schemas of the item at a position.
func (p arrayPlan) item(position int) []*graph.Node {
	evaluates := func(n *graph.Node) bool {
		r := n.Array
		return position < len(r.Prefix) || r.Items != nil || r.Contains != nil || r.Unevaluated != nil
	}
	var nodes []*graph.Node
	for _, n := range p.parts {
		switch r := n.Array; {
		case position < len(r.Prefix):
			nodes = append(nodes, r.Prefix[position])
		case r.Items != nil:
			nodes = append(nodes, r.Items)
		case r.Unevaluated != nil && r.Contains == nil:
			// It applies if nothing else can evaluate the item. Evaluating lists n itself last.
			if others := graph.Evaluating(n); !slices.ContainsFunc(others[:len(others)-1], evaluates) {
				nodes = append(nodes, r.Unevaluated)
			}
		}
	}
	return nodes
}

func (b *builder) list(v *view, at Site) (Shape, bool) {
	p := b.planArray(v)
	nodes := p.item(0)
	s := &List{Item: b.use(nodes, impl.AnyKind, at.to(Step{Kind: ToItem})), MinItems: p.minItems, MaxItems: p.maxItems}
	if p.unique {
		item := b.view(nodes, impl.AnyKind)
		isNativeNumber := widen(item.kinds) == impl.Number && !b.ExactNumbers
		isComparable := item.kinds == impl.String || item.kinds == impl.Boolean || isNativeNumber
		s.Unique = isComparable && s.Item.Custom == nil && !item.untyped
	}
	return s, p.more || (p.unique && !s.Unique)
}

func (b *builder) tuple(v *view, at Site) (Shape, bool) {
	p := b.planArray(v)
	s := &Tuple{}
	fits := func(position int) bool {
		return (p.maxItems == nil || position < *p.maxItems) && b.view(p.item(position), impl.AnyKind).kinds != 0
	}
	for i := 0; i < p.prefix && fits(i); i++ {
		nodes := p.item(i)
		f := &Field{Name: "item " + strconv.Itoa(i), Required: i < p.minItems, Doc: docOf(nodes...), Nodes: nodes}
		if title := nodes[len(nodes)-1].Title; IsShortTitle(title) {
			f.Name = title
		}
		f.Use = b.use(nodes, impl.AnyKind, at.to(Step{Kind: ToMember, Name: f.Name}))
		s.Items = append(s.Items, f)
	}
	if len(s.Items) == p.prefix && fits(p.prefix) {
		rest := b.use(p.item(p.prefix), impl.AnyKind, at.to(Step{Kind: ToItem}))
		s.Rest = &rest
	}
	return s, p.more || p.unique || p.minItems > len(s.Items) || (s.Rest != nil && p.maxItems != nil)
}
