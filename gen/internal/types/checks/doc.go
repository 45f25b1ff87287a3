// Package checks works out what generated code must check. It is the stage between the model and the
// emitters, and knows nothing of any language.
//
// Schemas of the graph go in, and facts about them come out. The graph is never changed, and emitters
// only read the facts.
//
// # An example
//
//	{"type": "object",
//	 "properties": {"next": {"$ref": "#"}, "size": {"enum": [1, "auto"]}},
//	 "unevaluatedProperties": false}
//
// Three questions are answered here:
//
//   - How is each schema reached (reach.go)? The root leads back to itself, so its check is remembered
//     for each value, and must watch the depth of nesting.
//   - Which kinds of value may it accept (kinds.go)? /size takes only numbers and strings, so its check
//     never looks inside a value.
//   - Which members does unevaluatedProperties apply to (unevaluated.go)? Always all but next and size,
//     so the check needs no record of what was evaluated.
package checks
