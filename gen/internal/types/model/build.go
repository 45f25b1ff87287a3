package model

import (
	"cmp"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Options steers Build.
type Options struct {
	// Homes has the home of each root and definition. One that it lacks is of the first edition.
	Homes map[*graph.Node]Home
	// AssertsFormats says that a string must have its format.
	AssertsFormats bool
	// Steered reports whether the user has said anything of a schema's type or field. It may be nil.
	Steered func(*graph.Node) bool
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

// Home is where the types of a schema go.
type Home struct {
	Edition *edition.Edition
	// Output tells the outputs of a run apart. It is zero for a schema that several of them use and none lists.
	Output int
}

type builder struct {
	Options
	// edition is that of the type which is being built.
	edition *edition.Edition
	table   *table.Table
	facts
	derived

	tops     map[*graph.Node]bool // the roots and definitions
	roots    map[*graph.Node]bool
	topDecls map[*graph.Node]*Decl // their types
	inline   map[string]*Decl      // by the key of their view
	open     map[string]bool       // the lists and maps that are being built
	views    map[string]*view
	forms    map[*view]form
	// unlisted remembers the results of unlistedKinds.
	unlisted map[*graph.Node]graph.Kinds

	signatures signatures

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
		tops: tops(g), topDecls: map[*graph.Node]*Decl{}, inline: map[string]*Decl{},
		open: map[string]bool{}, views: map[string]*view{}, forms: map[*view]form{},
		unlisted: map[*graph.Node]graph.Kinds{}, edition: edition.Numbered(1),
		roots: map[*graph.Node]bool{}, signatures: newSignatures(),
	}
	for _, input := range g.Roots {
		b.roots[input.Node] = true
	}
	m := &Model{Table: b.table, Units: b.declareInputs(g.Roots), originals: b.originals}

	// Combining schemas can make more types than there are nodes, in theory exponentially many.
	limit := 20*len(g.Nodes) + 1000
	// Defining a type may declare more, which join the queue.
	for len(b.pending) > 0 {
		next := b.pending[0]
		b.pending = b.pending[1:]
		if len(b.all) > limit {
			return nil, source.Errorf(next.decl.Node.Pos,
				"combining this schema with others gives more than %d types; use fewer allOf across recursive schemas", limit)
		}
		b.edition = next.decl.Edition
		b.define(next.decl, next.view)
	}
	markSpelling(b.all)
	chooseSites(b.all)
	b.mergeTwins()
	b.findBases()
	b.dropFileAliases()
	assignUnits(m, b.all)
	return m, nil
}

// declareInputs gives each input a unit, and declares its root and its definitions there.
func (b *builder) declareInputs(inputs []*graph.Root) []*Unit {
	units := make([]*Unit, len(inputs))
	for i, input := range inputs {
		units[i] = &Unit{Input: input}
		if b.rootNeedsType(input) {
			root := b.declare(input.Node)
			root.Role = Root
			root.Unit = cmp.Or(root.Unit, units[i])
			units[i].Root = root
		}
	}
	// One input's root may be another's definition, so the roots are claimed first.
	for _, unit := range units {
		for _, n := range unit.Input.Definitions {
			definition := b.declare(n)
			definition.Unit = cmp.Or(definition.Unit, unit)
		}
	}
	return units
}

// rootNeedsType is false for a file that is only a wrapper around its definitions, unless the user named it.
func (b *builder) rootNeedsType(input *graph.Root) bool {
	if input.Node == nil {
		return false
	}
	onlyWraps := input.Node.IsTrue() && len(input.Definitions) > 0
	return !onlyWraps || b.Named[input.Node]
}

// tops finds the schemas that have a name of their own: the inputs, the definitions, and the top of each
// file that a reference leads to.
func tops(g *graph.Graph) map[*graph.Node]bool {
	found := map[*graph.Node]bool{}
	for _, n := range g.Nodes {
		isWholeFile := n.Document != nil && n.Pointer == "" && !n.Derived
		if n.IsDefinition || isWholeFile {
			found[n] = true
		}
	}
	for _, input := range g.Roots {
		if input.Node != nil {
			found[input.Node] = true
		}
	}
	return found
}

// isTop reports whether a schema is a root or a definition. Options.Named is another matter: it holds the
// schemas that the user has named, wherever they stand.
func (b *builder) isTop(n *graph.Node) bool { return b.tops[n] }

func (b *builder) editionOf(n *graph.Node) *edition.Edition {
	return cmp.Or(b.Homes[n].Edition, edition.Numbered(1))
}

// asFor builds as the edition of a root or definition does, until the result is called.
func (b *builder) asFor(n *graph.Node) (restore func()) {
	outer := b.edition
	b.edition = b.editionOf(n)
	return func() { b.edition = outer }
}

// declare returns the type of a root or definition.
func (b *builder) declare(n *graph.Node) *Decl {
	if d := b.topDecls[n]; d != nil {
		return d
	}
	v := b.ownView(n)
	d := &Decl{Role: Definition, Edition: b.editionOf(n), Node: n, Schema: n, output: b.Homes[n].Output}
	if v.mask != impl.AnyKind {
		d.Schema = b.schemaOf(v)
	}
	b.topDecls[n] = d
	b.all = append(b.all, d)
	b.pending = append(b.pending, pendingDecl{d, v})
	return d
}

// declareInline returns the type of a view that needs a name and has none.
func (b *builder) declareInline(v *view, at Site) *Decl {
	d := b.inline[v.key]
	if d == nil {
		d = &Decl{Role: Inline, Edition: at.Parent.Edition, Node: v.primary(), Schema: b.schemaOf(v), output: at.Parent.output}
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
	// A definition that only refers to another becomes an alias. A root does not, since it has methods that a
	// definition lacks, and neither does a definition that sets its own limit on size.
	target := b.standsFor(d.Node)
	target = cmp.Or(b.wrapped(target), target)
	refersToAnother := target != d.Node && b.isTop(target)
	sameLimit := d.Node.MaxBodyBytes == target.MaxBodyBytes
	if d.Role == Definition && refersToAnother && sameLimit {
		d.Shape = &Ref{Decl: b.declare(target)}
		return
	}
	d.Shape = b.shape(v, Site{Parent: d})
	d.view = v
}
