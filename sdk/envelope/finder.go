package envelope

import (
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/sdk/envelope/internal/repair"
)

// A finder knows documents by their syntax.
type finder interface {
	// isScalar reports whether a whole text is a string, a number or a literal.
	isScalar(text string) bool
	// bounds returns zero where no object or array starts at i. It is asked from left to right.
	bounds(s string, i int) bounds
}

// bounds says where a candidate ends, and how.
type bounds struct {
	end       int
	open, cut bool
}

// strictFinder takes only double quotes for those of a string.
type strictFinder struct{}

func (strictFinder) isScalar(text string) bool { return isScalar(text) }

func (strictFinder) bounds(s string, i int) bounds {
	if !opensDocument(s, i) {
		return bounds{}
	}
	return documentEnd(s, i, 0)
}

// sloppyFinder serves one text. It knows a bracket within single quotes or a comment from one that counts.
type sloppyFinder struct {
	// reached keeps any text from being read twice in vain, so the work is linear.
	reached int
}

func (*sloppyFinder) isScalar(text string) bool {
	return isScalar(text) || (!strings.ContainsAny(text, "[{") && repair.Read(text) != nil)
}

// read returns nil where no bracket stands at i, or where that has been read before.
func (f *sloppyFinder) read(s string, i int) (r *repair.Reader, isRead bool) {
	if i < f.reached || (s[i] != '{' && s[i] != '[') {
		return nil, false
	}
	r = &repair.Reader{Text: s, Position: i}
	isRead = r.Value() != nil
	f.reached = r.Reached
	return r, isRead
}

func (f *sloppyFinder) bounds(s string, i int) bounds {
	if !opensDocument(s, i) && !opensSloppily(s, i) {
		return bounds{}
	}
	r, isRead := f.read(s, i)
	switch {
	case isRead && (goesOn(s, r.Position) || (r.IsMended && bareMemberFollows(s, r.Position))):
		return documentEnd(s, r.Position, 1)
	case isRead:
		return bounds{end: r.Position}
	case r == nil || !r.IsSure:
		return strictFinder{}.bounds(s, i)
	case r.Reached == len(s):
		return bounds{end: len(s), open: true, cut: true}
	}
	if counted := documentEnd(s, i, 0); counted.end > r.Position {
		return counted
	}
	return documentEnd(s, r.Position, r.Depth)
}

// skip steps over a sloppy document, whose strings may hold tags such as <think>, or else over one byte.
func (f *sloppyFinder) skip(s string, i int) int {
	if r, isRead := f.read(s, i); isRead {
		return r.Position
	}
	return i + 1
}

func opensSloppily(s string, i int) bool {
	if s[i] != '{' && s[i] != '[' {
		return false
	}
	next, _ := utf8.DecodeRuneInString(s[skipSpace(s, i+1):])
	return strings.ContainsRune(repair.Quotes+"#,", next)
}

func bareMemberFollows(s string, i int) bool {
	return has(s, i, ",") && repair.IsBareKeyAt(s, skipSpace(s, skipSpace(s, i)+1))
}
