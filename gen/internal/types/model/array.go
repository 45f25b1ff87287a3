package model

import (
	"math"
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
	maxItems int
}

func planArray(v *view) arrayPlan {
	p := arrayPlan{parts: v.parts, maxItems: math.MaxInt}
	for _, n := range v.parts {
		p.prefix = max(p.prefix, len(n.Array.Prefix))
		p.minItems = max(p.minItems, n.Array.MinItems)
		if most := n.Array.MaxItems; most != nil {
			p.maxItems = min(p.maxItems, *most)
		}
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

func (b *builder) list(v *view, at Site) Shape {
	p := planArray(v)
	item := b.use(p.item(0), impl.AnyKind, at.to(Step{Kind: ToItem}))
	for position := 1; position <= p.prefix && b.fits(p, position); position++ {
		item.LikeItems = append(item.LikeItems, p.item(position)...)
	}
	s := &List{Item: item}
	if p.prefix > 0 {
		s.Tuple = b.positions(p)
	}
	return s
}

func (b *builder) positions(p arrayPlan) *Positions {
	listed := 0
	for listed < p.prefix && b.fits(p, listed) {
		listed++
	}
	return &Positions{Listed: listed, Required: min(listed, p.minItems), Open: listed == p.prefix && b.fits(p, listed)}
}

// fits reports whether an array may have an item at a position.
func (b *builder) fits(p arrayPlan, position int) bool {
	return position < p.maxItems && b.view(p.item(position), impl.AnyKind).kinds != 0
}

// hasLikeItems reports whether a list serves for a tuple, as all the items that it may have obey equal schemas. One
// whose items have titles says that they differ.
func (b *builder) hasLikeItems(p arrayPlan) bool {
	if !b.edition.FitsTypes || !b.fits(p, 0) {
		return false
	}
	signature := func(position int) int { return b.signature(b.schemaOf(b.view(p.item(position), impl.AnyKind)), false) }
	for position := 1; position <= p.prefix && b.fits(p, position); position++ {
		if signature(position) != signature(0) {
			return false
		}
	}
	return true
}

func (b *builder) tuple(v *view, at Site) Shape {
	p := planArray(v)
	s := &Tuple{}
	for i := 0; i < p.prefix && b.fits(p, i); i++ {
		nodes := p.item(i)
		f := &Field{Name: "item " + strconv.Itoa(i), Required: i < p.minItems, Doc: docOf(nodes...), Nodes: nodes}
		if title := nodes[len(nodes)-1].Title; IsShortTitle(title) {
			f.Name = title
		}
		f.Use = b.use(nodes, impl.AnyKind, at.to(Step{Kind: ToMember, Name: f.Name}))
		s.Items = append(s.Items, f)
	}
	if len(s.Items) == p.prefix && b.fits(p, p.prefix) {
		rest := b.use(p.item(p.prefix), impl.AnyKind, at.to(Step{Kind: ToItem}))
		s.Rest = &rest
	}
	return s
}
