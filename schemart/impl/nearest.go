package impl

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// Nearest returns the known name that name is most likely a slip for, if any is close. Letter
// case and separators do not count.
func Nearest(name string, known []string) (string, bool) {
	if len(name) > longestName || len(known) == 0 {
		return "", false
	}
	return nearest(name, known)
}

// suggestionBudget bounds the search for near names in one document. A search costs the length of the
// name for each name that it is compared with. Once the budget is spent, messages suggest nothing.
const suggestionBudget = 50_000

// affordsSuggestion charges for a search among some names, if there is any budget left.
func (e *engine) affordsSuggestion(name string, known int) bool {
	if e.suggestionBudget <= 0 {
		return false
	}
	e.suggestionBudget -= min(utf8.RuneCountInString(name)+1, longestName) * known
	return true
}

// longestName bounds the work of comparing two names.
const longestName = 64

func nearest(name string, known []string) (string, bool) {
	var nameBuf, otherBuf [longestName]rune
	var row [3][longestName + 1]int
	a := fold(nameBuf[:0], name)
	limit := mostEdits(len(a))
	best, bestDistance := "", limit+1
	for _, other := range known {
		if len(other) > longestName {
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
	return best, bestDistance <= limit
}

// mostEdits is how far a name of some length may be from the one that was meant.
func mostEdits(length int) int { return min(length/3, 3) }

// fold appends a name in lower case and without separators.
func fold(dst []rune, name string) []rune {
	for _, r := range name {
		if !isSeparator(r) {
			dst = append(dst, unicode.ToLower(r))
		}
	}
	return dst
}

func isSeparator(r rune) bool { return r == '_' || r == '-' || r == ' ' }

// letters returns a bit for each character of a name that counts.
func letters(name string) (set uint64) {
	for _, r := range name {
		if 'a' <= r && r <= 'z' {
			set |= 1 << (r & 63)
		} else if !isSeparator(r) {
			set |= 1 << (unicode.ToLower(r) & 63)
		}
	}
	return set
}

// mayBeNear rules out most names cheaply: an edit takes at most one letter away, and adds one.
func mayBeNear(name string, own, other uint64) bool {
	return max(bits.OnesCount64(own&^other), bits.OnesCount64(other&^own)) <= mostEdits(len(name))
}
