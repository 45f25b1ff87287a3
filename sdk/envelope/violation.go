package envelope

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Violation is one way in which a document breaks its schema. It has the fields of the runtime's
// Violation.
type Violation struct {
	Pointer        string `json:"pointer"`
	Keyword        string `json:"keyword"`
	SchemaLocation string `json:"schemaLocation,omitempty"`
	Message        string `json:"message"`
}

// String returns the pointer and the message on one line, with control characters escaped.
func (v Violation) String() string {
	if v.Pointer == "" {
		return printable(v.Message)
	}
	return printable(v.Pointer) + ": " + printable(v.Message)
}

// Each copy of the runtime has error types of its own, so they are known by their methods.
type (
	detail = struct{ Pointer, Keyword, SchemaLocation, Message string }

	validationError interface{ Details() []detail }
	syntaxError     interface {
		error
		Position() (line, column int)
	}
	rangeError interface {
		OutOfRange() (pointer, value string)
	}
	limitError interface {
		error
		Exceeded() (limit string, maximum int)
	}
)

func as[E any](err error) (target E, ok bool) {
	ok = errors.As(err, &target)
	return target, ok
}

// Violations returns the violations in err, from any copy of the runtime or from a [Problem], and
// nil for any other error. A value that its Go type cannot hold counts as one, with the keyword
// "range".
func Violations(err error) []Violation {
	if invalid, ok := as[validationError](err); ok {
		var violations []Violation
		for _, d := range invalid.Details() {
			violations = append(violations, Violation(d))
		}
		return violations
	}
	if unfit, ok := as[rangeError](err); ok {
		pointer, value := unfit.OutOfRange()
		return []Violation{{Pointer: pointer, Keyword: "range", Message: "is outside what the receiver can hold; got " + clip(value, 60)}}
	}
	return nil
}

// printable escapes what could steer a terminal, or start a line of its own.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// clip shortens text to at most limit bytes, between characters.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := limit - len("…")
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}
