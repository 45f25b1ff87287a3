package source

import (
	"errors"
	"fmt"
	"strings"
)

// Pos is a place in a file. Lines and columns count from 1, columns in code points; a zero Line
// means the file as a whole.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Diagnostic is an error or a warning about a place. Its message reads "what is wrong; what to do".
type Diagnostic struct {
	Pos     Pos
	Message string
	// noVerdict marks a file that may well be right, but cannot be read, as when it is past a limit.
	noVerdict bool
}

// Errorf makes a Diagnostic.
func Errorf(pos Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

func noVerdict(pos Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...), noVerdict: true}
}

// IsMalformed reports whether an error from reading says that the text is wrong, and not that it
// could not be read.
func IsMalformed(err error) bool {
	d, ok := errors.AsType[*Diagnostic](err)
	return ok && !d.noVerdict
}

func (d *Diagnostic) Error() string {
	if d.Pos.File == "" {
		return d.Message
	}
	return d.Pos.String() + ": " + d.Message
}

// Diagnostics is several errors found in one pass.
type Diagnostics []*Diagnostic

func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// Problem makes a Diagnostic about a file as a whole, or about none if file is empty.
func Problem(file, format string, args ...any) error {
	return Errorf(Pos{File: file}, format, args...)
}

// DiagnosticsOf returns the one or more diagnostics that an error holds, or nil for any other error.
func DiagnosticsOf(err error) Diagnostics {
	if many, ok := errors.AsType[Diagnostics](err); ok {
		return many
	}
	if one, ok := errors.AsType[*Diagnostic](err); ok {
		return Diagnostics{one}
	}
	return nil
}
