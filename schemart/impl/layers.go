package impl

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/schemart"
)

// Combine does the work of schemart.Load and schemart.Merge, for the type whose blueprint this is.
func (b *Blueprint) Combine(layers []schemart.Layer, fillsDefaults bool, into json.Unmarshaler) error {
	if b.Plan != "" {
		return fmt.Errorf("%T reads a model's reply; use the type that it holds", into)
	}
	// Code from before tables were text has no defaults in them.
	_, isRow := b.schema.Link.(*row)
	if fillsDefaults && !isRow {
		return fmt.Errorf("the code of %T lacks the schema's defaults; generate it again with this version of schemagen", into)
	}
	document, err := merged(layers)
	if err != nil {
		return err
	}
	given := document.appendJSON(nil)
	if fillsDefaults {
		if err := document.fillDefaults(b.schema); err != nil {
			return err
		}
	}
	err = into.UnmarshalJSON(document.appendJSON(nil))

	var invalid *schemart.ValidationError
	if !errors.As(err, &invalid) {
		return document.withPosition(err)
	}
	if fillsDefaults {
		blameDefaults(invalid.Violations, b.schema, given)
	}
	return document.loadError(invalid.Violations)
}

// blameDefaults says so in each violation that the document did not have as it was given.
func blameDefaults(violations []schemart.Violation, s *Schema, given []byte) {
	var before []schemart.Violation
	if invalid := new(schemart.ValidationError); errors.As(Validate(s, given), &invalid) {
		before = invalid.Violations
	}
	if isCutShort(before) {
		return
	}
	for i, v := range violations {
		isSame := func(old schemart.Violation) bool { return old.Pointer == v.Pointer && old.Keyword == v.Keyword }
		if v.Keyword != sizeKeyword && !slices.ContainsFunc(before, isSame) {
			violations[i].Message += " (with defaults filled in)"
		}
	}
}

// isCutShort reports whether the last violation only says that there are more.
func isCutShort(violations []schemart.Violation) bool {
	return len(violations) > 0 && violations[len(violations)-1].Keyword == "limit"
}

// layer is a schemart.Layer that has been read.
type layer struct {
	name string
	// position returns zeros for what it does not know.
	position func(pointer string) (line, column int)
}

// merged takes the first layer as it is, with its nulls, and patches it with the others.
func merged(layers []schemart.Layer) (*draft, error) {
	document := &draft{kind: Object}
	for i, given := range layers {
		l := &layer{name: cmp.Or(given.Name, "layer "+strconv.Itoa(i+1))}
		value, err := l.read(given)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", l.name, err)
		case value == nil:
		case i == 0:
			document = value
		default:
			document = patched(document, value)
		}
	}
	return document, nil
}

// read returns nil for an empty YAML file.
func (l *layer) read(given schemart.Layer) (*draft, error) {
	data := bytes.TrimPrefix(given.Data, []byte("\uFEFF"))
	if given.YAML == nil {
		l.position = jsonPositions(data)
		return draftOf(data, l)
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	lines := strings.Split(string(data), "\n")
	if line := secondDocument(lines); line > 0 {
		return nil, fmt.Errorf("a second YAML document starts at line %d; make each a layer of its own", line)
	}
	var document yamlDocument
	if err := given.YAML(data, &document); err != nil {
		return nil, &yamlError{err}
	}
	if document.text == nil || string(document.text) == "null" {
		return nil, nil
	}
	l.position = yamlPositions(document.root, lines)
	return draftOf(document.text, l)
}
