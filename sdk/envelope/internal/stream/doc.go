// Package stream reads a document as it arrives. Bytes go in; an early verdict and a partial value come out.
//
// The scanner grows a tree of nodes, of which only those on the path to the last one are incomplete. Each other stage
// is a task that follows a tree: it remembers how far it has come, and goes on from there when it is run again. So a
// run costs the depth of the tree and what is new in it.
//
//	scanner.go   bytes to the tree of the reply
//	restore.go   that tree to the tree of the document, for a type such as OrderForOpenAI
//	judge.go     the document's tree to a violation, once no continuation can be valid
//	fill.go      the document's tree to a Go value
//
// After `{"name": "Ad`, the tree is an incomplete object whose one child is an incomplete string with the text "Ad".
//
// The judge only ever says no. The parser of the type has the last word on all else.
package stream
