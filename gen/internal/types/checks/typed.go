package checks

import (
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// These tests are about a value as a type of the model holds it. Binding a test to a type puts them in
// place of Has, Member, Members, OtherMembers, Keys, Item and UniqueBy.

// Within tests a part of the value. If the part is not there, it passes unless Needed is set.
type Within struct {
	Test
	Step   Step
	Needed bool
}

// Step leads to a part of a typed value, which may not be there. It is one of the types below.
type Step interface{ isStep() }

type (
	// ToField leads to a field of a struct or a tuple.
	ToField struct{ Field *model.Field }
	// ToEntry leads to a member of a map, or of a struct's group of extra members.
	ToEntry struct {
		Group *model.Extra // nil for a map
		Name  string
	}
	// ToVariant leads to a variant of a union.
	ToVariant struct{ Variant *model.Variant }
	// ToNonNull leads from a nullable place to its value.
	ToNonNull struct{}
	// ToObject leads from a struct that may hold another kind of value to the object that it is.
	ToObject struct{}
)

func (ToField) isStep()   {}
func (ToEntry) isStep()   {}
func (ToVariant) isStep() {}
func (ToNonNull) isStep() {}
func (ToObject) isStep()  {}

// EachEntry tests the value of each member of a map or a group whose key passes Key.
type EachEntry struct {
	Test
	Key   Test
	Group *model.Extra // nil for a map
}

// UniqueByFields passes for a list of structs, no two of which are equal in all the fields. Those hold strings or numbers.
type UniqueByFields struct {
	test
	Fields []*model.Field
}

func there(step Step) Test { return Within{Pass, step, true} }

// ifThere is the test for a part that may be absent.
func ifThere(step Step, t Test) Test {
	if t == Pass {
		return Pass
	}
	return Within{t, step, false}
}

// thereAnd is the test for a part that must be there.
func thereAnd(step Step, t Test) Test {
	if t == Fail {
		return Fail
	}
	return Within{t, step, true}
}

// either tests a part if it is there, and otherwise the value as a whole.
func either(step Step, part, otherwise Test) Test {
	if otherwise == Pass {
		return ifThere(step, part)
	}
	return anyOf(thereAnd(step, part), allOf(not(there(step)), otherwise))
}
