package model

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/graph"
	"github.com/schemagen-go/schemagen/gen/internal/source"
	"github.com/schemagen-go/schemagen/gen/internal/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Options steers Build.
type Options struct {
	// ExactNumbers keeps numbers as written, unless an int64 surely holds them.
	ExactNumbers bool
	// Named holds the schemas that the user has named. Each gets a declared type, even a root that
	// holds only definitions.
	Named map[*graph.Node]bool
	// Custom returns the user's own Go type for a schema, or nil. It may itself be nil.
	Custom func(*graph.Node) *GoType
	// FormatTypes has the user's own Go types for strings, by format.
	FormatTypes map[string]*GoType
}

// maxUnnamedNesting is how many lists and maps may nest before the next gets a name. Code for each level
// spells the type of all the levels below, which must not go on for long.
const maxUnnamedNesting = 8

type builder struct {
	Options
	table *table.Table
	facts
	derived

	roles  map[*graph.Node]Role // of the roots and definitions
	named  map[*graph.Node]*Decl
	inline map[string]*Decl // by the key of their view
	open   map[string]bool  // the lists and maps that are being built
	views  map[string]*view
	forms  map[*view]form
	// unlisted remembers the results of infinite.
	unlisted map[*graph.Node]graph.Kinds

	all     []*Decl
	pending []pendingDecl
}

type pendingDecl struct {
	decl *Decl
	view *view
}

// Build gives a type to every root and definition of the graph.
func Build(g *graph.Graph, o Options) (*Model, error) {
	b := &builder{
		Options: o, table: table.New(), facts: newFacts(), derived: newDerived(len(g.Nodes)),
		roles: roles(g), named: map[*graph.Node]*Decl{}, inline: map[string]*Decl{},
		open: map[string]bool{}, views: map[string]*view{}, forms: map[*view]form{},
		unlisted: map[*graph.Node]graph.Kinds{},
	}
	m := &Model{Table: b.table}
	for _, input := range g.Roots {
		unit := &Unit{Input: input}
		m.Units = append(m.Units, unit)
		if n := input.Node; n != nil && (!n.IsTrue() || len(input.Definitions) == 0 || o.Named[n]) {
			unit.Root = b.declare(n)
			unit.Root.Role = Root
			claim(unit.Root, unit)
		}
	}
	for _, unit := range m.Units {
		for _, n := range unit.Input.Definitions {
			claim(b.declare(n), unit)
		}
	}

	// Combining schemas can make more types than there are nodes, in theory exponentially many.
	limit := 20*len(g.Nodes) + 1000
	for ; len(b.pending) > 0; b.pending = b.pending[1:] {
		p := b.pending[0]
		if len(b.all) > limit {
			return nil, source.Errorf(p.decl.Node.Pos,
				"combining this schema with others gives more than %d types; use fewer allOf across recursive schemas", limit)
		}
		b.define(p.decl, p.view)
	}
	markSpelling(b.all)
	chooseSites(b.all)
	assignUnits(m, b.all)
	return m, nil
}

func claim(d *Decl, unit *Unit) {
	if d.Unit == nil {
		d.Unit = unit
	}
}

// roles finds the schemas that have a name of their own. The top of a file that is not an input
// counts as a definition.
func roles(g *graph.Graph) map[*graph.Node]Role {
	found := map[*graph.Node]Role{}
	for _, n := range g.Nodes {
		if n.IsDefinition || n.Document != nil && n.Pointer == "" {
			found[n] = Definition
		}
	}
	for _, input := range g.Roots {
		if input.Node != nil {
			found[input.Node] = Root
		}
	}
	return found
}

func (b *builder) isNamed(n *graph.Node) bool {
	_, named := b.roles[n]
	return named
}

// declare returns the type of a root or definition.
func (b *builder) declare(n *graph.Node) *Decl {
	if d := b.named[n]; d != nil {
		return d
	}
	d := &Decl{Role: Definition, Node: n, Schema: n}
	b.named[n] = d
	b.all = append(b.all, d)
	b.pending = append(b.pending, pendingDecl{d, b.view([]*graph.Node{n}, impl.AnyKind)})
	return d
}

// declareInline returns the type of a view that needs a name and has none.
func (b *builder) declareInline(v *view, at Site) *Decl {
	d := b.inline[v.key]
	if d == nil {
		d = &Decl{Role: Inline, Node: v.primary(), Schema: b.schemaOf(v)}
		if len(at.Path) == 1 && at.Path[0].Kind == ToVariant {
			d.whole = at.Parent
		}
		b.inline[v.key] = d
		b.all = append(b.all, d)
		b.pending = append(b.pending, pendingDecl{d, v})
	}
	d.sites = append(d.sites, at)
	return d
}

