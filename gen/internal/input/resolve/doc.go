// Package resolve reads schemas of any draft, with all that they refer to, into one graph.
//
// Paths go in, and [Load] gives a [graph.Graph] and warnings. This package alone builds and changes a
// graph, with the help of package plain; later stages only read it. Package api says where the schemas of an
// API description are (described.go, components.go), and package plain what their keywords mean (lenient.go).
//
//	{"$schema": "http://json-schema.org/draft-04/schema#",
//	 "items": [{"$ref": "#/definitions/n"}],
//	 "definitions": {"n": {"minimum": 0, "exclusiveMinimum": true}}}
//
// becomes three nodes, in which no draft and no URI is left:
//
//	0  Array.Prefix: [2]
//	1  Number.ExclusiveMinimum: "0"  (the definition n)
//	2  Refs: [1]
//
// The passes, in order:
//
//  1. Index each document: find its places, which are the values that stand where a schema does, and
//     their identifiers (place.go).
//  2. Check each place that the inputs reach against its metaschema (check.go, lint.go), build its node
//     (rules.go), and follow its references (refs.go, locate.go).
//  3. Copy the nodes whose meaning depends on the dynamic scope (dynamic.go).
//  4. Cut the cycles that stay on one value (cycles.go, unroll.go). Package plain has a pass before that, and
//     one after.
//  5. Number the nodes (edges.go), and drop the defaults that break their own schemas (lint.go).
package resolve
