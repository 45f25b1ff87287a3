package pattern

import (
	"encoding/binary"
	"slices"
)

// Search looks, breadth first through the product of their automata, for a shortest string of minLen
// to maxLen code points that all of match match, and none of avoid. Patterns that are nil or have
// lookaround or backreferences are left out, so finding none is a proof, but a string that is found
// may not suit those.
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
