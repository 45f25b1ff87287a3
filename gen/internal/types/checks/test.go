package checks

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

// Test is a statement about one value. It is one of the types in this file, or in typed.go.
type Test interface{ isTest() }

type test struct{}

func (test) isTest() {}

// Verdict is a test whose result does not depend on the value.
type Verdict uint8

// The verdicts. Unknown stands for a test that generated code cannot make, and leaves to the engine.
const (
	Fail Verdict = iota
	Pass
	Unknown
)

func (Verdict) isTest() {}

// The tests that combine others.
type (
	// All passes if each of its tests does.
	All []Test
	// Any passes if at least one does.
	Any []Test
	// One passes if exactly one does.
	One []Test
	// Not passes if its test fails.
	Not struct{ Test }
	// If has the result of Then if Test passes, and otherwise that of Else.
	If struct {
		Test
		Then, Else Test
	}
	// Valid passes if the value is valid under a schema. It stays folded, since schemas may be recursive.
	Valid struct {
		test
		Node *graph.Node
	}
)

func (All) isTest() {}
func (Any) isTest() {}
func (One) isTest() {}

// The tests on a value of any kind.
type (
	// OfKind passes for a value of one of the kinds.
	OfKind struct {
		test
		Kinds graph.Kinds
	}
	// Among passes for a value that equals one of Values.
	Among struct {
		test
		Values []*source.Value
		// Enum is the schema whose enum has the same strings, if there is one.
		Enum *graph.Node
	}
)

// The tests on one kind of value. Like the keywords, they pass for a value of any other kind.
type (
	// Size bounds the characters of a string, the items of an array or the members of an object.
	Size struct {
		test
		Of       graph.Kinds
		Operator Operator // AtLeast or AtMost
		N        int
	}
	// Matches searches a string for a pattern.
	Matches struct {
		test
		Pattern *pattern.Pattern
	}
	// HasFormat holds a string to a format.
	HasFormat struct {
		test
		Format *formats.Format
	}
	// Compare compares a number with a JSON literal.
	Compare struct {
		test
		Operator Operator
		Literal  string
	}
	// MultipleOf passes for a multiple of a JSON literal.
	MultipleOf struct {
		test
		Literal string
	}
	// OnlyDigits passes for a number that is written without fraction or exponent.
	OnlyDigits struct{ test }

	// Has passes for an object that has a member.
	Has struct {
		test
		Name string
	}
	// Member tests the value of an object's member, if it has that.
	Member struct {
		Test
		Name string
	}
	// Members tests the value of each member whose name matches Pattern.
	Members struct {
		Test
		Pattern *pattern.Pattern
	}
	// OtherMembers tests the value of each member that is not in Names and matches none of Patterns.
	OtherMembers struct {
		Test
		Names    []string
		Patterns []*pattern.Pattern
	}
	// Keys tests the name of each member.
	Keys struct{ Test }

	// Item tests the item at a position, if the array is that long.
	Item struct {
		Test
		Position int
	}
	// Items tests each item from a position on.
	Items struct {
		Test
		From int
	}
	// CountItems bounds how many items pass its test.
	CountItems struct {
		Test
		Operator Operator // AtLeast or AtMost
		N        int
	}
	// Unique passes for an array without two equal items.
	Unique struct{ test }
	// UniqueBy passes for an array without two objects that are equal in all the named members. One that both
	// lack counts as equal.
	UniqueBy struct {
		test
		Names []string
	}
)

// Operator is a comparison, spelled as in Go and TypeScript.
type Operator string

// The operators.
const (
	AtLeast  Operator = ">="
	MoreThan Operator = ">"
	AtMost   Operator = "<="
	LessThan Operator = "<"
)
