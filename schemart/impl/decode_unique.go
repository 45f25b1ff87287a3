package impl

import (
	"math/bits"
	"unsafe"
)

// looksUnique reports whether the items of the array that has just been read surely all differ. It gives
// each a fingerprint that equal values share, in one quick pass over their text. Where two fingerprints
// are the same, it leaves the verdict to the engine.
func (d *Decoder) looksUnique(start int) bool {
	if d.refused || d.src[start] != '[' || d.hasReadTooMuch() {
		return false
	}
	d.reread += d.pos - start
	s := d.src
	prints := make([]uint64, 0, 32) // on the stack
	for i := start; s[i] != ']'; {
		var sum uint64
		sum, i = fingerprint(s, i+1)
		prints = append(prints, sum)
	}
	return Unique(prints)
}

// fingerprint adds up the scalars and keys of the item at s[i], each mixed with the key before it. A sum
// does not depend on the order of members. It returns the offset of the comma or bracket after the item.
func fingerprint(s string, i int) (sum uint64, end int) {
	var key uint64
	for depth := 0; ; i++ {
		switch c := s[i]; c {
		case '"':
			end := nextSpecial(s, i+1)
			escaped := false
			if s[end] != '"' {
				end, escaped, _ = scanString(s, end)
			}
			var text uint64
			if escaped {
				text = hashEscaped(s, i+1, end)
			} else {
				text = hashText(s, i+1, end)
			}
			sum += mix(key, text)
			key = text
			i = end
		case '{', '[':
			key = 0
			depth++
		case '}', ']', ',':
			if depth == 0 {
				return sum, i
			}
			if c != ',' {
				depth--
			}
			key = 0
		case 't':
			sum += mix(key, 1)
		case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
			end, _ := scanNumber(s, i)
			sum += mix(key, hashNumber(s[i:end]))
			i = end - 1
		}
	}
}

// hashNumber is the same for 10, 1.0e1 and 10.00.
func hashNumber(literal string) uint64 {
	n := parseDecimal(literal)
	if n.sign() == 0 {
		return 0
	}
	hash := uint64(n.point)
	for i := range n.length() {
		hash = hash*31 + uint64(n.digit(i))
	}
	return hash * uint64(n.sign())
}

// hashText hashes s[from:to], a part of a padded text.
func hashText(s string, from, to int) uint64 {
	hash := uint64(to - from)
	for ; from+8 <= to; from += 8 {
		hash = mix(hash, paddedWord(s, from))
	}
	return mix(hash, paddedWord(s, from)&(1<<(8*uint(to-from))-1))
}

// hashEscaped is hashText for what the content of a string with escapes stands for.
func hashEscaped(s string, from, to int) uint64 {
	var buffer [256]byte
	text := appendUnescaped(buffer[:0], s, from, to)
	size := len(text)
	text = append(text, padding...)
	return hashText(unsafe.String(&text[0], len(text)), 0, size)
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}
