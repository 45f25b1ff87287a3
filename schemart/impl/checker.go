package impl

import (
	"encoding/json"
	"math"
	"sync"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart"
)

// Checker serves the generated functions that check a value's fields directly. Like the decoder,
// they only ever decide that a value is fine; when in doubt, Revalidate has the last word.
type Checker struct {
	depth int
	size  int // no less than the length of the value's encoding, where generated code calls Count
	// doubts has a bit for each depth at which some rule of the value could not be decided.
	doubts  uint64
	scratch *scratch
}

var checkers = sync.Pool{New: func() any { return &Checker{scratch: new(scratch)} }}

// Check gives the verdict on a generated value: from its fields if check finds it valid, and otherwise by
// encoding and parsing it. If it called CheckWithin, the compiler would write both for each of the user's types.
//
//go:noinline
func Check[T Appender](v *T, check func(*Checker, *T) bool) error {
	c := openChecker()
	if c.close(check(c, onStack(v)), math.MaxInt) {
		return nil
	}
	return Revalidate(*v, any(new(T)).(json.Unmarshaler))
}

// CheckWithin is Check for a schema that limits the bytes of a document.
//
//go:noinline
func CheckWithin[T Appender](limit int, v *T, check func(*Checker, *T) bool) error {
	c := openChecker()
	if c.close(check(c, onStack(v)), limit) {
		return nil
	}
	return Revalidate(*v, any(new(T)).(json.Unmarshaler))
}

//go:noinline
func openChecker() *Checker { return checkers.Get().(*Checker) }

// close gives the checker back to its pool, and reports whether a value that has passed is within a limit too.
//
//go:noinline
func (c *Checker) close(passed bool, limit int) bool {
	valid := passed && c.Within(limit)
	c.depth, c.size, c.doubts = 0, 0, 0
	checkers.Put(c)
	return valid
}

// MaxInlineDepth is how many levels of JSON may lie between two calls of Enter.
const MaxInlineDepth = 16

// Enter begins a value that may contain itself, and reports whether it is surely not too deep.
func (c *Checker) Enter() bool {
	c.depth++
	return c.depth < maxDepth/MaxInlineDepth
}

// Leave ends such a value, and returns true.
func (c *Checker) Leave() bool {
	c.depth--
	return true
}

// Doubt notes that the fields alone cannot show the current value to be valid, and returns true.
func (c *Checker) Doubt() bool {
	c.doubts |= 1 << c.depth
	return true
}

// Mark returns the current value, for rules that are shared with a decoder.
func (c *Checker) Mark() Mark { return Mark{checker: c} }

// Settle is Leave for a value that may have raised a doubt. If it has, this one value is encoded and parsed.
//
//go:noinline
func Settle[T any](c *Checker, v *T, encode func(*Encoder, *T), decode func(*Decoder, *T)) bool {
	if c.doubts&(1<<c.depth) == 0 {
		return c.Leave()
	}
	held := borrow[T](c.scratch)
	copied := extend[T](held)
	*copied = *v
	valid := c.reparse(func(e *Encoder) { encode(e, copied) }, func(d *Decoder) {
		clear(itemsOf[T](held))
		decode(d, copied)
	})
	giveBack[T](held)
	return valid && c.Leave()
}

func (c *Checker) reparse(encode func(*Encoder), decode func(*Decoder)) bool {
	c.doubts &^= 1 << c.depth
	buf := buffers.Get().(*[]byte)
	e := OpenEncoder((*buf)[:0])
	encode(e)
	text, err := e.Close()
	defer keepBuffer(buf, text)
	if err != nil {
		return false
	}
	c.size += len(text)
	d := openDecoder(text)
	defer d.close()
	d.depth = c.depth * MaxInlineDepth
	decode(d)
	return !d.refused && len(d.changed) == 0
}

// Count adds bytes of the encoding other than strings, and returns true.
func (c *Checker) Count(n int) bool {
	c.size += n
	return true
}

// Within reports whether the encoding surely takes at most limit bytes.
func (c *Checker) Within(limit int) bool { return c.size+LongestScalar <= limit }

// String reports whether s can be encoded.
func (c *Checker) String(s string) bool {
	const longestEscape = len(`\u0000`)
	c.size += longestEscape*len(s) + len(`"":,`)
	return utf8.ValidString(s)
}

// Strings reports whether all the items can be encoded.
func (c *Checker) Strings(items []string) bool {
	c.size += len("[]")
	for _, item := range items {
		if !c.String(item) {
			return false
		}
	}
	return true
}

// Number reports whether n can be encoded.
func (c *Checker) Number(n json.Number) bool {
	c.size += len(n)
	return IsNumber(n)
}

// Any reports whether a value is of a type that a decoder makes, and can be encoded.
func (c *Checker) Any(value any) bool {
	c.size += LongestScalar
	switch v := value.(type) {
	case nil, bool, int, schemart.JSONNull:
		return true
	case string:
		return c.String(v)
	case json.Number:
		return c.Number(v)
	case float64:
		return Finite(v)
	case map[string]any:
		return c.AnyObject(v)
	case []any:
		return c.AnyArray(v)
	default:
		return false
	}
}

// LongestScalar bounds the encoding of an int64, a float64, a boolean or null, with a comma.
const LongestScalar = 32

// AnyObject is Any for the members of an object.
func (c *Checker) AnyObject(members map[string]any) bool {
	if !c.Enter() {
		return false
	}
	for key, value := range members {
		if !c.String(key) || !c.Any(value) {
			return false
		}
	}
	return c.Leave()
}

// AnyArray is Any for the items of an array.
func (c *Checker) AnyArray(items []any) bool {
	if !c.Enter() {
		return false
	}
	for _, item := range items {
		if !c.Any(item) {
			return false
		}
	}
	return c.Leave()
}

// ExactlyOne reports whether exactly one of a union's variants is set.
//
//go:noinline
func ExactlyOne(set ...bool) bool { return countSet(set) == 1 }

// Finite reports whether JSON can hold f.
func Finite(f float64) bool { return f-f == 0 }

// IsNumber reports whether n is a JSON number within the limits.
func IsNumber(n json.Number) bool {
	if n == "" {
		return false
	}
	end, form := scanNumber(string(n)+"\x00", 0)
	return end == len(n) && form <= withFractionOrExponent
}
