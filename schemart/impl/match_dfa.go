package impl

import (
	"unicode/utf16"
	"unicode/utf8"
)

// DFA matches by table. Its strings hold a number in each byte, counted from '0' so that they stay
// short in source code. State 0 is certain failure and state 1 is certain success.
type DFA struct {
	States, Start int
	// Classes gives the class of each ASCII character, then of each range that Bounds cuts the
	// other code points into.
	Classes string
	Bounds  []rune
	// Next gives the state that follows, at class*States+state. Class 0 is the end of the text.
	Next string
	// Units reads the text as UTF-16 code units, as a pattern without the u flag does.
	Units bool
}

// Test implements [Matcher].
func (m *DFA) Test(s string) (matched, decided bool) {
	classes, next, states := m.Classes[:utf8.RuneSelf], m.Next, m.States
	state := m.Start + '0'
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c >= utf8.RuneSelf {
			return m.resume(s[i:], state-'0'), true
		}
		// While the state stays the same, no load has to wait for the one before.
		if to := int(next[int(classes[c]-'0')*states-'0'+state]); to != state {
			if to <= '1' {
				return to == '1', true
			}
			state = to
		}
	}
	return next[state-'0'] == '1', true
}

// resume is Test for text that is not all ASCII.
func (m *DFA) resume(s string, state int) bool {
	for _, c := range s {
		if m.Units && c > 0xFFFF {
			var high rune
			high, c = utf16.EncodeRune(c)
			state = m.step(state, high)
		}
		state = m.step(state, c)
		if state <= 1 {
			break
		}
	}
	return m.Next[state] == '1'
}

func (m *DFA) step(state int, c rune) int {
	i := int(c)
	if c >= utf8.RuneSelf {
		i = utf8.RuneSelf + boundsUpTo(m.Bounds, c)
	}
	return int(m.Next[int(m.Classes[i]-'0')*m.States+state] - '0')
}
