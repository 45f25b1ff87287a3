// Package regex holds the parts of ECMA-262 patterns that few schemas need at run time: the parser,
// for the regex format, and the matchers for patterns that no small table can stand for.
//
// [Parse] turns a pattern into a [Syntax], so Valid("a(") is false. The generator compiles that to a
// [Program] and prints it. An [NFA] or a [Backtracker] runs the program, and never changes it.
package regex

import "fmt"

// Limits of the parser.
const (
	MaxNesting  = 1000
	MaxCaptures = 32767
)

// Valid reports whether s is a pattern under the u flag, which JSON Schema asks for.
func Valid(s string) bool {
	_, err := Parse(s, false)
	return err == nil
}

// Error is a fault in a pattern.
type Error struct {
	Offset  int // in characters, from 0
	Problem string
	// Property says that the fault is the name in a \p{...}.
	Property bool
}

func (e *Error) Error() string { return fmt.Sprintf("%s at offset %d", e.Problem, e.Offset) }

// Syntax is a parsed pattern.
type Syntax struct {
	Root           Node
	Captures       int
	Names          map[string][]int // the groups of each name
	Backreferences bool
}

// Node is a [Sequence], a [Choice], or a pointer to one of the structs that follow them.
type Node interface{ node() }

// Sequence matches its parts in turn.
type Sequence []Node

// Choice matches the first alternative that leads to a match.
type Choice []Node

// Class matches one character.
type Class struct {
	Ranges  [][2]rune // first and last
	Escapes []Escape
	Negated bool
	Fold    bool
}

// Escape is a named set: "d", "s", "w", "." for the line terminators, or a Unicode property.
type Escape struct {
	Name    string
	Negated bool
}

// Repeat is a quantified atom. It holds the groups after From, up to and including To.
type Repeat struct {
	Body     Node
	Min, Max int // Max is negative if there is no bound
	Lazy     bool
	From, To int
}

// Capture is a capturing group. The first has Index 1.
type Capture struct {
	Body  Node
	Index int
}

// Look is a lookahead or lookbehind.
type Look struct {
	Body            Node
	Behind, Negated bool
}

// Backreference refers to the groups called Name, or else to group Index.
type Backreference struct {
	Name  string
	Index int
	Fold  bool
}

// Assertion matches a place between characters.
type Assertion struct {
	Place Place
	Fold  bool
}

// Place is a kind of [Assertion].
type Place int32

// The places.
const (
	TextStart Place = iota
	TextEnd
	LineStart
	LineEnd
	WordEdge
	NotWordEdge
)

func (Sequence) node()       {}
func (Choice) node()         {}
func (*Class) node()         {}
func (*Repeat) node()        {}
func (*Capture) node()       {}
func (*Look) node()          {}
func (*Backreference) node() {}
func (*Assertion) node()     {}
