// Package edition says how the editions of generated code differ.
//
// Released names and types may not change, so better ones are a new edition. An [Edition] is plain data that the
// model, naming and the emitters read, and nobody changes. Each field is one difference, and nothing asks for an
// edition's number. Verdicts and round trips are the same in all of them.
package edition

// Edition is a set of choices for generated code. The zero value is the first edition.
type Edition struct {
	// ReadsAPIs reads an API description by its own rules, and not as a holder of plain schemas.
	ReadsAPIs bool
	// SharesTypes gives one type to equal inline schemas, and to unions of the same plain scalars.
	SharesTypes bool
	// UnwrapsDefinitions makes T of a definition that is T or null, and an alias of one that only wraps another.
	UnwrapsDefinitions bool
	// SplitsObjects makes a union of if/then on a tag, and of a oneOf with inline branches beside shared members.
	SplitsObjects bool
	// PlainUnions holds a union of scalars by value, and sets a variant from the builder that has the union.
	PlainUnions bool
	// FitsTypes follows the schema more closely than it must: a Go integer by its format, bytes for base64, a
	// list for a tuple of like items, constants for known values, any without a Nullable, and a way to each base.
	FitsTypes bool
	// ShowsPresence gives a Go struct a method that tells an object's null from its absence, which its getter does not.
	ShowsPresence bool
	// TidyNames names types after titles and constants after x-enum-varnames, leaves out words that say nothing,
	// and knows more initialisms.
	TidyNames bool
	// ShortComments has a Go type's comment say which definition it is only if that has no description.
	ShortComments bool

	// OmitsIndexSignatures gives a TypeScript object type just its listed members, if the schema is silent on others.
	// The user may ask for the signatures all the same.
	OmitsIndexSignatures bool
	// GuardsSkipUndescribed keeps TypeScript's guards out of the parts of a value that the schema says nothing of.
	GuardsSkipUndescribed bool
	// TypeAliases declares TypeScript's object types with "type", not with "interface", and so that each is
	// assignable to JsonValue.
	TypeAliases bool
	// ShortSetters gives a TypeScript setter only the first sentence of its member's description, and has it take
	// a builder only where an object may stand.
	ShortSetters bool
	// OmitsModulePaths copies just the joined files of the TypeScript runtime, and no file for each module in them.
	OmitsModulePaths bool
	// RedactsLogs has slog leave out a value's secrets without being asked.
	RedactsLogs bool
}

// Latest is the number of the newest edition.
const Latest = 2

// Numbered returns the edition with a number from 1 to [Latest].
func Numbered(n int) *Edition { return editions[n-1] }

var editions = [Latest]*Edition{
	{},
	{
		ReadsAPIs:             true,
		SharesTypes:           true,
		UnwrapsDefinitions:    true,
		SplitsObjects:         true,
		PlainUnions:           true,
		FitsTypes:             true,
		ShowsPresence:         true,
		TidyNames:             true,
		ShortComments:         true,
		OmitsIndexSignatures:  true,
		GuardsSkipUndescribed: true,
		TypeAliases:           true,
		ShortSetters:          true,
		OmitsModulePaths:      true,
		RedactsLogs:           true,
	},
}
