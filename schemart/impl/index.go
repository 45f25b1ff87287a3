package impl

import (
	"iter"
	"sort"
	"strings"
)

// A ref is a value's place in index.tokens.
type ref = int32

// token is one value, or one member's name. An object's names and values alternate after it.
type token struct {
	start, end int32 // offsets in the text, quotes included
	next       ref   // the first token after this value
	// size counts items or members. For an escaped string it is the place in index.unescaped, from 1.
	size  int32
	kind  Kinds
	flags tokenFlags
}

type tokenFlags uint8

const (
	hasEscapes  tokenFlags = 1 << iota
	hasFraction            // or an exponent
	memoised               // the engine has remembered a result for this value
	secret                 // no message may show this value
)

// index is a checked JSON value laid out flat, so that the engine can step over any part of it.
type index struct {
	src       string // padded
	tokens    []token
	unescaped []string
	err       error
	repeated  string // the pointer of the duplicate key, if that is the error
}

// readDocument indexes src, which must hold exactly one value.
func (x *index) readDocument(src string) error {
	if err := x.readValue(src, skipSpace(src, 0), 0); err != nil {
		return err
	}
	if i := skipSpace(src, int(x.tokens[0].end)); i != len(src)-len(padding) {
		return unexpected(src, i, "the end of the document")
	}
	return nil
}

// readValue indexes the value that starts at an offset, below depth open containers.
func (x *index) readValue(src string, offset, depth int) error {
	clear(x.unescaped)
	*x = index{src: src, tokens: x.tokens[:0], unescaped: x.unescaped[:0]}
	if x.value(offset, depth) < 0 {
		x.tokens = x.tokens[:0]
	}
	return x.err
}

func (x *index) fail(err error) int {
	x.err = err
	return -1
}

func (x *index) add(kind Kinds, start, end int, flags tokenFlags) int {
	// Filling the token in place is far quicker than copying one that was just written.
	x.tokens = append(x.tokens, token{})
	t := &x.tokens[len(x.tokens)-1]
	t.start, t.end, t.next, t.kind, t.flags = int32(start), int32(end), ref(len(x.tokens)), kind, flags
	return end
}

// value and the methods that it calls return the offset after the value, or -1 with x.err set.
func (x *index) value(i, depth int) int {
	switch c := x.src[i]; {
	case c == '"':
		return x.string(i)
	case c == '{':
		return x.container(Object, '}', i, depth)
	case c == '[':
		return x.container(Array, ']', i, depth)
	case c == '-' || isDigit(c):
		return x.number(i)
	case c == 't':
		return x.literal(Boolean, "true", i)
	case c == 'f':
		return x.literal(Boolean, "false", i)
	case c == 'n':
		return x.literal(Null, "null", i)
	default:
		return x.fail(unexpected(x.src, i, "a value"))
	}
}

func (x *index) literal(kind Kinds, text string, i int) int {
	switch rest := x.src[i : len(x.src)-len(padding)]; {
	case strings.HasPrefix(rest, text):
		return x.add(kind, i, i+len(text), 0)
	case strings.HasPrefix(text, rest):
		return x.fail(truncated(x.src, text))
	default:
		return x.fail(unexpected(x.src, i, "a value"))
	}
}

func (x *index) string(i int) int {
	end := nextSpecial(x.src, i+1)
	if x.src[end] == '"' {
		return x.add(String, i, end+1, 0)
	}
	end, escaped, ok := scanString(x.src, end)
	if !ok {
		return x.fail(stringFault(x.src, end))
	}
	if !escaped {
		return x.add(String, i, end+1, 0)
	}
	return x.add(String, i, end+1, hasEscapes)
}

func (x *index) number(i int) int {
	end, form := scanNumber(x.src, i)
	switch {
	case form == digitsOnly:
		return x.add(Integer, i, end, 0)
	case form != withFractionOrExponent:
		return x.fail(numberFault(x.src, end, form))
	case parseDecimal(x.src[i:end]).isWhole():
		return x.add(Integer, i, end, hasFraction)
	default:
		return x.add(Fraction, i, end, hasFraction)
	}
}

func (x *index) container(kind Kinds, closer byte, i, depth int) int {
	if depth >= maxDepth {
		return x.fail(tooDeep())
	}
	s, self, size := x.src, ref(len(x.tokens)), int32(0)
	x.add(kind, i, i, 0)
	for i = skipSpace(s, i+1); s[i] != closer; size++ {
		if size > 0 {
			if s[i] != ',' {
				return x.fail(unexpected(s, i, "',' or '"+string(closer)+"'"))
			}
			comma := i
			i = skipSpace(s, i+1)
			if s[i] == closer {
				return x.fail(syntaxError(s, comma, "JSON has no trailing commas; remove this one"))
			}
		}
		if kind == Object {
			i = x.name(i)
			if i < 0 {
				return i
			}
		}
		i = x.value(i, depth+1)
		if i < 0 {
			return i
		}
		i = skipSpace(s, i)
	}
	t := &x.tokens[self]
	t.end, t.next, t.size = int32(i+1), ref(len(x.tokens)), size
	if kind == Object && size > 1 {
		if key := x.repeatedKey(self); key > 0 {
			x.repeated = x.openPointer(key)
			return x.fail(syntaxError(s, int(x.tokens[key].start), "duplicate key "+quote(x.text(key))+"; keep one"))
		}
	}
	return i + 1
}

