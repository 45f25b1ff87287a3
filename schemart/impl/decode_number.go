package impl

import (
	"encoding/json"
	"sort"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/schemart"
)

// number reads a number's literal. It returns "0" for what is no number.
func (d *Decoder) number() (string, numberForm) {
	start := d.pos
	end, form := scanNumber(d.src, start)
	if form > withFractionOrExponent {
		d.Refuse()
		return "0", digitsOnly
	}
	d.pos = end
	return d.src[start:end], form
}

// Number reads a number as it is written.
func (d *Decoder) Number() json.Number {
	literal, _ := d.number()
	return json.Number(d.keep(literal))
}

// smallCount reads the commonest sort of number, if that comes next: up to 15 digits and nothing else.
func (d *Decoder) smallCount() (n int64, ok bool) {
	const mostDigits = 15
	s, i := d.src, d.pos
	c := paddedByte(s, i)
	leadingZero := c == '0'
	for ; isDigit(c); c = paddedByte(s, i) {
		n = n*10 + int64(c-'0')
		i++
	}
	digits := i - d.pos
	goesOn := c == '.' || c|0x20 == 'e'
	if digits == 0 || digits > mostDigits || goesOn || (leadingZero && digits > 1) {
		return 0, false
	}
	d.pos = i
	return n, true
}

// Int reads a number with a whole value.
func (d *Decoder) Int() int64 {
	if n, ok := d.smallCount(); ok {
		return n
	}
	start := d.pos
	literal, form := d.number()
	if form == digitsOnly && len(literal) <= 18 {
		n, _ := shortDigits(literal)
		return n
	}
	d.mayGrow = true
	n, ok := ExactInt(literal)
	if !ok {
		d.overflowAt(start, "int64")
	} else if d.watchSpelling && form != digitsOnly {
		d.changed = append(d.changed, misfit{start: start, end: d.pos, goType: "int64", encoded: strconv.FormatInt(n, 10)})
	}
	return n
}

// StrictInt reads an integer that is written without fraction or exponent, as draft 4 demands.
func (d *Decoder) StrictInt() int64 {
	if n, ok := d.smallCount(); ok {
		return n
	}
	_, form := scanNumber(d.src, d.pos)
	d.Assert(form == digitsOnly)
	return d.Int()
}

// WatchSpelling is for a schema whose verdict may change when 1.0 is encoded again as 1.
func (d *Decoder) WatchSpelling() { d.watchSpelling = true }

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14}

// Float reads a number, rounded to the nearest float64.
func (d *Decoder) Float() float64 {
	if n, ok := d.smallCount(); ok {
		return float64(n)
	}
	start := d.pos
	literal, form := d.number()
	if len(literal) <= 15 && !d.watchSpelling {
		// Up to 15 digits survive a float64, and one exact division rounds correctly.
		if n, places := shortDigits(literal); places >= 0 {
			return float64(n) / powersOfTen[places]
		}
	}
	d.mayGrow = true
	f, exact := ExactFloat(literal)
	if exact && !d.watchSpelling {
		return f
	}
	_, isInt := ExactInt(literal)
	if losesWholeDigits := isInt && !exact; !Finite(f) || losesWholeDigits {
		d.overflowAt(start, "float64")
		return 0
	}
	encoded := string(appendFloat(nil, f))
	if !exact || (form == digitsOnly) == strings.ContainsAny(encoded, ".e") {
		d.changed = append(d.changed, misfit{start: start, end: d.pos, goType: "float64", encoded: encoded})
	}
	return f
}

// shortDigits returns the digits of a short literal as one integer, and how many follow the point.
// That count is -1 if the literal has an exponent.
func shortDigits(literal string) (n int64, places int) {
	for i := range len(literal) {
		switch c := literal[i]; {
		case isDigit(c):
			n = n*10 + int64(c-'0')
		case c == '.':
			places = len(literal) - i - 1
		case c != '-':
			return 0, -1
		}
	}
	if literal[0] == '-' {
		n = -n
	}
	return n, places
}

func (d *Decoder) overflowAt(start int, goType string) {
	d.overflow = &misfit{start: start, end: d.pos, goType: goType}
	d.Refuse()
}

// checkRounding gives the verdict on a valid document, which e has indexed, some of whose numbers
// changed: it must still be valid when it is encoded again.
func (d *Decoder) checkRounding(e *engine, s *Schema) error {
	other := newEngine()
	defer other.release()
	breaks := func(last int) bool {
		var b strings.Builder
		from := 0
		for _, n := range d.changed[:last+1] {
			b.WriteString(d.src[from:n.start])
			b.WriteString(n.encoded)
			from = n.end
		}
		b.WriteString(d.src[from:])
		return other.validate(s, b.String()) != nil
	}
	last := len(d.changed) - 1
	if !d.refused && !breaks(last) {
		return nil
	}
	return d.changed[sort.Search(last, breaks)].rangeError(e, s)
}

// misfit is a number, or the value for a user's type, that is not held as it was written.
type misfit struct {
	start, end int
	goType     string
	encoded    string
	cause      error // why a type of the user's refused the value
}

func (n *misfit) rangeError(e *engine, s *Schema) error {
	v, _ := e.at(n.start)
	where := locator{doc: &e.index}
	e.markSecrets(0, s)
	value, hadSecrets := e.withoutSecrets(v)
	cause := n.cause
	if hadSecrets && cause != nil {
		cause = withheldError{cause}
	}
	return &schemart.RangeError{Pointer: where.pointer(v), Value: value, Type: n.goType, Err: cause}
}
