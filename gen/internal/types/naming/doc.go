// Package naming chooses the identifiers of a model in one language.
//
// The units of a model go in, with what the user has said about names, and [Assign] gives [Names]. Nothing
// changes those afterwards: emitters only look them up.
//
// # An example
//
//	{"title": "Order", "type": "object", "properties": {
//	  "user_id": {"type": "string"},
//	  "lines": {"type": "array", "items": {"properties": {"state": {"enum": ["open", "done"]}}}}}}
//
// In Go this gives the types Order, Line and LineState, the fields UserID and Lines, the constants
// LineStateOpen and LineStateDone, and helpers such as ParseOrder and AddLine.
//
// # How a name is chosen
//
//  1. Each thing makes a claim: the name that it wants, a rank, and names to fall back on. Types do so in
//     types.go, enum values in constants.go, fields in members.go, and functions in helpers.go.
//  2. A scope grants the claims by rank (scope.go). If a definition is also called line, it gets Line, and
//     the inline type above falls back on LineType.
//
// So a name depends on its own place in the schema and on what it collides with, never on the order in
// which things were met.
//
// Two values hold the rules that vary. A [Policy] says how the schema's words become a name, and the table
// in language.go says what each language declares and reserves.
package naming
