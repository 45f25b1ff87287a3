// Package plain says in plain JSON Schema what the keywords of API descriptions mean. It reads them as their
// authors mean them, whatever version a document declares.
//
// What concerns one schema alone is rewritten before package resolve reads it, by [Rewrite]:
//
//	{"minimum": 0, "exclusiveMinimum": true}  becomes  {"exclusiveMinimum": 0}
//
// What depends on other schemas is changed in the graph, once references are edges. [SplitParents] comes first,
// and [Translate] after the cycles are cut:
//
//	{"$ref": "pet", "nullable": true}  becomes  {"anyOf": [{"$ref": "pet"}, {"type": "null"}]}
//
// Whatever is made up here has the position of what it stands for, so errors point into the user's file.
package plain
