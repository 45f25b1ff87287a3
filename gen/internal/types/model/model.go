package model

import (
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
)

// Model is the types of one run.
type Model struct {
	Units []*Unit // one per root of the graph, in its order
	Table *table.Table

	originals map[*graph.Node]*graph.Node
}

// Original returns the schema that n has its keywords from. That is n itself, unless the model has made n as
// a copy with a choice decided.
func (m *Model) Original(n *graph.Node) *graph.Node {
	if original := m.originals[n]; original != nil {
		return original
	}
	return n
}

// Unit is the types that one input declares. They may use types of other units.
type Unit struct {
	Input *graph.Root
	Root  *Decl   // nil where the input holds only definitions
	Decls []*Decl // the root, then the definitions, each followed by the inline types within it
}

// Role is why a type is declared.
type Role uint8

// The roles, from the one with the best claim to a name.
const (
	Root Role = iota
	Definition
	Inline
)

// Decl is a type that needs a name.
type Decl struct {
	Role    Role
	Unit    *Unit
	Edition *edition.Edition
	// Node is the schema that the type is written as, for its documentation and its name.
	Node *graph.Node
	// Schema is all that a value of the type must obey. It may be a node that the model made.
	Schema *graph.Node
	// Shape is a *Ref only where this is another name for a type. No Use leads to those.
	Shape Shape
	// Spelling says that writing 1.0 as 1 may change the verdict, as it can in draft 4.
	Spelling bool
	// Custom is the user's own Go type that places hold instead of this definition, if any.
	Custom *GoType
	// Site is where an inline type gets its name from.
	Site Site
	// IsCommon says that a union of plain scalars serves all such places of its output, and is named for its kinds.
	IsCommon bool
	// Key, if set, is the definition that only refers to this type's file, and whose name it takes.
	Key string
	// Bases lists the structs that this one extends by allOf, where the edition gives a way to them.
	Bases []*Decl

	output int // as in Home
	view   *view
	sites  []Site
	whole  *Decl // the union that this is a variant of
}

// Site is a place within a declared type.
type Site struct {
	Parent *Decl
	Path   []Step
}

// Step leads from a type to a part of it.
type Step struct {
	Kind StepKind
	Name string // of a member, or the label of a variant or a group of extra members
	// Variant is set for ToVariant.
	Variant *Variant
}

// StepKind tells steps apart.
type StepKind uint8

// The kinds of Step.
const (
	ToMember StepKind = iota
	ToItem
	ToValue
	ToKey
	ToVariant
)

// Use is a type in a place: a member, an item, a map's value or a variant.
type Use struct {
	Shape Shape
	// Nullable says that the place allows null too, which Shape and Schema leave out.
	Nullable bool
	// Schema is all that the value must obey.
	Schema *graph.Node
	// LikeItems has the schemas of a tuple's later items, if it is held as a list. They say the same as Schema.
	LikeItems []*graph.Node
	// Custom is the user's own Go type for this place, if any. It checks nothing of Schema.
	Custom *GoType
	// Kinds and Format are what such a type has to read. Format is as written, asserted or not.
	Kinds  graph.Kinds
	Format string
}

// AdaptsTime reports whether the user's type is time.Time, and stands for a date or a time of day.
func (u Use) AdaptsTime() bool {
	return u.Custom != nil && u.Custom.IsTime && (u.Format == "date" || u.Format == "time")
}

// GoType is a type of the user's.
type GoType struct {
	// Expr is the type as Go source, such as "time.Time" or "[]uuid.UUID".
	Expr string
	// Imports maps the package names in Expr to their paths.
	Imports map[string]string
	// Nillable says that the type has a nil that can stand for an absent member.
	Nillable bool
	// IsTime says that the type is time.Time or a pointer to it.
	IsTime bool
	// IsBase64 says that the type is no choice of the user's, but the bytes of the format byte.
	IsBase64 bool
}

// Decl returns the declared type that the use names, or nil.
func (u Use) Decl() *Decl {
	if ref, ok := u.Shape.(*Ref); ok {
		return ref.Decl
	}
	return nil
}

// Underlying returns the use's shape, seen through a name.
func (u Use) Underlying() Shape {
	if d := u.Decl(); d != nil {
		return d.Shape
	}
	return u.Shape
}

// Doc returns what the schema says of a type.
func (d *Decl) Doc() Doc {
	if _, alias := d.Shape.(*Ref); alias {
		return docOf(&graph.Node{Annotations: d.Node.Annotations})
	}
	return docOf(d.Node)
}
