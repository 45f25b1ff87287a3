package naming

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// The methods of generated Go structs.
const (
	AppendJSON    = "AppendJSON"
	Clone         = "Clone"
	Equal         = "Equal"
	JSONSchema    = "JSONSchema"
	MarshalJSON   = "MarshalJSON"
	MarshalYAML   = "MarshalYAML"
	MaxBodyBytes  = "MaxBodyBytes"
	ToBuilder     = "ToBuilder"
	UnmarshalJSON = "UnmarshalJSON"
	UnmarshalYAML = "UnmarshalYAML"
	Validate      = "Validate"
)

// structMethods are the names that no Go field may have. The last is kept free, since a method
// added later would rename a user's field.
var structMethods = []string{
	AppendJSON, JSONSchema, MarshalJSON, MarshalYAML, MaxBodyBytes, ToBuilder, UnmarshalJSON, UnmarshalYAML, Validate,
	Clone, Equal, "IsZero",
}

// The methods of Go types that can hold a secret.
const (
	LogValue     = "LogValue"     // reserved by the editions that have it
	RedactedJSON = "RedactedJSON" // gives way to a field
)

// The fields and methods that only some shapes have, and only those reserve.
const (
	NonObject = "NonObject" // the field of a struct for a value of another kind
	Null      = "Null"      // the field of a struct that says that it is null
	Rest      = "Rest"      // the field of a tuple for its further items
	Kind      = "Kind"      // the field of a union of scalars that says which variant it holds
	Variant   = "Variant"   // the method of a union that says which variant it holds
)

// Format is the method by which a union prints. It is left out where a variant has that name.
const Format = "Format"

// The methods of Go types that have no fields from the schema to collide with.
const (
	IsValid   = "IsValid"   // of an enum
	Scan      = "Scan"      // of an enum
	Time      = "Time"      // of a date-time
	Build     = "Build"     // of a builder
	MustBuild = "MustBuild" // of a builder
)

// getterPrefix starts the name of a field's getter.
const getterPrefix = "Get"

// ownMembers returns the names that a shape needs for itself.
func ownMembers(shape model.Shape) []string {
	var names []string
	switch s := shape.(type) {
	case *model.Struct:
		if s.NonObject != 0 {
			names = append(names, NonObject)
		}
		if s.Null {
			names = append(names, Null)
		}
	case *model.Tuple:
		if s.Rest != nil {
			names = append(names, Rest)
		}
	case *model.Union:
		names = append(names, Variant)
		if s.OfScalars() {
			names = append(names, Kind)
		}
	}
	return names
}

// editionMethods returns the names that a type's edition needs. They are reserved whether or not the type holds a
// secret, so that a new secret renames no field.
func editionMethods(d *model.Decl) []string {
	if d.Edition.RedactsLogs {
		return []string{LogValue}
	}
	return nil
}

// IsReservedIn reports whether a Go struct needs a name for a method or a field of its own.
func IsReservedIn(s *model.Struct, name string) bool {
	return slices.Contains(structMethods, name) || slices.Contains(ownMembers(s), name)
}
