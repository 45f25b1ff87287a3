package source

import "errors"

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
