package impl

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"strings"
	"unsafe"
)

// Decoder is the cursor of a generated decoder, which reads and checks a document in one pass.
//
// It only ever decides that a document is fine. At the first doubt it jumps to the end of the
// input, where every loop ends and every read gives a zero value, so generated code needs no error
// paths. Finish then asks the engine what is wrong.
type Decoder struct {
	src string // the padded input
	cursor

	engine   *engine // its index covers the last value that needed it
	changed  []misfit
	overflow *misfit
	// tolerance is nil, unless the engine has accepted the input but for what a newer writer added.
	tolerance *tolerance

	blocks  blocks
	scratch scratch
	buffer  []byte // what a pooled decoder lends to src
}

// cursor is the state of a Decoder that holds no pointer, and so is cheap to reset.
type cursor struct {
	pos     int // always at a token, unless a value has just been read
	depth   int
	refused bool
	tooLong bool
	// lent says that src will be overwritten by the next document, so what a value keeps must be copied.
	lent bool
	// perBlock is how many scalars a new block holds.
	perBlock int

	mayGrow       bool // some value may take more bytes when it is encoded again
	watchSpelling bool

	indexedBytes int
	trusted      int // the offset up to which Verify has vouched for the input
	trialState
}

// NewDecoder returns a decoder over a copy of data, of which its strings will be parts.
//
//go:noinline
func NewDecoder(data []byte) (d Decoder) {
	d.startOnCopy(data)
	return d
}

func (d *Decoder) startOnCopy(data []byte) {
	if len(data) > maxDocumentBytes {
		d.src, d.refused, d.tooLong = padding, true, true
		d.perBlock = 1
		return
	}
	d.src = padded(data)
	d.perBlock = d.blockSize(96)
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

var errRefusedValid = errors.New("schemart: the generated decoder refused a valid document; please report this with its schema")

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

	if d.lent {
		d.src = strings.Clone(d.src) // an error may quote it
	}
	err := e.validate(s, d.src)
	if d.src[:d.end()] == Probe {
		return &Blueprint{schema: s, cause: err}
	}
	if err != nil {
		return err
	}
	// The document is valid, so only the Go types can be at fault.
	if d.overflow != nil {
		return d.overflow.rangeError(e, s)
	}
	if len(d.changed) == 0 {
		return errRefusedValid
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
	if d.tolerance != nil && d.passesOver() {
		return
	}
	if !d.refused {
		d.refusedAt = d.pos
	}
	d.refused = true
	d.pos = d.end()
}

// Assert refuses the document unless ok.
func (d *Decoder) Assert(ok bool) {
	if !ok {
		d.doubt()
	}
}

// First refuses a duplicate key, by a flag that says whether its member has been seen. It returns d.
func (d *Decoder) First(seen *bool) *Decoder {
	d.Assert(!*seen)
	*seen = true
	return d
}

// Kind returns the kind of the next value, with all numbers as Number, or zero if there is none.
func (d *Decoder) Kind() Kinds { return kindsByStart[paddedByte(d.src, d.pos)] }

var kindsByStart = func() (kinds [256]Kinds) {
	for c := range kinds {
		kinds[c] = kindAt(byte(c))
	}
	return kinds
}()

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
	if paddedByte(d.src, d.pos) == ',' {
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

// Key reads a member's name and its colon. A value may keep the name only by way of keep.
func (d *Decoder) Key() string {
	s, start := d.src, d.pos+1
	if paddedByte(s, start-1) == '"' {
		end := nextSpecial(s, start)
		if paddedByte(s, end) == '"' && paddedByte(s, end+1) == ':' {
			d.pos = skipSpace(s, end+2)
			return s[start:end]
		}
	}
	return d.anyKey()
}

// anyKey is Key where there is white space, an escape or more than ASCII.
func (d *Decoder) anyKey() string {
	d.pos = skipSpace(d.src, d.pos)
	key := d.text()
	if i := skipSpace(d.src, d.pos); d.src[i] == ':' {
		d.pos = skipSpace(d.src, i+1)
	} else {
		d.Refuse()
	}
	return key
}

// String reads a string.
func (d *Decoder) String() string {
	s, start := d.src, d.pos+1
	if paddedByte(s, start-1) != '"' {
		d.Refuse()
		return ""
	}
	// A short ASCII string is copied to its block a word at a time, while it is scanned. Only its own bytes
	// are then claimed.
	free := d.blocks.bytes.free()
	room := min(len(free), longestCopiedByWords) - 8
	for i, n := start, 0; n <= room; {
		w := paddedWord(s, i)
		binary.LittleEndian.PutUint64(free[n:n+8], w)
		m := special(w)
		if m == 0 {
			i += 8
			n += 8
			continue
		}
		plain := bits.TrailingZeros64(m) >> 3
		i += plain
		n += plain
		c := paddedByte(s, i)
		if c == '"' {
			d.pos = i + 1
			d.blocks.bytes.used += n
			return unsafe.String(unsafe.SliceData(free), n)
		}
		if c != '\\' || shortEscapes[paddedByte(s, i+1)] == 0 {
			break
		}
		free[n] = shortEscapes[paddedByte(s, i+1)]
		i += 2
		n++
	}
	text, isPart := d.anyString(start)
	if isPart {
		return d.keep(text)
	}
	return text
}

const longestCopiedByWords = 512

// shortEscapes has what a backslash and one more character stand for.
var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'n': '\n', 't': '\t', 'r': '\r', 'b': '\b', 'f': '\f'}

// text is String for a string that is only looked at.
func (d *Decoder) text() string {
	start := d.pos + 1
	if paddedByte(d.src, d.pos) != '"' {
		d.Refuse()
		return ""
	}
	if end := nextSpecial(d.src, start); paddedByte(d.src, end) == '"' {
		d.pos = end + 1
		return d.src[start:end]
	}
	text, _ := d.anyString(start)
	return text
}

// anyString reads a string whose content begins at start. It reports whether the result is a part of src.
func (d *Decoder) anyString(start int) (text string, isPart bool) {
	end, escaped, ok := scanString(d.src, start)
	if !ok {
		d.Refuse()
		return "", false
	}
	d.pos = end + 1
	if !escaped {
		return d.src[start:end], true
	}
	if !d.lent {
		return string(appendUnescaped(make([]byte, 0, 128), d.src, start, end)), false
	}
	// No escape is shorter than what it stands for.
	room := d.blocks.room(end - start)
	return d.blocks.claim(appendUnescaped(room, d.src, start, end)), false
}

// Bool reads a boolean.
func (d *Decoder) Bool() bool {
	const trueWord, falseWord = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24, 'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32
	switch w := paddedWord(d.src, d.pos); {
	case w&(1<<32-1) == trueWord:
		d.pos += len("true")
		return true
	case w&(1<<40-1) == falseWord:
		d.pos += len("false")
	default:
		d.Refuse()
	}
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
