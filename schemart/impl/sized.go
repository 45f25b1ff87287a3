package impl

import (
	"reflect"
	"strconv"
	"strings"
)

// sized is the integers other than int64 that a format or a bound may call for.
type sized interface{ ~int32 | ~uint32 | ~uint64 }

// ReadSized reads a number with a whole value.
//
//go:noinline
func ReadSized[T sized](d *Decoder, into *T) {
	start := d.pos
	if n, isSmall := d.smallCount(); isSmall {
		*into = T(n)
		if int64(*into) != n {
			d.overflowAt(start, reflect.TypeFor[T]().Kind().String())
		}
		return
	}
	literal, form := d.number()
	d.mayGrow = true
	digits := wholeDigits(literal)
	goType := reflect.TypeFor[T]().Kind()
	var err error
	if goType == reflect.Int32 {
		var n int64
		n, err = strconv.ParseInt(digits, 10, 32)
		*into = T(n)
	} else {
		var n uint64
		n, err = strconv.ParseUint(digits, 10, reflect.TypeFor[T]().Bits())
		*into = T(n)
	}
	if err != nil {
		d.overflowAt(start, goType.String())
	} else if d.watchSpelling && form != digitsOnly {
		d.changed = append(d.changed, misfit{start: start, end: d.pos, goType: goType.String(), encoded: digits})
	}
}

// ReadStrictSized reads an integer that is written without fraction or exponent.
func ReadStrictSized[T sized](d *Decoder, into *T) {
	_, form := scanNumber(d.src, d.pos)
	d.Assert(form == digitsOnly)
	ReadSized(d, into)
}

// ReadOptionalSized is ReadSized into a new variable.
func ReadOptionalSized[T sized](d *Decoder, member **T) { ReadSized(d, New(d, member)) }

// ReadOptionalStrictSized is ReadStrictSized into a new variable.
func ReadOptionalStrictSized[T sized](d *Decoder, member **T) { ReadStrictSized(d, New(d, member)) }

// WriteSized writes an integer.
func WriteSized[T sized](e *Encoder, v *T) {
	if *v < 0 {
		e.Int(int64(*v))
	} else {
		e.Uint(uint64(*v))
	}
}

// Uint writes an integer.
func (e *Encoder) Uint(n uint64) { e.buf = strconv.AppendUint(e.buf, n, 10) }

// wholeDigits spells a literal as an integer, such as "1200" for 1.2e3. It returns "" for a fraction, and for what
// is far too large for any integer type.
func wholeDigits(literal string) string {
	if n, fits := ExactInt(literal); fits {
		return strconv.FormatInt(n, 10)
	}
	if f, _ := ExactFloat(literal); f < 1<<62 || f > 1<<65 || !IsWhole(literal) {
		return ""
	}
	// It is near 1e19, so its digits are the significant ones and some zeros.
	mantissa, _, _ := strings.Cut(strings.ToLower(literal), "e")
	digits := strings.Trim(strings.Replace(mantissa, ".", "", 1), "0")
	for len(digits) <= 20 && compareLiterals(digits, literal) < 0 {
		digits += "0"
	}
	return digits
}