// define gives a declared type its shape.
func (b *builder) define(d *Decl, v *view) {
	if d.Role == Definition {
		d.Custom = b.custom([]*graph.Node{d.Node}, v, Site{Parent: d})
	}
	// A root keeps a type of its own, since it has methods that a definition lacks. So does a
	// definition that sets its own limit on size.
	target := b.identity(d.Node)
	if d.Role == Definition && target != d.Node && b.isNamed(target) && d.Node.MaxBodyBytes == target.MaxBodyBytes {
		d.Shape = &Ref{Decl: b.declare(target)}
		return
	}
	d.Shape, d.Verify = b.shape(v, Site{Parent: d})
}

// use returns the type for a place whose value must obey all the nodes. The caller sees to it that
// the value is of a kind in mask.
func (b *builder) use(nodes []*graph.Node, mask graph.Kinds, at Site) Use {
	v := b.view(nodes, mask)
	u := b.useView(v, at)
	u.Kinds, u.Format = v.kinds, cmp.Or(stringFormat(v), u.Format)
	if len(at.Path) == 0 || at.Path[len(at.Path)-1].Kind != ToKey {
		u.Custom = cmp.Or(b.custom(nodes, v, at), u.Custom)
	}
	return u
}

func (b *builder) useView(v *view, at Site) Use {
	u := Use{Schema: b.schemaOf(v)}
	if n, more := b.reusable(v, at.isVariant()); n != nil {
		u.Shape, u.Verify = &Ref{Decl: b.declare(n)}, more
		return u
	}
	if !v.untyped && v.kinds&impl.Null != 0 && v.kinds != impl.Null {
		u = b.use(v.given, v.mask&^impl.Null, at)
		u.Nullable = true
		return u
	}
	form := b.form(v)
	tooNested := len(at.Path) > maxUnnamedNesting && (form == formList || form == formMap)
	if form.needsName() || tooNested || b.open[v.key] || b.inline[v.key] != nil || b.Named[v.primary()] && !at.isVariant() {
		u.Shape = &Ref{Decl: b.declareInline(v, at)}
		return u
	}
	b.open[v.key] = true
	u.Shape, u.Verify = b.shape(v, at)
	delete(b.open, v.key)
	if d := b.inline[v.key]; d != nil { // it turned out to contain itself
		u.Shape, u.Verify = &Ref{Decl: b.declareInline(v, at)}, false
	}
	return u
}

// custom returns the user's type for the nearest of the nodes or of what they stand for, or nil.
func (b *builder) custom(nodes []*graph.Node, v *view, at Site) *GoType {
	nearest := slices.Clone(nodes)
	if isScalar := v.kinds&(impl.Object|impl.Array) == 0 && len(classes(v.kinds)) == 1; isScalar {
		// A schema that only adds constraints to a scalar leaves its type alone.
		nearest = slices.Concat(v.parts, nodes)
	}
	for _, n := range slices.Backward(nearest) {
		// The type for a whole union is not one for its variants.
		for ; n != nil && b.Custom != nil && (!at.isVariant() || n.Source != at.Parent.Node.Source); n = n.Forwards() {
			if t := b.Custom(n); t != nil {
				return t
			}
		}
	}
	for _, n := range slices.Backward(v.parts) {
		if t := b.FormatTypes[n.Format]; t != nil && v.kinds == impl.String {
			return t
		}
	}
	return nil
}

// stringFormat returns the nearest format of a view whose values are strings or null.
func stringFormat(v *view) string {
	for _, n := range slices.Backward(v.parts) {
		if n.Format != "" && v.kinds&^impl.Null == impl.String {
			return n.Format
		}
	}
	return ""
}

func (s Site) to(step Step) Site {
	return Site{s.Parent, append(s.Path[:len(s.Path):len(s.Path)], step)}
}

func (s Site) isVariant() bool { return len(s.Path) > 0 && s.Path[len(s.Path)-1].Kind == ToVariant }

// docOf takes the text of the last node that has any, looking through bare references.
func docOf(nodes ...*graph.Node) Doc {
	var doc Doc
	for i := len(nodes) - 1; i >= 0; i-- {
		for n := nodes[i]; n != nil; n = n.Forwards() {
			if doc.Title == "" && doc.Description == "" {
				doc.Title, doc.Description = n.Title, n.Description
			}
			doc.Deprecated = doc.Deprecated || n.Deprecated
		}
	}
	return doc
}
