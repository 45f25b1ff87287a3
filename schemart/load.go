package schemart

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Layer is one source of a configuration, such as a file.
type Layer struct {
	// Name stands for the layer in errors. Without one it is "layer 1", "layer 2" and so on.
	Name string
	Data []byte
	// YAML is the Unmarshal function of a YAML library. Without it, Data is JSON.
	YAML func(data []byte, into any) error
}

// generated is a pointer to a generated type. Callers leave it to be inferred, as in Load[Config](layers...).
type generated[T any] interface {
	*T
	json.Unmarshaler
}

// Load is [Merge], but it fills in the schema's defaults before it validates.
//
// Each object that is there gets the defaults of the members that it lacks. An object that is absent stays so,
// unless it has a default itself, such as {}. A member that is null stays null.
func Load[T any, P generated[T]](layers ...Layer) (T, error) { return combine[T, P](layers, true) }

// Merge applies each later layer to the first as a merge patch (RFC 7386), and parses the result as a generated
// type. So objects merge, null removes a member, and any other value replaces the earlier one. Only the result
// must be valid, and if it is not, the error is a [*LoadError].
//
// A layer that cannot be read gives another error, which starts with the layer's name. errors.As finds a
// [*SyntaxError] in it for JSON, and the library's own error for YAML. The message leaves out the lines and the
// values that the library quotes, since they may be secret.
func Merge[T any, P generated[T]](layers ...Layer) (T, error) { return combine[T, P](layers, false) }

// WithDefaults returns a copy of a generated value, with defaults filled in as [Load] does.
func WithDefaults[T any, P generated[T]](v T) (T, error) {
	var zero T
	encoder, canEncode := any(v).(interface{ AppendJSON([]byte) ([]byte, error) })
	if !canEncode {
		return zero, notGenerated(v)
	}
	data, err := encoder.AppendJSON(nil)
	if err != nil {
		return zero, err
	}
	filled, err := Load[T, P](Layer{Data: data})
	if invalid := new(ValidationError); errors.As(err, &invalid) {
		return zero, invalid // its lines and columns are those of no file
	}
	return filled, err
}

// combiner is the Blueprint of package impl, which this package cannot import. A generated type gives it as
// the error for the text probe.
type combiner interface {
	Combine(layers []Layer, fillsDefaults bool, into json.Unmarshaler) error
}

const probe = "\x00blueprint"

func combine[T any, P generated[T]](layers []Layer, fillsDefaults bool) (T, error) {
	var v, zero T
	var c combiner
	if !errors.As(P(new(T)).UnmarshalJSON([]byte(probe)), &c) {
		return zero, notGenerated(v)
	}
	if err := c.Combine(layers, fillsDefaults, P(&v)); err != nil {
		return zero, err
	}
	return v, nil
}

func notGenerated(v any) error {
	return fmt.Errorf("%T is not a generated type of this runtime; use the schemart that its package imports", v)
}

// LoadError says that the result of merging layers breaks its schema. errors.As finds a [*ValidationError] in it.
type LoadError struct {
	Violations []LayerViolation
}

// LayerViolation is a violation, and where its value was written. For an object, that is the last layer that has it.
type LayerViolation struct {
	Violation
	// Layer is the layer's name, and empty for a value that no layer has, such as a default.
	Layer string
	// Line and Column are those of a member's name or of an item. They count from 1, and are 0 if they are not known.
	Line, Column int
}

// String returns the violation after its position, as in "prod.yaml:3:5: /port: must be an integer".
func (v LayerViolation) String() string {
	if v.Layer == "" {
		return v.Violation.String()
	}
	position := printable(v.Layer)
	if v.Line > 0 {
		position += fmt.Sprint(":", v.Line)
	}
	if v.Column > 0 {
		position += fmt.Sprint(":", v.Column)
	}
	return position + ": " + v.Violation.String()
}

// Error has a line for each violation.
func (e *LoadError) Error() string {
	lines := make([]string, len(e.Violations))
	for i, v := range e.Violations {
		lines[i] = v.String()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns a [*ValidationError] with the same violations.
func (e *LoadError) Unwrap() error {
	invalid := &ValidationError{}
	for _, v := range e.Violations {
		invalid.Violations = append(invalid.Violations, v.Violation)
	}
	return invalid
}
