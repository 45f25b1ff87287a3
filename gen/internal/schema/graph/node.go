package graph

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Kinds is a set of JSON kinds. It is the runtime's, so that tables need no translation.
type Kinds = impl.Kinds

// Node is one schema. The zero value of each keyword means that it is absent, so the zero Node is
// the schema true.
//
// Edges that stay on the same value (Refs, AllOf, AnyOf, OneOf, Not, If, Then, Else and
// Dependencies) never form a cycle.
type Node struct {
	ID int
	Origin
	Annotations

	Never bool  // the schema false
	Types Kinds // zero where there is no type keyword
	// StrictInteger is draft 4's reading of "integer": no fraction or exponent is written. It is
	// set only where Types has Integer without Fraction.
	StrictInteger bool
	Const         *source.Value
	Enum          []*source.Value // an empty enum is not nil

	Number NumberRules
	String StringRules
	Array  ArrayRules
	Object ObjectRules

	// Refs holds the targets of $ref, $dynamicRef and $recursiveRef.
	Refs                []*Node
	AllOf, AnyOf, OneOf []*Node
	Not                 *Node
	If, Then, Else      *Node // Then and Else are nil without If

	// Discriminator is the member by which an API description picks among the branches. They say so themselves, so
	// this has no bearing on validity.
	Discriminator string

	// MaxBodyBytes is x-maxRequestBodyBytes. It limits a whole document, so it applies where this
	// node is the entry point, and not where another schema refers to it. A root or definition that
	// only forwards has the limit of its target, unless it sets its own.
	MaxBodyBytes int
}

// Origin says where a node was written. The copies of a node that dynamic scopes or cycles call
// for share their Origin.
type Origin struct {
	Document *Document
	Pointer  string // a JSON pointer from the top of Document
	Pos      source.Pos
	// Source is the schema as written, for extensions such as goJSONSchema.
	Source *source.Value
	// IsDefinition says that the node is a member of $defs, of definitions, or of a fragment that
	// holds definitions. Definition is its key there.
	IsDefinition bool
	Definition   string
	// Derived says that the user did not write this schema as such, or did not name it: it stands for a
	// part of an API description, such as the parameters of an operation.
	Derived bool
	// IsMinor says that a derived definition is only the name that an error response gives to another schema.
	IsMinor bool
	// Qualifier tells the schema from its namesakes in other files of an API description, as "images" does for
	// images/models/action.yml. It is empty for most.
	Qualifier string
}

// Location is the node's place as violations report it, such as "order.json#/properties/id".
func (o Origin) Location() string {
	if o.Document == nil {
		return ""
	}
	return o.Document.Name + "#" + o.Pointer
}

// Annotations are the keywords that have no bearing on validity. Before 2019-09 they are kept
// beside $ref, though the other siblings are dropped.
type Annotations struct {
	Title, Description string
	Default            *source.Value // nil too where it breaks its own schema
	// PartialDefault is a default that is valid only once the defaults of its own members are filled in.
	PartialDefault *source.Value
	Examples       []*source.Value
	Deprecated     bool
	ReadOnly       bool
	WriteOnly      bool
	// Format is the format's name as written, asserted or not.
	Format string
}

// NumberRules holds JSON number literals.
type NumberRules struct {
	Minimum, ExclusiveMinimum string
	Maximum, ExclusiveMaximum string
	MultipleOf                string
}

// StringRules constrains strings. Here and below, counts above math.MaxInt32 are cut to it, which
// no document can tell apart.
type StringRules struct {
	MinLength int
	MaxLength *int
	Pattern   *pattern.Pattern // one value per distinct source text in a Graph
	Format    *formats.Format  // nil unless the format is known and asserted
}

// ListMapKeys is the keyword by which a CRD gives ArrayRules.UniqueBy.
const ListMapKeys = "x-kubernetes-list-map-keys"

// ArrayRules constrains arrays.
type ArrayRules struct {
	Prefix []*Node // prefixItems, or items as an array
	Items  *Node   // applies after Prefix
	// ItemsKeyword is "additionalItems" where Items was written so, and otherwise empty.
	ItemsKeyword string
	MinItems     int
	MaxItems     *int
	Unique       bool
	// UniqueBy lists the members in at least one of which any two objects among the items must differ.
	UniqueBy    []string
	Contains    *Node
	MinContains *int // nil means 1
	MaxContains *int
	// ContainsEvaluates says that the items that Contains matches count as evaluated, as they do
	// from 2020-12.
	ContainsEvaluates bool
	Unevaluated       *Node
}

// ObjectRules constrains objects.
type ObjectRules struct {
	Properties    []Property // in the order written
	Patterns      []PatternProperty
	Additional    *Node
	Names         *Node // propertyNames
	Required      []string
	MinProperties int
	MaxProperties *int
	Dependencies  []Dependency
	Unevaluated   *Node
}

// Property is a member of properties.
type Property struct {
	Name   string
	Schema *Node
}

// PatternProperty is a member of patternProperties.
type PatternProperty struct {
	Pattern *pattern.Pattern
	Schema  *Node
}

// Dependency is what must hold of an object that has the member Name: Required or Schema.
type Dependency struct {
	Keyword  string // dependencies, dependentRequired or dependentSchemas, as written
	Name     string
	Required []string
	Schema   *Node
}
