package pattern

import (
	"encoding/binary"
	"slices"
	"unicode/utf16"
)

// Bounds on one search for a witness.
const (
	maxSearchNodes = 300_000
	maxSearchSteps = 20_000_000
)

// Search looks for a shortest string of minLen to maxLen code points that matches every pattern in match, and
// none in avoid. It goes breadth first through the product of their automata. If that grows too large,
// decided is false.
//
// Patterns that are nil, or have lookaround or backreferences, are left out. So finding no string is still a
// proof, but a string that is found has yet to be tried on those.
func Search(match, avoid []*Pattern, minLen, maxLen int) (witness string, found, decided bool) {
	var programs []*program
	var wanted []bool
	for i, p := range slices.Concat(match, avoid) {
		if p != nil && p.program().regular {
			programs = append(programs, p.program())
			wanted = append(wanted, i < len(match))
		}
	}
	letters, ok := alphabet(programs...)
	if !ok {
		return "", false, false
	}
	type node struct {
		states         []int
		length, parent int
		letter         rune
	}
	sides, queue, seen := make([]side, len(programs)), []node{{}}, map[string]bool{}
	for i, p := range programs {
		sides[i] = side{newAutomaton(p), map[[2]int]int{}}
		queue[0].states = append(queue[0].states, initial)
	}
	for i := 0; i < len(queue); i++ {
		n := queue[i]
		suits := n.length >= minLen
		for j, s := range sides {
			suits = suits && s.accepts(n.states[j]) == wanted[j]
		}
		if suits {
			text := make([]rune, n.length)
			for ; n.length > 0; n = queue[n.parent] {
				text[n.length-1] = n.letter
			}
			return string(text), true, true
		}
		if n.length == maxLen {
			continue
		}
		if len(queue) > maxSearchNodes || slices.ContainsFunc(sides, side.exhausted) {
			return "", false, false
		}
		for _, c := range letters {
			next := node{length: n.length + 1, parent: i, letter: c}
			key, alive := binary.AppendUvarint(nil, uint64(min(next.length, minLen))), true
			for j := 0; alive && j < len(sides); j++ {
				state := sides[j].move(n.states[j], c)
				alive = state >= initial || (state == accepted) == wanted[j]
				next.states = append(next.states, state)
				key = binary.AppendUvarint(key, uint64(state))
			}
			if alive && !seen[string(key)] {
				seen[string(key)] = true
				queue = append(queue, next)
			}
		}
	}
	return "", false, true
}

// side is one automaton of a product.
type side struct {
	*automaton
	moves map[[2]int]int
}

func (s side) move(state int, c rune) int {
	if state < initial {
		return state
	}
	key := [2]int{state, int(c)}
	to, ok := s.moves[key]
	if !ok {
		to = state
		if s.program.Units && astral.has(c) {
			var high rune
			high, c = utf16.EncodeRune(c)
			to = s.step(to, high)
		}
		to = s.step(to, c)
		s.moves[key] = to
	}
	return to
}

func (s side) exhausted() bool { return s.walker != nil && s.walker.Steps > maxSearchSteps }

// alphabet picks a character from each class that the programs tell apart, most readable first.
func alphabet(programs ...*program) (letters []rune, ok bool) {
	sets := [][]rune{surrogates}
	for _, p := range programs {
		sets = append(sets, p.Sets...)
		if p.Units {
			for _, s := range p.Sets {
				sets = append(sets, pairsWith(s)...)
			}
			sets = append(sets, astral)
		}
	}
	classes, ok := partition(sets)
	for _, preferred := range readable {
		classes = slices.DeleteFunc(classes, func(class set) bool {
			members := class.and(preferred)
			if len(members) > 0 {
				letters = append(letters, members[0])
			}
			return len(members) > 0
		})
	}
	return letters, ok
}

// pairsWith returns the characters whose first UTF-16 unit is in s, and those whose second is.
func pairsWith(s set) [][]rune {
	const block = 0x400
	var first, second set
	for _, c := range s.and(set{0xD800, 0xDC00}) {
		first = append(first, astral[0]+(c-0xD800)*block)
	}
	if lows := (set{0xDC00, 0xE000}); len(lows.minus(s)) > 0 {
		lows = lows.and(s)
		for base := astral[0]; base < pastUnicode; base += block {
			for _, c := range lows {
				second = append(second, base+c-0xDC00)
			}
		}
	}
	return [][]rune{first, second}
}
