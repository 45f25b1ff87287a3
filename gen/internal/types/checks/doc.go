// Package checks works out what generated code must check. It is the stage between the model and the
// emitters, and knows nothing of any language. The graph and the model go in, and tests come out, as
// data that the emitters only print. Nothing that goes in is changed.
//
// # Rules
//
// [Rules] turns each keyword of a schema into a [Test]. TypeScript checks values that have no types yet, so
// it prints all of these, as [Guards] sorts them.
//
//	{"type": "object",
//	 "properties": {"kind": {"enum": ["file", "url"]}, "path": {"type": "string"}},
//	 "if": {"properties": {"kind": {"const": "file"}}}, "then": {"required": ["path"]}}
//
// gives OfKind{object}, Member{kind, Valid{…}}, Member{path, Valid{…}} and If{Valid{…}, Valid{…}, Pass}.
//
// # The plan
//
// Go checks values that it has decoded, and their types vouch for much. A [Plan] binds each rule to the
// type of its place, and keeps what is left. Above, the struct holds only objects and each field checks
// its own schema, so three rules come to Pass. The fourth becomes a test on the fields:
//
//	Any{Within{field kind, needed, not "file"}, Within{field path, needed}}
//
// Binding gives Unknown for what a type does not show, such as the members of an any. [Check.Sure] takes
// each Unknown to count against the value. So it only ever says yes, and for a value that fails it the
// engine evaluates that one keyword, on that one value.
//
// # Other facts
//
// reach.go says how each schema is reached, and so which checks must be remembered and must watch the
// depth of nesting. kinds.go says which kinds of value a schema may accept.
package checks
