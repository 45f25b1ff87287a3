package impl

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"sync"

	"github.com/schemagen-go/schemagen/schemart"
)

// Encoder is the output of a generated encoder. It does not validate, but refuses what JSON cannot
// say, and what the parser would refuse of a type of the user's. After a fault it goes on, with null
// in the place of a value that it cannot write, so that Finish can say where.
type Encoder struct {
	buf   []byte
	start int // the length of the caller's prefix
	depth int

	faults    []encodingFault
	ownFaults []ownFault
	tooDeep   bool
	// mayRepeat says that some object had both declared and extra members.
	mayRepeat bool

	scratch scratch
}

type encodingFault struct {
	offset           int
	keyword, message string
	// below leads from the value at the offset to the one at fault.
	below string
}

// NewEncoder returns an encoder that appends to dst.
func NewEncoder(dst []byte) Encoder { return Encoder{buf: dst, start: len(dst)} }

var encoders = sync.Pool{New: func() any { return new(Encoder) }}

// OpenEncoder is NewEncoder from a pool, to which Close gives it back.
//
//go:noinline
func OpenEncoder(dst []byte) *Encoder {
	e := encoders.Get().(*Encoder)
	e.buf, e.start = dst, len(dst)
	return e
}

// Close is Finish for an encoder from OpenEncoder.
//
//go:noinline
func (e *Encoder) Close() ([]byte, error) {
	text, err := e.Finish()
	*e = Encoder{scratch: e.scratch}
	encoders.Put(e)
	return text, err
}

// Finish returns the extended buffer, or the buffer as it was given and an error.
//
//go:noinline
func (e *Encoder) Finish() ([]byte, error) {
	if e.faults == nil && e.ownFaults == nil && !e.tooDeep && !e.mayRepeat {
		return e.buf, nil
	}
	if err := e.explain(nil); err != nil {
		return e.buf[:e.start], err
	}
	if e.ownFaults != nil {
		return e.buf[:e.start], e.explainOwn()
	}
	return e.buf, nil
}

// explain reports the faults, less those at the pointers that excused accepts.
func (e *Encoder) explain(excused func(pointer string) bool) error {
	if e.tooDeep {
		return tooDeep()
	}
	x := newEngine()
	defer x.release()
	if err := x.readDocument(padded(e.buf[e.start:])); err != nil {
		var syntax *schemart.SyntaxError
		if errors.As(err, &syntax) && x.repeated != "" {
			return violation(x.repeated, "json", "is both a field and an extra member, or an extra member twice; keep one", "")
		}
		return err
	}
	var list []schemart.Violation
	where := locator{doc: &x.index}
	for _, f := range e.faults {
		v, _ := x.at(f.offset - e.start)
		if pointer := where.pointer(v) + f.below; excused == nil || !excused(pointer) {
			list = append(list, schemart.Violation{Pointer: pointer, Keyword: f.keyword, Message: f.message})
		}
	}
	if list == nil {
		return nil
	}
	return &schemart.ValidationError{Violations: list}
}

func violation(pointer, keyword, message, location string) error {
	return &schemart.ValidationError{Violations: []schemart.Violation{
		{Pointer: pointer, Keyword: keyword, SchemaLocation: location, Message: message},
	}}
}

func (e *Encoder) note(offset int, keyword, message string) {
	if len(e.faults) < maxViolations {
		e.faults = append(e.faults, encodingFault{offset: offset, keyword: keyword, message: message})
	}
}

// Refuse stands in for a value that cannot be encoded.
func (e *Encoder) Refuse(message string) {
	e.note(len(e.buf), "json", message)
	e.Null()
}

// Stopped reports whether the value is nested too deeply, as one that contains itself is. Functions
// that can be part of a cycle return at once then.
func (e *Encoder) Stopped() bool { return e.tooDeep }

// Object opens an object, and reports whether to go on.
//
//go:noinline
func (e *Encoder) Object() bool {
	e.open('{')
	return !e.tooDeep
}

// Array opens an array.
//
//go:noinline
func (e *Encoder) Array() { e.open('[') }

// Map opens an object within a function that has asked Stopped or Object.
//
//go:noinline
func (e *Encoder) Map() { e.open('{') }

func (e *Encoder) open(opener byte) {
	e.buf = append(e.buf, opener)
	e.depth++
	if e.depth > maxDepth {
		e.tooDeep = true
	}
}

