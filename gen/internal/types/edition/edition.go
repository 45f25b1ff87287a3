// Package edition says how the editions of generated code differ.
//
// Released names and types may not change, so better ones are a new edition. An [Edition] is plain data that the
// model, naming and the emitters read, and nobody changes. Each field is one difference, and nothing asks for an
// edition's number. Verdicts and round trips are the same in all of them.
package edition

// Edition is a set of choices for generated code. The zero value is the first edition.
type Edition struct {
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
		OmitsIndexSignatures:  true,
		GuardsSkipUndescribed: true,
		TypeAliases:           true,
		ShortSetters:          true,
		RedactsLogs:           true,
	},
}
