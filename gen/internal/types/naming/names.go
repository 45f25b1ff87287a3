package naming

import "github.com/schemagen-go/schemagen/gen/internal/types/model"

// Names holds identifiers that are valid in their language and distinct within their scope.
type Names struct {
	Types    map[*model.Decl]*Type
	Fields   map[*model.Field]*Member
	Extras   map[*model.Extra]*Member
	Variants map[*model.Variant]*Member
	// Constants has the name of each enum value: in Go a constant of the package, such as
	// StatusDone, and in TypeScript a key of the enum's object, such as Done.
	Constants map[*model.EnumValue]string
	// AliasConstants has, for an inline alias in Go, its own name for each of its target's constants.
	AliasConstants map[*model.Decl][]string
}

// Type is the name of a declared type and of its helpers. The name is empty for a helper that it lacks.
// Where the languages differ, the examples give Go first.
type Type struct {
	Name    string
	Parse   string // ParseT; parseT
	New     string // NewT; newT
	Builder string // TBuilder

	// Exports holds those of a root, by the title of the API.
	Exports map[string]*Export

	// Go only.
	Values      string   // TValues
	VariantType string   // TVariant
	From        []string // TFromBool, for each variant of a union of scalars
	As          []string // AsBase, for each of the bases

	// TypeScript only.
	Is       string // isT
	Validate string // validateT
	Redact   string // redactT, which only a type that can hold a secret has
	Schema   string // TSchema
}

// Export is the names of a root as it is exported for one API.
type Export struct {
	Name  string // TForOpenAI
	Parse string // ParseTForOpenAI; Go only
}

// Member is the names that come from a field, a group of extra members or a variant.
type Member struct {
	Field   string // Risks; Go only
	Get     string // GetRisks; Go only
	Has     string // HasRisks; Go only, for an optional object that may be null
	With    string // WithRisks; withRisks
	Add     string // AddRisk; addRisk, for a list
	Put     string // PutAgent; putAgent, for a map
	SetNull string // SetRisksNull; Go only
	// Shortcuts has the names of With, and of Add or Put, for the variants that have their own. Go only.
	Shortcuts map[Shortcut]*string
	// Param is a name for a setter's parameter.
	Param string
	// Constant is the constant of a variant in Go, or of a member that has only one value.
	Constant string
}

// Shortcut is a setter that takes one variant of a union. Verb is "With", "Add" or "Put".
type Shortcut struct {
	Verb    string
	Variant *model.Variant
}
