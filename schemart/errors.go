package schemart

import (
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Violation is one way in which a document breaks its schema.
type Violation struct {
	// Pointer is the JSON pointer of the value at fault, and empty for the whole document. A
	// missing member is reported at its object, and a member that is not allowed at itself.
	Pointer string
	// Keyword is the schema keyword that the value breaks, such as "required".
	Keyword string
	// SchemaLocation is where that keyword stands, such as "order.json#/properties/id/type".
	SchemaLocation string
	// Message says what is wrong, for a person or a model.
	Message string
}

// String returns the pointer and the message on one line.
func (v Violation) String() string { return at(v.Pointer) + v.Message }

// ValidationError says that a document is JSON, but breaks its schema.
type ValidationError struct {
	// Violations lists all that is wrong, in document order.
	Violations []Violation
}

func (e *ValidationError) Error() string {
	if len(e.Violations) == 1 {
		return "invalid document: " + e.Violations[0].String()
	}
	var b strings.Builder
	fmt.Fprintf(&b, "invalid document: %d violations", len(e.Violations))
	for _, v := range e.Violations {
		b.WriteString("\n\t" + v.String())
	}
	return b.String()
}

// Details returns the violations as a type that every copy of the runtime shares.
func (e *ValidationError) Details() []struct{ Pointer, Keyword, SchemaLocation, Message string } {
	details := make([]struct{ Pointer, Keyword, SchemaLocation, Message string }, len(e.Violations))
	for i, v := range e.Violations {
		details[i] = v
	}
	return details
}

// SyntaxError says that the input is not JSON, or has a duplicate key or invalid UTF-8. If the
// input ends too early, errors.Is finds [io.ErrUnexpectedEOF] in it.
type SyntaxError struct {
	Line, Column int // from 1; the column counts code points
	Offset       int // in bytes, from 0
	Message      string
	// Truncated says that the input ended inside the document.
	Truncated bool
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("malformed JSON at line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// Position returns the line and the column.
func (e *SyntaxError) Position() (line, column int) { return e.Line, e.Column }

// Unwrap returns [io.ErrUnexpectedEOF] for a truncated input, and otherwise nil.
func (e *SyntaxError) Unwrap() error {
	if e.Truncated {
		return io.ErrUnexpectedEOF
	}
	return nil
}

// RangeError says that a document is valid, but has a value that its Go type cannot hold: a number
// in an int64 or float64, or anything in a type that the user chose.
type RangeError struct {
	Pointer string
	Value   string // as JSON
	Type    string // such as "int64"
	Err     error  // what a type of the user's said, and otherwise nil
}

func (e *RangeError) Error() string {
	if e.Err != nil {
		return fmt.Sprintf("%s%s cannot hold the value: %s", at(e.Pointer), e.Type, printable(e.Err.Error()))
	}
	number := e.Value
	if len(number) > 60 {
		number = number[:60] + "…"
	}
	return fmt.Sprintf("%s%s cannot hold %s; generate with --numbers exact to keep every number",
		at(e.Pointer), e.Type, number)
}

// OutOfRange returns the value's place and its JSON text.
func (e *RangeError) OutOfRange() (pointer, value string) { return e.Pointer, e.Value }

// Unwrap returns Err.
func (e *RangeError) Unwrap() error { return e.Err }

// LimitError says that a document is past one of the runtime's limits, so there is no verdict.
type LimitError struct {
	Limit string // such as "nesting depth"
	Max   int    // zero where the limit varies with the input
}

func (e *LimitError) Error() string {
	if e.Max == 0 {
		return "document exceeds the limit on " + e.Limit
	}
	return fmt.Sprintf("document exceeds the limit on %s (%d)", e.Limit, e.Max)
}

// Exceeded returns the limit's name and its value.
func (e *LimitError) Exceeded() (limit string, maximum int) { return e.Limit, e.Max }

// at returns a pointer as the prefix of a message.
func at(pointer string) string {
	if pointer == "" {
		return ""
	}
	return printable(pointer) + ": "
}

// printable quotes a document's text if it could steer a terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
