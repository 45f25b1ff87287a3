package impl

import "unicode/utf8"

// Runs matches a pattern that starts with ^ and never has to give a character back, such as
// ^AOS-\d+$.
type Runs struct {
	Prefix string
	Runs   []Run
	// End requires the text to end after the last run.
	End bool
}

// Run is a repeated character class.
type Run struct {
	ASCII    [2]uint64 // a bit for each member
	Others   []rune    // the code points past ASCII at which membership changes
	Min, Max int       // Max is negative if there is no bound
}

// Test implements [Matcher].
func (m *Runs) Test(s string) (matched, decided bool) {
	i := len(m.Prefix)
	if i > 0 && (len(s) < i || s[:i] != m.Prefix) {
		return false, true
	}
	for k := range m.Runs {
		r := &m.Runs[k]
		start, head := i, s
		if uint(r.Max) < uint(len(s)-i) {
			head = s[:i+r.Max]
		}
		for uint(i) < uint(len(head)) {
			c := head[i]
			if c >= utf8.RuneSelf || r.ASCII[c>>6&1]&(1<<(c&63)) == 0 {
				break
			}
			i++
		}
		count := i - start
		if len(r.Others) > 0 && i < len(head) {
			i, count = r.resume(s, i, count)
		}
		if count < r.Min {
			return false, true
		}
	}
	return !m.End || i == len(s), true
}

// resume continues a run of count characters at s[i], which may be past ASCII.
func (r *Run) resume(s string, i, count int) (end, total int) {
	for ; i < len(s) && count != r.Max; count++ {
		if c := s[i]; c < utf8.RuneSelf {
			if r.ASCII[c>>6&1]&(1<<(c&63)) == 0 {
				break
			}
			i++
			continue
		}
		c, size := utf8.DecodeRuneInString(s[i:])
		if boundsUpTo(r.Others, c)&1 == 0 {
			break
		}
		i += size
	}
	return i, count
}

// boundsUpTo counts the sorted bounds that are at most c.
func boundsUpTo(bounds []rune, c rune) int {
	low, high := 0, len(bounds)
	for low < high {
		if mid := int(uint(low+high) >> 1); bounds[mid] <= c {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low
}
