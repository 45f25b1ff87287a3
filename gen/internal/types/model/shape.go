package model

import (
	"cmp"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

// Shape is one of the types below, by pointer. Struct, Tuple, Union and Enum are always the shape
// of a Decl, and reached through a Ref.
type Shape interface {
	// Uses returns the places directly inside the shape.
	Uses() []*Use
}

type leaf struct{}

func (leaf) Uses() []*Use { return nil }

// Ref names a declared type.
type Ref struct {
	leaf
	Decl *Decl
	// Twin is the place's own alias of the type, if it has one.
	Twin *Decl
}

// Spelled returns the type whose name the place is written with.
func (r *Ref) Spelled() *Decl { return cmp.Or(r.Twin, r.Decl) }

// Any is a value of which the schema gives no shape.
type Any struct {
	leaf
	// MarksNull says that the place may be absent or null, and that Go holds null as a value other than nil.
	MarksNull bool
}

// Never is a place that no value fits.
type Never struct{ leaf }

// Null is null alone.
type Null struct{ leaf }

// Other is the variant for all the kinds of value that a schema without a type does not mention.
type Other struct {
	leaf
	Kinds graph.Kinds
}

// Bool is a boolean.
type Bool struct{ leaf }

// String is a string.
type String struct {
	leaf
	DateTime bool
	// Known lists values that the schema names while it allows any other. Only a Decl has any.
	Known []*EnumValue
}

// Integer is a whole number.
type Integer struct {
	leaf
	Strict bool // written without fraction or exponent
	Width  Width
}

// Width is a Go integer type.
type Width uint8

// The widths.
const (
	Int64 Width = iota
	Int32
	Uint32
	Uint64
)

// String returns the name of the Go type.
func (w Width) String() string {
	return [...]string{Int64: "int64", Int32: "int32", Uint32: "uint32", Uint64: "uint64"}[w]
}

// Float is a float64.
type Float struct{ leaf }

// Decimal is a number that is kept as it is written.
type Decimal struct{ leaf }

// Constant is the one value of a const keyword. Of is *Bool, *String, *Integer or *Float.
type Constant struct {
	leaf
	Of    Shape
	Value *source.Value
}

// Enum is a set of named values. Of is *String, *Integer or *Float.
type Enum struct {
	leaf
	Of     Shape
	Values []*EnumValue
}

// Base returns the plain scalar that a Constant or an Enum is made of, and any other shape as it is.
func Base(s Shape) Shape {
	switch s := s.(type) {
	case *Constant:
		return s.Of
	case *Enum:
		return s.Of
	default:
		return s
	}
}

// Values returns the values that get constants: those of an Enum, or the known ones of a String.
func Values(s Shape) []*EnumValue {
	switch s := s.(type) {
	case *Enum:
		return s.Values
	case *String:
		return s.Known
	default:
		return nil
	}
}

// EnumValue is a member of an Enum.
type EnumValue struct {
	Value *source.Value
	// Name is what x-enum-varnames calls the value.
	Name string
	// Doc is set where the value has a schema to itself, as in a oneOf of consts.
	Doc Doc
}

// Doc is what the schema tells a reader. It is the user's text, and not yet safe in a comment.
type Doc struct {
	Title, Description string
	Deprecated         bool
}

// List is an array whose items have one type.
type List struct {
	Item Use
	// Tuple is set where the schema is a tuple of like items, for a language whose types can count them.
	Tuple *Positions
}

// Positions is what a tuple says of its length.
type Positions struct {
	// Listed is how many items have a schema of their own, and Required how many of those must be there.
	Listed, Required int
	// Open says that more items may follow.
	Open bool
}

// Uses implements Shape.
func (s *List) Uses() []*Use { return []*Use{&s.Item} }

// Map is an object whose members have one type. Its key is a *String or names an Enum.
type Map struct{ Key, Value Use }

// Uses implements Shape.
func (s *Map) Uses() []*Use { return []*Use{&s.Key, &s.Value} }

// Struct is an object with known members.
type Struct struct {
	Fields []*Field // in the schema's order
	// Extras hold the other members: each goes to the first that takes its name. Without any, the
	// object is closed.
	Extras []*Extra
	// Forbidden lists the names that the schema mentions only to refuse them.
	Forbidden []string
	// NonObject is the other kinds of value that a schema without a type allows.
	NonObject graph.Kinds
	// Null says that a root or a definition allows null too. It is never set beside NonObject.
	Null bool
}

// Uses implements Shape.
func (s *Struct) Uses() []*Use {
	uses := fieldUses(s.Fields)
	for _, extra := range s.Extras {
		uses = append(uses, &extra.Value)
	}
	return uses
}

// Field is a member of a Struct, or an item of a Tuple.
type Field struct {
	Name     string // of the member; for an item, its title or else "item N"
	Use      Use
	Required bool
	// Conditional says that only some branch of the schema declares the member. Where that branch
	// does not apply it may hold anything, and a value that does not fit Use goes to Extras.
	Conditional bool
	// Preset is the only value that a required member can have, if that is a scalar other than null.
	Preset *source.Value
	// Fixed is that value if it is an array or an object.
	Fixed   *source.Value
	Default *source.Value
	Doc     Doc
	// Nodes holds the schemas that declare the member.
	Nodes []*graph.Node
}

func fieldUses(fields []*Field) []*Use {
	uses := make([]*Use, len(fields))
	for i, f := range fields {
		uses[i] = &f.Use
	}
	return uses
}

// Extra is a group of members that a Struct does not list.
type Extra struct {
	// Patterns says which names the group takes: those that match any, or without one, all.
	Patterns []*pattern.Pattern
	Value    Use
	// Label tells the group from the others. It is empty for an only group, and for one that takes
	// every name.
	Label string
	// IsMain says that the object lists no members, and that this is its only group, or its only one with a pattern.
	IsMain bool
}

// Tuple is an array whose first items each have a type of their own.
type Tuple struct {
	Items []*Field
	Rest  *Use // nil where no more items are allowed
}

// Uses implements Shape.
func (s *Tuple) Uses() []*Use {
	if s.Rest == nil {
		return fieldUses(s.Items)
	}
	return append(fieldUses(s.Items), s.Rest)
}

// Union is a value that is one of several variants.
type Union struct {
	Variants []*Variant
	Cases    []*Case
	// IsPlain says that the builder which holds the union sets its variants.
	IsPlain bool
}

// IsByKind reports whether the union is plain, and has one variant for each kind of value. It then needs no builder.
func (s *Union) IsByKind() bool { return s.IsPlain && len(s.Variants) == len(s.Cases) }

// OfScalars reports whether Go holds the variants by value, and so can compare two unions.
func (s *Union) OfScalars() bool { return s.Variants[0].ByValue }

// Uses implements Shape.
func (s *Union) Uses() []*Use {
	uses := make([]*Use, len(s.Variants))
	for i, v := range s.Variants {
		uses[i] = &v.Use
	}
	return uses
}

// Variant is one alternative of a Union. Its Use is never Nullable: null is a variant of its own.
type Variant struct {
	Use Use
	// Label is the words to name the variant by. It is empty where its type's name serves.
	Label string
	Doc   Doc
	// Tags holds the values of its Case's Tag that select this variant.
	Tags []*source.Value
	// Kinds is that of its Case.
	Kinds graph.Kinds
	// ByValue says that this and all the other variants are scalars, which Go holds without pointers.
	ByValue bool
	// Members lists the members that the variant declares, sorted.
	Members []string

	discriminants []discriminant
}

// Case is how the variants for one kind of value are told apart: there is only one, or Tagged is
// set, or else it takes validation.
type Case struct {
	Kinds    graph.Kinds
	Variants []*Variant
	Tagged   bool
	Tag      string // the member whose value selects the variant
	// Exclusive says that at most one variant accepts a valid value. Otherwise the best one is taken.
	Exclusive bool
	// Settles is the anyOf or oneOf that holds as soon as a variant accepts the value, if there is one.
	Settles *Choice
}
