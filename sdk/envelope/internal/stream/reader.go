package stream

import (
	"reflect"
	"slices"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/sdk/envelope/internal/blueprint"
)

// Reader joins the stages for one document.
type Reader struct {
	scanner *scanner
	// restore grows the document's tree. It is nil where that is the scanner's.
	restore, judge, fill task
	whole                *claim
}

// NewReader returns a Reader whose Fill writes to target, which is of the blueprint's type.
func NewReader(b *blueprint.Blueprint, target reflect.Value) *Reader {
	r := &Reader{scanner: newScanner()}
	top := r.scanner.top
	if b.IsWrapper {
		top, target = &node{}, target.Field(0)
		r.restore = each(r.scanner.top, func(wire *node) task { return restorer{b.Plan}.value(wire, 1, slot{parent: top}) })
	}
	r.judge = each(top, func(root *node) (watch task) {
		watch, r.whole = judge(root, b.Schema, true)
		return watch
	})
	r.fill = each(top, func(root *node) task { return filling{root, target.Set, new(bool)}.as(target.Type()) })
	return r
}

// Write reads more of the text. It returns a violation that no continuation can mend, or else reports whether the
// text can still become JSON. After either fault it may not be called again.
func (r *Reader) Write(data []byte) (violation *schemart.Violation, isJSON bool) {
	isJSON = r.scanner.write(data)
	if r.restore != nil {
		r.restore()
	}
	r.judge()
	if r.whole.hasFallen() {
		found := r.whole.fault.violation()
		return &found, isJSON
	}
	return nil, isJSON
}

// Fill brings the target up to date.
func (r *Reader) Fill() { r.fill() }

// Closed returns a text that Write has refused, in a form for which the parser says why. That notices a repeated name
// only at the end of its object.
func (r *Reader) Closed(text []byte) []byte {
	if !r.scanner.repeatsKey {
		return text
	}
	closed := append(slices.Clone(text[:r.scanner.offset]), ":0"...)
	for n := r.scanner.open; n != r.scanner.top; n = n.parent {
		closed = append(closed, map[impl.Kinds]byte{impl.Array: ']', impl.Object: '}'}[n.kind])
	}
	return closed
}
