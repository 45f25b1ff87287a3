// Package formats lists the string formats that can be asserted, and where each runtime has them.
//
// A name and a draft go in, and a [Format] comes out: Lookup("date", 2020) has the check format.Date in Go
// and isDate in TypeScript. All runs share the values, so nobody may change them.
package formats

// Format is one checkable format. There is one value per format, so pointers can be compared.
type Format struct {
	// Name is the format's name in schemas.
	Name string
	// Hint completes the message "must be ...", such as `an email address, like "ada@example.com"`.
	Hint string
	// Example is the string of the format that Hint shows.
	Example string
	// OnlyInAPIs says that API descriptions define the format, and JSON Schema does not.
	OnlyInAPIs bool
	// Check is the Go runtime's function.
	Check func(string) bool
	// GoPackage is the function's package below the runtime's folder, such as "impl/format".
	GoPackage, GoFunc string
	// TSModule is the function's file in the TypeScript runtime, without its extension.
	TSModule, TSFunc string
}
