// Package repair mends one sloppy document. A text and a schema go in; JSON and a list of fixes come out. The
// TypeScript runtime has the same rules, in files of the same names.
//
//	quotes.go, sloppy.go   the text to a tree of drafts, with its syntax mended
//	align.go               that tree to one whose names the plan of a type such as OrderForOpenAI knows
//	demands.go             what a schema asks of one value
//	readings.go            what else a value might mean
//	mender.go              a tree to one whose refused values each have their one valid reading
//
// It gives no verdict. The parser of the type has the last word on what comes out.
package repair
