package regex

import (
	"sync"
	"unicode/utf16"
)

// Having read n characters, an NFA may have taken nfaBaseSteps + n*nfaStepsPerCharacter steps. Only
// a pattern that keeps hundreds of paths open at once, such as a.{9999}b, can take more.
const (
	nfaBaseSteps         = 50_000_000
	nfaStepsPerCharacter = 1000
)

// NFA follows every path through a program at once, in time linear in the text. The program has no
// lookaround or backreference.
type NFA struct {
	Program
	walkers sync.Pool
}

// Test reports whether s holds a match. Past the budget, both results are false.
func (m *NFA) Test(s string) (matched, decided bool) {
	w, ok := m.walkers.Get().(*Walker)
	if !ok {
		w = NewWalker(&m.Program)
	}
	matched, decided = w.search(s)
	m.walkers.Put(w)
	return matched, decided
}

// Thread is a place in a program. Counts has a digit for each counted loop around it.
type Thread struct{ PC, Counts int32 }

// Walker moves threads through a program. It is not safe for concurrent use.
type Walker struct {
	// Steps counts the threads that have been visited.
	Steps int64

	program          *Program
	slots            []int32  // where the marks of each instruction start
	marks            []uint32 // the round in which each thread was last seen
	round            uint32
	pending, waiting []Thread
	threads          []Thread
}

// NewWalker returns a walker for a program that an [NFA] could run.
func NewWalker(p *Program) *Walker {
	w := &Walker{program: p, slots: make([]int32, len(p.Code))}
	size, width := int32(0), int32(1)
	for pc, in := range p.Code {
		w.slots[pc] = size
		size += width
		switch in[0] {
		case OpEnter:
			width *= in[2]
		case OpLeave:
			width /= in[1]
		}
	}
	w.marks = make([]uint32, size)
	return w
}

func (w *Walker) search(s string) (matched, decided bool) {
	w.threads, w.Steps = w.threads[:0], 0
	before, budget := endOfText, int64(nfaBaseSteps)
	for _, c := range s {
		characters, n := [2]rune{c}, 1
		if w.program.Units && c > 0xFFFF {
			characters[0], characters[1] = utf16.EncodeRune(c)
			n = 2
		}
		for _, c := range characters[:n] {
			waiting, matched := w.Follow(w.threads, before, c)
			w.threads = w.Read(w.threads[:0], waiting, c)
			cannotMatch := w.program.Anchored && len(w.threads) == 0
			if matched || cannotMatch {
				return matched, true
			}
			budget += nfaStepsPerCharacter
			if w.Steps > budget {
				return false, false
			}
			before = c
		}
	}
	_, matched = w.Follow(w.threads, before, endOfText)
	return matched, true
}

// Read appends to threads those of waiting that accept c, moved past it.
func (w *Walker) Read(threads, waiting []Thread, c rune) []Thread {
	w.Steps += int64(len(waiting))
	for _, t := range waiting {
		if Contains(w.program.Sets[w.program.Code[t.PC][1]], c) {
			threads = append(threads, Thread{t.PC + 1, t.Counts})
		}
	}
	return threads
}

// Follow moves threads, and a new one if a match may begin here, as far as they go between two
// characters, which are negative at the ends of the text. The result lasts until the next call.
func (w *Walker) Follow(threads []Thread, before, after rune) (waiting []Thread, matched bool) {
	w.round++
	if w.round == 0 {
		clear(w.marks)
		w.round++
	}
	code, waiting, pending := w.program.Code, w.waiting[:0], append(w.pending[:0], threads...)
	if before < 0 || !w.program.Anchored {
		pending = append(pending, Thread{})
	}
	for len(pending) > 0 {
		t := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
	path:
		for w.marks[w.slots[t.PC]+t.Counts] != w.round {
			w.marks[w.slots[t.PC]+t.Counts] = w.round
			w.Steps++
			in, next := &code[t.PC], t.PC+1
			switch in[0] {
			case OpMatch:
				return nil, true
			case OpRead:
				waiting = append(waiting, t)
				break path
			case OpSplit:
				pending = append(pending, Thread{in[2], t.Counts})
				next = in[1]
			case OpJump:
				next = in[1]
			case OpAssert:
				if !w.program.holds(in, before, after) {
					break path
				}
			case OpEnter:
				t.Counts *= in[2]
			case OpLoop:
				count := t.Counts % code[t.PC-1][2]
				if count == in[2] {
					next = in[3]
				} else if count >= in[1] {
					pending = append(pending, Thread{in[3], t.Counts})
				}
			case OpAgain:
				// A loop without a bound stops counting at its minimum.
				if values := code[in[1]-1][2]; t.Counts%values < values-1 {
					t.Counts++
				}
				next = in[1]
			case OpLeave:
				t.Counts /= in[1]
			}
			t.PC = next
		}
	}
	w.pending, w.waiting = pending, waiting
	return waiting, false
}
