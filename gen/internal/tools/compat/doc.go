// Package compat says whom a change to a schema breaks.
//
// Two versions of a root go in, and [Compare] gives a list of [Change]. [CompareAPI] does the same for the
// names in generated code, and [Unjudged] lists what differs and has no verdict. Graphs,
// models and names are only read, and the list is the caller's.
//
// # An example
//
//	old: {"properties": {"n": {"type": "integer", "minimum": 0}}}
//	new: {"properties": {"n": {"type": "integer", "minimum": 5}}}
//
// Four steps lead to the change "minimum-raised", with the witness {"n": 0}:
//
//  1. Each keyword becomes a clause, which is one way to be invalid (clause.go). Its fault is a term, which is
//     a statement about one value (term.go). The new minimum's fault is "a number, and not 5 or more".
//  2. A walk goes through the clauses of the version that refuses (walk.go, union.go). At each place it knows
//     what the other version implies (place.go). At /n that is "an integer, and 0 or more".
//  3. The solver finds a value of which both terms hold, here 0, or proves that there is none, or runs out of
//     steps (solve.go, branch.go). Each kind has a builder (number.go, string.go, array.go, object.go).
//  4. The engine confirms the witness (report.go), and the change gets its words and position (wording.go).
//
// Schemas that the two versions share become one term first (class.go, merge.go), so they cost no search.
//
// # What a result promises
//
// A witness is always right, since the engine has checked it. "No change" rests on the solver's proofs, so an
// answer may say "none" only where no value exists. Where in doubt it says "undecided", which is reported as
// [MayBreak].
package compat