// name reads a member's name and its colon.
func (x *index) name(i int) int {
	if x.src[i] != '"' {
		return x.fail(unexpected(x.src, i, "a member name in double quotes"))
	}
	i = x.string(i)
	if i < 0 {
		return i
	}
	i = skipSpace(x.src, i)
	if x.src[i] != ':' {
		return x.fail(unexpected(x.src, i, "':'"))
	}
	return skipSpace(x.src, i+1)
}

// repeatedKey returns the first key of an object that an earlier one equals, or 0.
func (x *index) repeatedKey(object ref) ref {
	if size := x.tokens[object].size; size > 24 {
		seen := make(map[string]struct{}, size)
		for n, key := range x.members(object) {
			seen[x.text(key)] = struct{}{}
			if len(seen) == n { // it did not grow
				return key
			}
		}
		return 0
	}
	// A bit for each length and last byte spares most small objects any comparison.
	var seen uint64
	for _, key := range x.members(object) {
		name := x.text(key)
		bit := uint64(1)
		if name != "" {
			bit <<= (len(name)*7 + int(name[len(name)-1])) & 63
		}
		if seen&bit != 0 && x.member(object, name) != key+1 {
			return key
		}
		seen |= bit
	}
	return 0
}

// members yields the position and the key of each member. The member's value is key+1.
func (x *index) members(object ref) iter.Seq2[int, ref] {
	return func(yield func(int, ref) bool) {
		for n, key, end := 0, object+1, x.tokens[object].next; key < end && yield(n, key); n++ {
			key = x.tokens[key+1].next
		}
	}
}

// items yields the position and the value of each item.
func (x *index) items(array ref) iter.Seq2[int, ref] {
	return func(yield func(int, ref) bool) {
		for n, item, end := 0, array+1, x.tokens[array].next; item < end && yield(n, item); n++ {
			item = x.tokens[item].next
		}
	}
}

// member returns the value of an object's member, or 0.
func (x *index) member(object ref, name string) ref {
	for _, key := range x.members(object) {
		// Most keys are ruled out by their length, quotes included.
		if t := &x.tokens[key]; (int(t.end-t.start) == len(name)+2 || t.flags&hasEscapes != 0) && x.text(key) == name {
			return key + 1
		}
	}
	return 0
}

// raw returns a value as it was written.
func (x *index) raw(v ref) string { return x.src[x.tokens[v].start:x.tokens[v].end] }

// text returns a string's content.
func (x *index) text(v ref) string {
	t := &x.tokens[v]
	if t.flags&hasEscapes != 0 {
		return x.unescape(t)
	}
	return x.src[t.start+1 : t.end-1]
}

// unescape waits until a string's content is asked for, which that of most strings never is.
func (x *index) unescape(t *token) string {
	if t.size == 0 {
		var buf [256]byte
		x.unescaped = append(x.unescaped, string(appendUnescaped(buf[:0], x.src, int(t.start+1), int(t.end-1))))
		t.size = int32(len(x.unescaped))
	}
	return x.unescaped[t.size-1]
}

// at returns the value that starts at an offset, if the index covers it.
func (x *index) at(offset int) (ref, bool) {
	v := sort.Search(len(x.tokens), func(i int) bool { return int(x.tokens[i].start) >= offset })
	return ref(v), v < len(x.tokens) && int(x.tokens[v].start) == offset
}

// appendCompact appends a value without spaces or needless escapes, and without the members whose
// values are in omit.
func (x *index) appendCompact(dst []byte, v ref, omit map[ref]bool) []byte {
	switch x.tokens[v].kind {
	case String:
		return AppendQuoted(dst, x.text(v))
	case Array:
		dst = append(dst, '[')
		for _, item := range x.items(v) {
			dst = x.appendCompact(separate(dst, '['), item, omit)
		}
		return append(dst, ']')
	case Object:
		dst = append(dst, '{')
		for _, key := range x.members(v) {
			if !omit[key+1] {
				dst = append(AppendQuoted(separate(dst, '{'), x.text(key)), ':')
				dst = x.appendCompact(dst, key+1, omit)
			}
		}
		return append(dst, '}')
	default:
		return append(dst, x.raw(v)...)
	}
}

// separate appends a comma, unless dst ends with the opener of the current container.
func separate(dst []byte, opener byte) []byte {
	if dst[len(dst)-1] != opener {
		return append(dst, ',')
	}
	return dst
}

// quote shows a document's string in a message: short, and with nothing that steers a terminal.
func quote(s string) string {
	const most = 60
	if len(s) <= most {
		return spell(s)
	}
	count := 0
	for i := range s {
		count++
		if count > most {
			return spell(s[:i]) + "…"
		}
	}
	return spell(s)
}
