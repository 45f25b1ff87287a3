package gen

import (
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
	return convertAll(all, func(d *source.Diagnostic) Diagnostic { return diagnosticAt(d.Pos, d.Message) })
}

func diagnosticAt(pos source.Pos, message string) Diagnostic {
	return Diagnostic{File: pos.File, Line: pos.Line, Column: pos.Column, Message: message}
}

// public turns the diagnostics of the internal packages into an *Error.
func public(err error) error {
	if all := source.DiagnosticsOf(err); all != nil {
		return &Error{diagnostics(all)}
	}
	return err
}
