package impl

import (
	"strings"
	"unicode"
)

// Nearest returns the known name that name is most likely a slip for, if any is close. Letter
// case and separators do not count.
func Nearest(name string, known []string) (string, bool) {
	const longest = 64
	if len(name) > longest {
		return "", false
	}
	var nameBuf, otherBuf [longest]rune
	var row [3][longest + 1]int
	a := fold(nameBuf[:0], name)
	best, bestDistance := "", min(len(a)/3, 3)+1
	for _, other := range known {
		if len(other) > longest {
			continue
		}
		b := fold(otherBuf[:0], other)
		if max(len(a)-len(b), len(b)-len(a)) >= bestDistance {
			continue
		}
		// The edit distance, where swapping two neighbours is one edit.
		for i := 0; i <= len(a); i++ {
			this, previous, before := &row[i%3], &row[(i+2)%3], &row[(i+1)%3]
			this[0] = i
			for j := 1; j <= len(b); j++ {
				switch {
				case i == 0:
					this[j] = j
				case a[i-1] == b[j-1]:
					this[j] = previous[j-1]
				default:
					this[j] = 1 + min(previous[j], this[j-1], previous[j-1])
					if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
						this[j] = min(this[j], 1+before[j-2])
					}
				}
			}
		}
		if distance := row[len(a)%3][len(b)]; distance < bestDistance {
			best, bestDistance = other, distance
		}
	}
	return best, bestDistance <= min(len(a)/3, 3)
}

func fold(dst []rune, name string) []rune {
	for _, r := range name {
		if !strings.ContainsRune("_- ", r) {
			dst = append(dst, unicode.ToLower(r))
		}
	}
	return dst
}