// EndObject closes an object.
//
//go:noinline
func (e *Encoder) EndObject() {
	e.buf = append(e.buf, '}')
	e.depth--
}

// EndArray closes an array.
//
//go:noinline
func (e *Encoder) EndArray() {
	e.buf = append(e.buf, ']')
	e.depth--
}

// Name begins a declared member. quoted is its name as JSON, with the colon.
//
//go:noinline
func (e *Encoder) Name(quoted string) *Encoder {
	if e.buf[len(e.buf)-1] != '{' {
		e.buf = append(e.buf, ',')
	}
	e.buf = append(e.buf, quoted...)
	return e
}

// Key begins a member of a map.
func (e *Encoder) Key(name string) {
	if e.buf[len(e.buf)-1] != '{' {
		e.buf = append(e.buf, ',')
	}
	e.String(name)
	e.buf = append(e.buf, ':')
}

// ExtraKey begins a member whose name the object may have already.
//
//go:noinline
func (e *Encoder) ExtraKey(name string) {
	e.mayRepeat = true
	e.Key(name)
}

// Item begins an item.
//
//go:noinline
func (e *Encoder) Item() {
	if e.buf[len(e.buf)-1] != '[' {
		e.buf = append(e.buf, ',')
	}
}

// NextItem is Item, and returns e.
func (e *Encoder) NextItem() *Encoder {
	e.Item()
	return e
}

// Keys returns a map's keys in the order in which they are encoded.
func Keys[M ~map[K]V, K ~string, V any](m M) []K {
	// Once this is inlined, the keys of a small map stay on the caller's stack.
	return sortedKeys(make([]K, 0, 16), m)
}

func sortedKeys[M ~map[K]V, K ~string, V any](keys []K, m M) []K {
	if len(m) > cap(keys) {
		keys = make([]K, 0, len(m))
	}
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// String writes a string.
func (e *Encoder) String(s string) {
	offset := len(e.buf)
	buf, valid := appendQuoted(e.buf, s)
	e.buf = buf
	if !valid {
		e.note(offset, "json", "must be valid UTF-8") // without the text, which may be a secret
	}
}

// Strings writes an array of strings.
func (e *Encoder) Strings(items []string) {
	e.Array()
	for _, item := range items {
		e.Item()
		e.String(item)
	}
	e.EndArray()
}

// Int writes an integer.
//
//go:noinline
func (e *Encoder) Int(n int64) { e.buf = strconv.AppendInt(e.buf, n, 10) }

// Float writes a number.
func (e *Encoder) Float(f float64) {
	if !Finite(f) {
		e.Refuse("must be a finite number; got " + strconv.FormatFloat(f, 'g', -1, 64))
		return
	}
	e.buf = appendFloat(e.buf, f)
}

// Number writes a number as it is spelled. The empty one is zero, as in encoding/json.
func (e *Encoder) Number(n json.Number) {
	switch {
	case n == "":
		e.Int(0)
	case IsNumber(n):
		e.buf = append(e.buf, n...)
	default:
		e.Refuse("must be a JSON number within the limits")
	}
}

// Bool writes a boolean.
//
//go:noinline
func (e *Encoder) Bool(b bool) { e.buf = strconv.AppendBool(e.buf, b) }

// Null writes null.
//
//go:noinline
func (e *Encoder) Null() { e.buf = append(e.buf, "null"...) }

// OneVariant reports whether exactly one of a union's variants is set, and otherwise refuses it.
func (e *Encoder) OneVariant(set ...bool) bool {
	n := countSet(set)
	if n != 1 && !e.tooDeep {
		e.note(len(e.buf), "oneOf", "must have exactly one variant set; got "+strconv.Itoa(n))
		e.Null()
	}
	return n == 1 && !e.tooDeep
}

// NoHole reports whether no optional item of a tuple follows one that is absent, and otherwise
// refuses the tuple.
func (e *Encoder) NoHole(set ...bool) bool {
	if !NoHole(set...) {
		e.Refuse("must not leave out an item before one that is set")
		return false
	}
	return !e.tooDeep
}

func countSet(set []bool) int {
	n := 0
	for _, isSet := range set {
		if isSet {
			n++
		}
	}
	return n
}
