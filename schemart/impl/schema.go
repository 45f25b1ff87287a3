package impl

import "sync/atomic"

// Schema is a schema in the form that the engine evaluates. It is plain data that needs no
// preparation. A zero field constrains nothing.
type Schema struct {
	// At is where the schema was written, such as "order.json#/properties/id".
	At string
	// Link, if set, stands for the whole schema.
	Link Link

	Never bool
	Type  Kinds
	// StrictInteger refuses an integer that is written with a fraction or exponent (draft 4).
	StrictInteger bool
	Const         *Values
	Enum          *Values
	// Secret says that the value must not be shown. HasSecret says that some schema below this one is Secret.
	Secret, HasSecret bool

	Number *NumberRules
	String *StringRules
	Array  *ArrayRules
	Object *ObjectRules
	Logic  *Logic
}

// Link leads to a row of a [Table]. In older generated code it closes a cycle, which Go refuses among the
// initialisers of variables.
type Link interface{ Schema() *Schema }

// Values is a set of JSON values.
type Values struct {
	Strings []string // sorted
	Others  []string // sorted, each as Canonical returns it
	// Text lists the values for a message, in the schema's order: `"low", "medium", "high"`.
	Text string
}

// NumberRules holds JSON number literals, which are compared exactly.
type NumberRules struct {
	Minimum, ExclusiveMinimum string
	Maximum, ExclusiveMaximum string
	MultipleOf                string
}

// Bound is an optional count.
type Bound struct {
	N   int
	Set bool
}

// StringRules constrains strings. Lengths are in code points.
type StringRules struct {
	MinLength int
	MaxLength Bound
	Pattern   *Pattern
	Format    *Format
}

// Pattern is a translated ECMA-262 pattern.
type Pattern struct {
	Source  string
	Matcher Matcher
}

// Matcher searches strings for one pattern. It is safe for concurrent use.
type Matcher interface {
	// Test reports whether s, which is valid UTF-8, holds a match. If the search runs out of
	// steps, both results are false.
	Test(s string) (matched, decided bool)
}

// Match reports whether s is known to hold a match.
func (p *Pattern) Match(s string) bool {
	matched, _ := p.Matcher.Test(s)
	return matched
}

// Format is an asserted format.
type Format struct {
	// Hint completes the message "must be ...".
	Hint  string
	Check func(string) bool
}

// ArrayRules constrains arrays.
type ArrayRules struct {
	Prefix []*Schema
	Items  *Schema
	// ItemsKeyword is how Items was written, if not as "items".
	ItemsKeyword string
	MinItems     int
	MaxItems     Bound
	Unique       bool
	// UniqueBy lists the members in at least one of which any two objects among the items must differ.
	UniqueBy    []string
	Contains    *Schema
	MinContains Bound // 1 unless set
	MaxContains Bound
	// ContainsEvaluates makes the items that Contains matches count as evaluated (2020-12).
	ContainsEvaluates bool
	Unevaluated       *Schema
}

// ObjectRules constrains objects.
type ObjectRules struct {
	Required      []string
	Properties    []Property // sorted by name
	Patterns      []PatternProperty
	Additional    *Schema
	Names         *Schema
	MinProperties int
	MaxProperties Bound
	Dependencies  []Dependency
	Unevaluated   *Schema
	// Defaults is a JSON object of the properties that have one. It has no bearing on validity.
	Defaults string

	vocabulary atomic.Pointer[vocabulary] // made for the first unknown member
}

// Property is a member of properties.
type Property struct {
	Name   string
	Schema *Schema
}

// PatternProperty is a member of patternProperties.
type PatternProperty struct {
	Pattern *Pattern
	Schema  *Schema
}

// Dependency is what must hold of an object that has the member Name: Required or Schema.
type Dependency struct {
	Keyword  string
	Name     string
	Required []string
	Schema   *Schema
}

// Logic holds the schemas that apply to the same value. References are part of AllOf.
type Logic struct {
	AllOf, AnyOf, OneOf []*Schema
	Not                 *Schema
	If, Then, Else      *Schema
}
