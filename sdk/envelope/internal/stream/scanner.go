package stream

import (
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// maxDepth is the runtime's limit on nesting.
const maxDepth = 1024

// expecting is what the scanner takes next.
type expecting uint8

const (
	aValue expecting = iota
	anItemOrEnd
	aKeyOrEnd
	aKey
	aColon
	aCommaOrEnd
	restOfKey
	restOfString
	restOfNumber
	restOfLiteral
)

// scanner grows a tree from JSON text, and can stop after any byte. It refuses what the runtime's parser does, and
// leaves it to that to say why.
type scanner struct {
	// top holds the root as its one child.
	top *node
	// open is the innermost incomplete node.
	open  *node
	depth int
	state expecting
	// offset counts the bytes that were taken.
	offset int

	// text has the string, name or number that is being read.
	text strings.Builder
	// unfinished is the start of an escape, or of a character in UTF-8.
	unfinished []byte
	number     numberPart
	// literal is what is missing of true, false or null.
	literal string
	// repeatsKey says that the scanner has refused a name since its object has that already.
	repeatsKey bool
}

func newScanner() *scanner {
	top := &node{}
	return &scanner{top: top, open: top}
}

// write reports whether the text can still become JSON. Once it cannot, the scanner is of no more use.
func (s *scanner) write(data []byte) bool {
	for len(data) > 0 {
		taken, ok := s.step(data)
		s.offset += taken
		if !ok {
			return false
		}
		data = data[taken:]
	}
	return true
}

func (s *scanner) step(data []byte) (taken int, ok bool) {
	c := data[0]
	switch s.state {
	case restOfKey, restOfString:
		return s.inString(data)
	case restOfNumber:
		return s.inNumber(c)
	case restOfLiteral:
		if c != s.literal[0] {
			return 0, false
		}
		s.literal = s.literal[1:]
		if s.literal == "" {
			s.finish()
		}
		return 1, true
	}
	return 1, c == ' ' || c == '\n' || c == '\r' || c == '\t' || s.between(c)
}

// between takes a byte that is no part of a scalar or a name, or the first of one.
func (s *scanner) between(c byte) bool {
	closes := (c == ']' && s.open.kind == impl.Array) || (c == '}' && s.open.kind == impl.Object)
	switch state := s.state; {
	case closes && (state == anItemOrEnd || state == aKeyOrEnd || state == aCommaOrEnd):
		s.depth--
		s.finish()
	case state == aValue || state == anItemOrEnd:
		return s.begin(c)
	case c == '"' && (state == aKey || state == aKeyOrEnd):
		s.text.Reset()
		s.state = restOfKey
	case c == ':' && state == aColon, c == ',' && state == aCommaOrEnd && s.open.kind == impl.Array:
		s.state = aValue
	case c == ',' && state == aCommaOrEnd && s.open.kind == impl.Object:
		s.state = aKey
	default:
		return false
	}
	return true
}

// begin takes the first byte of a value.
func (s *scanner) begin(c byte) bool {
	enter := func(kind impl.Kinds, state expecting) {
		key := s.open.nextKey
		s.open.nextKey = ""
		s.open, s.state = s.open.add(key, kind), state
		s.text.Reset()
	}
	literal := func(kind impl.Kinds, text string) {
		enter(kind, restOfLiteral)
		s.open.text, s.literal = text, text[1:]
	}
	switch {
	case (c == '{' || c == '[') && s.depth == maxDepth:
		return false
	case c == '{':
		s.depth++
		enter(impl.Object, aKeyOrEnd)
	case c == '[':
		s.depth++
		enter(impl.Array, anItemOrEnd)
	case c == '"':
		enter(impl.String, restOfString)
	case c == 't':
		literal(impl.Boolean, "true")
	case c == 'f':
		literal(impl.Boolean, "false")
	case c == 'n':
		literal(impl.Null, "null")
	case beforeNumber.after(c) != notNumber:
		enter(impl.Number, restOfNumber)
		s.number = beforeNumber.after(c)
		s.text.WriteByte(c)
	default:
		return false
	}
	return true
}

func (s *scanner) finish() {
	s.open.complete = true
	s.open, s.state = s.open.parent, aCommaOrEnd
}

func (s *scanner) inNumber(c byte) (taken int, ok bool) {
	if next := s.number.after(c); next != notNumber {
		s.number = next
		s.text.WriteByte(c)
		return 1, true
	}
	if !s.number.mayEnd() {
		return 0, false
	}
	s.open.text = s.text.String()
	s.finish()
	return 0, true
}

func (s *scanner) inString(data []byte) (taken int, ok bool) {
	isPlain := func(c byte) bool { return c >= ' ' && c < utf8.RuneSelf && c != '"' && c != '\\' }
	for len(s.unfinished) == 0 && taken < len(data) && isPlain(data[taken]) {
		taken++
	}
	switch {
	case taken > 0:
		s.text.Write(data[:taken])
		s.grow(taken)
		return taken, true
	case len(s.unfinished) == 0 && data[0] == '"' && s.state == restOfKey:
		s.state = aColon
		s.repeatsKey = s.open.has(s.open.nextKey)
		return 1, !s.repeatsKey
	case len(s.unfinished) == 0 && data[0] == '"':
		s.finish()
		return 1, true
	}
	s.unfinished = append(s.unfinished, data[0])
	r := character(s.unfinished)
	if r >= 0 {
		s.unfinished = s.unfinished[:0]
		s.text.WriteRune(r)
		s.grow(1)
	}
	return 1, r != malformed
}

func (s *scanner) grow(characters int) {
	if s.state == restOfKey {
		s.open.nextKey = s.text.String()
		return
	}
	s.open.text = s.text.String()
	s.open.length += characters
}
