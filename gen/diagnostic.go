package gen

import (
	"errors"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// Diagnostic is an error or a warning. Line and Column count from 1, and are zero where it concerns
// a whole file; File is empty where it concerns none.
type Diagnostic struct {
	File         string
	Line, Column int
	// Message says what is wrong, and what to do.
	Message string
}

// String returns "file:line:col: message".
func (d Diagnostic) String() string {
	return source.Errorf(source.Pos{File: d.File, Line: d.Line, Column: d.Column}, "%s", d.Message).Error()
}

// Error says that schemas or settings could not be used.
type Error struct {
	Diagnostics []Diagnostic
}

func (e *Error) Error() string {
	lines := make([]string, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}

func diagnostics(all []*source.Diagnostic) []Diagnostic {
	var list []Diagnostic
	for _, d := range all {
		list = append(list, Diagnostic{File: d.Pos.File, Line: d.Pos.Line, Column: d.Pos.Column, Message: d.Message})
	}
	return list
}

// public turns the diagnostics of the internal packages into an *Error.
func public(err error) error {
	if many, ok := errors.AsType[source.Diagnostics](err); ok {
		return &Error{diagnostics(many)}
	}
	if one, ok := errors.AsType[*source.Diagnostic](err); ok {
		return &Error{diagnostics([]*source.Diagnostic{one})}
	}
	return err
}

// problem is a diagnostic about a file as a whole, or about none.
func problem(file, format string, args ...any) error {
	return source.Errorf(source.Pos{File: file}, format, args...)
}
