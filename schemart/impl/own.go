package impl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/schemagen-go/schemagen/schemart"
)

// ownFault is a way in which the parser would refuse what a type of the user's wrote at an offset.
// Its pointer starts at that value.
type ownFault struct {
	offset int
	schemart.Violation
}

// ownTypeError is the encoder's error for such faults. It keeps the text that was written, in which
// Validate finds them together with all the others.
type ownTypeError struct {
	error
	text []byte
}

func (e *ownTypeError) Unwrap() error { return e.error }

// Own writes *pointer, a value of a type of the user's. Nothing is known of what such a type writes,
// so it is held to the schema of its place, and the type must be able to read it back.
func (e *Encoder) Own(pointer any, s *Schema) { e.own(pointer, s, false) }

// OwnOrNull is Own for a place that allows null too.
func (e *Encoder) OwnOrNull(pointer any, s *Schema) { e.own(pointer, s, true) }

func (e *Encoder) own(pointer any, s *Schema, nullable bool) {
	start, faults := len(e.buf), len(e.faults)
	// The variable may be on the stack, and the user's type may keep its address.
	variable := reflect.ValueOf(pointer).Elem()
	copied := reflect.New(variable.Type())
	copied.Elem().Set(variable)
	e.Custom(copied.Interface())
	text := e.buf[start:]
	failed := e.tooDeep || len(e.faults) > faults
	if failed || (nullable && string(text) == "null") {
		return
	}

	goType := reflect.TypeOf(pointer).Elem()
	violations := violationsOf(s, text)
	if respelled, remaining := respell(s, text, violations); respelled != nil && readBack(goType, respelled, s) == nil {
		e.buf = append(e.buf[:start], respelled...)
		violations = remaining
	} else if violations == nil {
		violations = readBack(goType, text, s)
	}
	for _, v := range violations[:min(len(violations), maxViolations-len(e.ownFaults))] {
		e.ownFaults = append(e.ownFaults, ownFault{start, v})
	}
}

func violationsOf(s *Schema, text []byte) []schemart.Violation {
	err := Validate(s, text)
	if err == nil {
		return nil
	}
	var invalid *schemart.ValidationError
	if errors.As(err, &invalid) {
		return invalid.Violations
	}
	return []schemart.Violation{{Keyword: "json", Message: "cannot be checked: " + err.Error()}}
}

// readBack returns a violation if a type refuses a text.
func readBack(goType reflect.Type, text []byte, s *Schema) []schemart.Violation {
	if err := json.Unmarshal(text, reflect.New(goType).Interface()); err != nil {
		if s.reachesSecret() {
			err = withheldError{err}
		}
		message := fmt.Sprintf("is written in a form that %s cannot read back: %s", goType, printable(err.Error()))
		return []schemart.Violation{{Keyword: "json", Message: message}}
	}
	return nil
}

// respell adds or removes the quotes of each number that is of the wrong kind, as the "19.9" of a
// decimal type is at type: number. It returns nil if there is none, or else the new text and its violations.
func respell(s *Schema, text []byte, violations []schemart.Violation) (respelled []byte, remaining []schemart.Violation) {
	tried := map[string]bool{}
	// A report is limited in length, so a long list takes several rounds.
	for violations != nil {
		var pointers []string
		for _, v := range violations {
			concernsKind := v.Keyword == "type" || v.Keyword == "enum" || v.Keyword == "const"
			if concernsKind && !tried[v.Pointer] {
				tried[v.Pointer] = true
				pointers = append(pointers, v.Pointer)
			}
		}
		text = toggleQuotes(text, pointers)
		if text == nil {
			break
		}
		respelled, violations = text, violationsOf(s, text)
	}
	return respelled, violations
}

// toggleQuotes turns 5 into "5" and "5" into 5 at the pointers. It returns nil if no number is there.
func toggleQuotes(text []byte, pointers []string) []byte {
	x := newEngine()
	defer x.release()
	if x.readDocument(padded(text)) != nil {
		return nil
	}
	var values []ref
	for _, pointer := range pointers {
		if v, ok := x.find(pointer); ok && IsNumber(json.Number(strings.Trim(x.raw(v), `"`))) {
			values = append(values, v)
		}
	}
	if values == nil {
		return nil
	}
	slices.Sort(values)
	var toggled []byte
	copied := 0
	for _, v := range values {
		t := x.tokens[v]
		toggled = append(toggled, text[copied:t.start]...)
		if t.kind == String {
			toggled = append(toggled, x.text(v)...)
		} else {
			toggled = AppendQuoted(toggled, x.raw(v))
		}
		copied = int(t.end)
	}
	return append(toggled, text[copied:]...)
}

// explainOwn reports the faults of the user's types.
func (e *Encoder) explainOwn() error {
	text := bytes.Clone(e.buf[e.start:])
	var x index
	if err := x.readDocument(padded(text)); err != nil {
		return err
	}
	invalid := &schemart.ValidationError{}
	where := locator{doc: &x}
	for _, f := range e.ownFaults {
		v, _ := x.at(f.offset - e.start)
		f.Pointer = where.pointer(v) + f.Pointer
		invalid.Violations = append(invalid.Violations, f.Violation)
	}
	return &ownTypeError{invalid, text}
}

// The layouts by which a time.Time stands for the formats date and time.
const (
	DateLayout = time.DateOnly
	TimeLayout = "15:04:05.999999999Z07:00"
)

// FormatTime returns the text of the time.Time or *time.Time at pointer, or nil for a nil one.
func FormatTime(pointer any, layout string) *string {
	t, _ := pointer.(*time.Time)
	if indirect, ok := pointer.(**time.Time); ok {
		t = *indirect
	}
	if t == nil {
		return nil
	}
	return Pointer(t.Format(layout))
}

// Time is Custom for a time.Time or *time.Time that is written in a layout.
func (d *Decoder) Time(into any, layout string) {
	d.custom(into, func(raw []byte, into any) error {
		var text string
		if err := json.Unmarshal(raw, &text); err != nil {
			return err
		}
		t, err := time.ParseInLocation(layout, strings.ToUpper(text), time.UTC)
		switch into := into.(type) {
		case *time.Time:
			*into = t
		case **time.Time:
			*into = &t
		}
		return err
	})
}
