package idn

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The parameters of RFC 3492 section 5.
const (
	digits      = "abcdefghijklmnopqrstuvwxyz0123456789"
	base        = len(digits)
	tMin, tMax  = 1, 26
	skew, damp  = 38, 700
	initialBias = 72
	initialN    = 0x80
)

// maxDelta exceeds any delta in a label of 63 code points, and keeps the sums within 32 bits.
const maxDelta = 1 << 27

// decodePunycode follows RFC 3492 section 6.2, for lower-case letters, digits and hyphens.
func decodePunycode(code string) (label []rune, ok bool) {
	if end := strings.LastIndexByte(code, '-'); end > 0 {
		label, code = []rune(code[:end]), code[end+1:]
	}
	n, i, bias := initialN, 0, initialBias
	for first := true; code != ""; first = false {
		delta := 0
		for weight, k := 1, base; ; k += base {
			if code == "" {
				return nil, false
			}
			digit := strings.IndexByte(digits, code[0])
			if digit < 0 || digit > (maxDelta-delta)/weight {
				return nil, false
			}
			code, delta = code[1:], delta+digit*weight
			t := threshold(k, bias)
			if digit < t {
				break
			}
			weight = min(weight, maxDelta/(base-t)+1) * (base - t)
		}
		size := len(label) + 1
		bias = adapt(delta, size, first)
		n, i = n+(i+delta)/size, (i+delta)%size
		if n > utf8.MaxRune {
			return nil, false
		}
		label = slices.Insert(label, i, rune(n))
		i++
	}
	return label, true
}

// encodePunycode follows RFC 3492 section 6.3, for at most 63 code points.
func encodePunycode(label []rune) string {
	var code []byte
	for _, r := range label {
		if r < initialN {
			code = append(code, byte(r))
		}
	}
	basic := len(code)
	if basic > 0 {
		code = append(code, '-')
	}
	n, delta, bias, done := rune(initialN), 0, initialBias, basic
	for _, next := range slices.Sorted(slices.Values(label)) {
		if next < n {
			continue
		}
		delta += int(next-n) * (done + 1)
		for _, r := range label {
			if r < next {
				delta++
			} else if r == next {
				code = appendDelta(code, delta, bias)
				bias = adapt(delta, done+1, done == basic)
				delta, done = 0, done+1
			}
		}
		n, delta = next+1, delta+1
	}
	return string(code)
}

func appendDelta(code []byte, delta, bias int) []byte {
	for k := base; ; k += base {
		t := threshold(k, bias)
		if delta < t {
			return append(code, digits[delta])
		}
		code = append(code, digits[t+(delta-t)%(base-t)])
		delta = (delta - t) / (base - t)
	}
}

func threshold(k, bias int) int {
	return min(max(k-bias, tMin), tMax)
}

func adapt(delta, size int, first bool) int {
	if first {
		delta /= damp
	} else {
		delta /= 2
	}
	delta += delta / size
	k := 0
	for ; delta > (base-tMin)*tMax/2; k += base {
		delta /= base - tMin
	}
	return k + (base-tMin+1)*delta/(delta+skew)
}
