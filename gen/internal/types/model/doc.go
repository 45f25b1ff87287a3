// Package model turns the graph into language-neutral types. It makes every choice of shape that the
// emitters share. Names come later, in package naming.
//
// A graph goes in, and [Build] gives a [Model]. Only [Model.Keep] changes it afterwards; all later stages
// just read it.
//
// # An example
//
//	{"allOf": [{"$ref": "#/$defs/pet"}],
//	 "properties": {"name": {"maxLength": 9}, "id": {"type": ["string", "integer"]}},
//	 "$defs": {"pet": {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}}}}}
//
// Three steps give each place of a document its type:
//
//  1. Gather the schemas that apply there, as a view (view.go). At the root they are the root and pet. At
//     /name they are {"type": "string"} from pet, and {"maxLength": 9} from the root. Schemas are never
//     merged into a new one; a view only lists them.
//  2. Choose the form from the kinds of value that all of them allow (form.go). The root allows only
//     objects and lists members, so it is a struct. /name allows only strings. /id allows two kinds, so it
//     is a union.
//  3. Build the [Shape] of that form, which asks for the type of each place inside it (structure.go,
//     array.go, union.go, scalar.go).
//
// A type that needs a name is a [Decl], and a type in a place is a [Use]. The result here is:
//
//	Decl root        Struct{name: String (required), id: Ref to the union}
//	Decl inline      Union{String, Integer}, named for the site root.id
//	Decl definition  Struct{name: String (required)}
//
// Last, site.go picks the place that each inline type is named for, and units.go the input that declares it.
//
// # What a type promises
//
// A type can hold every document that its schema accepts, and may hold more: the String above holds ten
// characters too. Each Decl and Use therefore keeps its whole Schema, for package checks.
package model
