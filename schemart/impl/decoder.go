package impl

import (
	"errors"
	"unsafe"
)

// Decoder is the cursor of a generated decoder, which reads and checks a document in one pass.
//
// It only ever decides that a document is fine. At the first doubt it jumps to the end of the
// input, where every loop ends and every read gives a zero value, so generated code needs no error
// paths. Finish then asks the engine what is wrong.
type Decoder struct {
	document
	scratch scratch
	numbers numberBlocks
}

// document is the part of a Decoder that concerns one input.
type document struct {
	src     string // padded; decoded strings are parts of it
	pos     int    // always at a token, unless a value has just been read
	depth   int
	refused bool
	tooLong bool

	// Escapes are undone within src, so the engine may need the input again.
	input     []byte
	rewritten int // the offset up to which src may differ from the input
	rereading int // how many readers may come back to what is being read, and so forbid such changes

	blocks textBlocks
	engineState
	trialState

	mayGrow       bool // some value may take more bytes when it is encoded again
	watchSpelling bool
	changed       []misfit
	overflow      *misfit
}

// NewDecoder returns a decoder over a copy of data.
//
//go:noinline
func NewDecoder(data []byte) (d Decoder) {
	d.start(data)
	return d
}

func (d *Decoder) start(data []byte) {
	if len(data) > maxDocumentBytes {
		d.src, d.refused, d.tooLong = padding, true, true
		return
	}
	d.src = padded(data)
	d.input = data
	d.pos = skipSpace(d.src, 0)
}

// Finish returns the verdict on the whole input, whose schema is s.
//
//go:noinline
func (d *Decoder) Finish(s *Schema) error {
	if !d.refused && d.engine == nil && len(d.changed) == 0 && skipSpace(d.src, d.pos) == d.end() {
		return nil
	}
	return d.finish(s)
}

func (d *Decoder) finish(s *Schema) error {
	if d.tooLong {
		return tooLong()
	}
	e := d.engine
	if e == nil {
		e = newEngine()
	}
	d.engine = nil
	defer e.release()
	d.Assert(skipSpace(d.src, d.pos) == d.end())
	if !d.refused && len(d.changed) == 0 {
		return nil
	}

	d.src = d.asWritten(0)
	if err := e.validate(s, d.src); err != nil {
		return err
	}
	// The document is valid, so only the Go types can be at fault.
	if d.overflow != nil {
		return d.overflow.rangeError(e)
	}
	if len(d.changed) == 0 {
		return errors.New("schemart: the generated decoder refused a valid document; please report this with its schema")
	}
	return d.checkRounding(e, s)
}

// MayExceed reports whether the compact encoding of what was read could be longer than limit.
func (d *Decoder) MayExceed(limit int) bool { return d.mayGrow || d.end() > limit }

func (d *Decoder) end() int { return len(d.src) - len(padding) }

// Refuse gives up on the document.
//
//go:noinline
func (d *Decoder) Refuse() {
	if !d.refused {
		d.refusedAt = d.pos
	}
	d.refused = true
	d.pos = d.end()
}

// Assert refuses the document unless ok.
func (d *Decoder) Assert(ok bool) {
	if !ok {
		d.Refuse()
	}
}

// First refuses a duplicate key, by a flag that says whether its member has been seen. It returns d.
func (d *Decoder) First(seen *bool) *Decoder {
	d.Assert(!*seen)
	*seen = true
	return d
}

// Kind returns the kind of the next value, with all numbers as Number, or zero if there is none.
func (d *Decoder) Kind() Kinds { return kindAt(d.src[d.pos]) }

// Object enters an object, and reports whether it has a member.
func (d *Decoder) Object() bool { return d.enter('{') }

// Array enters an array, and reports whether it has an item.
func (d *Decoder) Array() bool { return d.enter('[') }

func (d *Decoder) enter(opener byte) bool {
	if d.src[d.pos] != opener || d.depth >= maxDepth {
		d.Refuse()
		return false
	}
	// In ASCII, each closer is two past its opener.
	d.pos = skipSpace(d.src, d.pos+1)
	if d.src[d.pos] == opener+2 {
		d.pos++
		return false
	}
	d.depth++
	return true
}

// NextMember reports whether another member follows, and otherwise leaves the object.
func (d *Decoder) NextMember() bool {
	if d.src[d.pos] == ',' {
		d.pos++ // Key skips any space
		return true
	}
	return d.next('}')
}

// NextItem reports whether another item follows, and otherwise leaves the array.
func (d *Decoder) NextItem() bool { return d.next(']') }

func (d *Decoder) next(closer byte) bool {
	s := d.src
	switch i := skipSpace(s, d.pos); s[i] {
	case ',':
		d.pos = skipSpace(s, i+1)
		return true
	case closer:
		d.pos = i + 1
		d.depth--
	default:
		d.Refuse()
	}
	return false
}

// Key reads a member's name and its colon.
func (d *Decoder) Key() string {
	s, start := d.src, d.pos+1
	if s[start-1] != '"' {
		start = skipSpace(s, start-1) + 1
	}
	if s[start-1] == '"' {
		if end := nextSpecial(s, start); s[end] == '"' && s[end+1] == ':' {
			d.pos = skipSpace(s, end+2)
			return s[start:end]
		}
	}
	d.pos = skipSpace(s, d.pos)
	key := d.String()
	if i := skipSpace(s, d.pos); s[i] == ':' {
		d.pos = skipSpace(s, i+1)
	} else {
		d.Refuse()
	}
	return key
}

// String reads a string.
func (d *Decoder) String() string {
	s, start := d.src, d.pos+1
	if s[start-1] != '"' {
		d.Refuse()
		return ""
	}
	end := nextSpecial(s, start)
	if s[end] != '"' {
		return d.specialString(start, end)
	}
	d.pos = end + 1
	return s[start:end]
}

// specialString reads on from the first byte that is not plain ASCII.
func (d *Decoder) specialString(start, i int) string {
	end, escaped, ok := scanString(d.src, i)
	if !ok {
		d.Refuse()
		return ""
	}
	d.pos = end + 1
	switch {
	case !escaped:
		return d.src[start:end]
	case d.rereading > 0:
		return string(appendUnescaped(nil, d.src, start, end))
	}
	// No escape is shorter than what it stands for, so the string fits where it is. Writing to src
	// is sound because it is the decoder's own copy, and no string has been cut from this part yet.
	// It spares the collector a second copy of each such string.
	d.rewritten = end
	own := unsafe.Slice(unsafe.StringData(d.src), len(d.src))
	return d.src[start : i+len(appendUnescaped(own[i:i], d.src, i, end))]
}

// Bool reads a boolean.
func (d *Decoder) Bool() bool {
	if d.literal("true") {
		return true
	}
	d.Assert(d.literal("false"))
	return false
}

// Null reads null if it comes next, and reports whether it did.
//
//go:noinline
func (d *Decoder) Null() bool { return d.literal("null") }

func (d *Decoder) literal(text string) bool {
	if d.src[d.pos:d.pos+len(text)] != text {
		return false
	}
	d.pos += len(text)
	return true
}
