package impl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/schemart"
)

// loadError lists a document's violations as a compiler would, by file and line.
func (d *draft) loadError(violations []schemart.Violation) error {
	located := make([]schemart.LayerViolation, len(violations))
	for i, v := range violations {
		located[i] = d.locate(v)
	}
	sorted := located
	if isCutShort(violations) {
		sorted = located[:len(located)-1]
	}
	slices.SortStableFunc(sorted, func(a, b schemart.LayerViolation) int {
		return cmp.Or(strings.Compare(a.Layer, b.Layer), a.Line-b.Line, a.Column-b.Column)
	})
	return &schemart.LoadError{Violations: located}
}

// withPosition starts a RangeError with where its number was written. It returns any other error as it is.
func (d *draft) withPosition(err error) error {
	var outOfRange *schemart.RangeError
	if !errors.As(err, &outOfRange) {
		return err
	}
	at := d.locate(schemart.Violation{Pointer: outOfRange.Pointer})
	at.Pointer = "" // the error names it, so this prints as "base.yaml:2:3: "
	return fmt.Errorf("%s%w", at, err)
}

// jsonPositions finds members by their names, and other values by their starts.
func jsonPositions(data []byte) func(string) (int, int) {
	var x index
	return func(pointer string) (line, column int) {
		if x.tokens == nil && x.readDocument(padded(data)) != nil {
			return 0, 0
		}
		v, found := x.find(pointer)
		if !found {
			return 0, 0
		}
		if v > 0 {
			parent, _ := x.find(pointer[:strings.LastIndexByte(pointer, '/')])
			if x.tokens[parent].kind == Object {
				v--
			}
		}
		at := syntaxError(x.src, int(x.tokens[v].start), "")
		return at.Line, at.Column
	}
}

// locate finds the layer of a violation's value. That has it at the same pointer, since arrays are not merged.
func (d *draft) locate(v schemart.Violation) schemart.LayerViolation {
	located := schemart.LayerViolation{Violation: v}
	for _, name := range pointerTokens(v.Pointer) {
		i := slices.IndexFunc(d.children, func(child *draft) bool { return child.name == name })
		if position, err := strconv.Atoi(name); err == nil && d.kind == Array {
			i = position
		}
		if i < 0 || i >= len(d.children) {
			return located
		}
		d = d.children[i]
	}
	if d.layer != nil {
		located.Layer = d.layer.name
		if v.Pointer != "" {
			located.Line, located.Column = d.layer.position(v.Pointer)
		}
	}
	return located
}

func pointerTokens(pointer string) []string {
	tokens := strings.Split(pointer, "/")[1:]
	for i := range tokens {
		tokens[i] = unescapeToken(tokens[i])
	}
	return tokens
}
