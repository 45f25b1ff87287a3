package impl

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// Strings are searched eight bytes at a time, with arithmetic on one word.
const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// word returns the eight bytes at s[i:]. The compiler makes one load of it, and no copy.
func word(s string, i int) uint64 { return binary.LittleEndian.Uint64([]byte(s[i : i+8])) }

// paddedWord is word without bounds checks, which would be a third of the scanning loop. It is sound
// for any i up to the end of a padded text, and no scanner steps over the zero byte that is there.
func paddedWord(s string, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

// paddedByte is the same for one byte.
func paddedByte(s string, i int) byte {
	return *(*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))
}

// masks is a variable so that its words are operands. As constants, each would take an instruction
// of its own in every turn of a loop.
var masks = struct{ flip, belowQuote, backslash, low, high uint64 }{
	lowBits * 0x02, lowBits * 0x21, lowBits * '\\', lowBits, highBits,
}

// special sets the high bit of the first byte of w that is a quote, a backslash, a control
// character or not ASCII. Borrows may set it in later bytes too.
func special(w uint64) uint64 {
	// Flipping bit 1 moves the quote (0x22) to 0x20, next to the control characters.
	return (((w ^ masks.flip) - masks.belowQuote) | ((w ^ masks.backslash) - masks.low) | w) & masks.high
}

// plainUntil returns the offset of the first special byte of s from i on, or len(s).
func plainUntil(s string, i int) int {
	for ; i+8 <= len(s); i += 8 {
		if m := special(word(s, i)); m != 0 {
			return i + bits.TrailingZeros64(m)>>3
		}
	}
	for ; i < len(s); i++ {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' || c >= 0x80 {
			break
		}
	}
	return i
}

// colons sets the high bit of each byte of w that is a colon. Borrows may set it in the byte after one too.
func colons(w uint64) uint64 { return ((w ^ lowBits*':') - lowBits) &^ w & highBits }

// bracesAndZeros sets the high bit of the first byte of w that is zero, or from '{' to the end of ASCII.
func bracesAndZeros(w uint64) uint64 {
	fromBrace := (w &^ highBits) + lowBits*(0x80-'{')
	return ((w - lowBits) | fromBrace) &^ w & highBits
}
