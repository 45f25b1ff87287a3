package regex

import (
	"slices"
	"sync"
)

// A search of n characters may take BaseSteps + n*StepsPerCharacter steps, and hold
// BaseEntries + n*EntriesPerCharacter entries to go back to.
const (
	BaseSteps           = 2_000_000
	StepsPerCharacter   = 250
	BaseEntries         = 1_000_000
	EntriesPerCharacter = 16
)

// Backtracker runs any program as ECMA-262 describes, within a budget.
type Backtracker struct{ Program }

// entry is a path not yet tried or, if pc is negative, the old value of register ^pc.
type entry struct{ pc, value int32 }

type search struct {
	*Program
	text         []rune
	registers    []int32
	stack        []entry
	steps, depth int64 // what is left, and how large the stack may be
}

var searches = sync.Pool{New: func() any { return new(search) }}

// Test reports whether s holds a match. Past the budget, both results are false.
func (m *Backtracker) Test(s string) (matched, decided bool) {
	r := searches.Get().(*search)
	r.Program, r.text, r.stack = &m.Program, appendCharacters(r.text[:0], s, m.Units), r.stack[:0]
	r.steps = BaseSteps + StepsPerCharacter*int64(len(r.text))
	r.depth = BaseEntries + EntriesPerCharacter*int64(len(r.text))
	r.registers = r.registers[:0]
	for range m.Registers {
		r.registers = append(r.registers, -1)
	}
	matched = r.run(0, 0)
	for pos := 1; !matched && !m.Anchored && r.steps >= 0 && pos <= len(r.text); pos++ {
		matched = r.run(0, int32(pos))
	}
	decided = r.steps >= 0
	if cap(r.text)+cap(r.stack) <= 1<<16 {
		searches.Put(r)
	}
	return matched && decided, decided
}

// run matches from pc to the next OpMatch. It recurses only for lookaround.
func (r *search) run(pc, pos int32) bool {
	base := len(r.stack)
	for {
		r.steps--
		if r.steps < 0 || int64(len(r.stack)) > r.depth {
			r.steps = -1
			return false
		}
		in, ok := &r.Code[pc], true
		pc++
		switch in[0] {
		case OpMatch:
			return true
		case OpRead:
			// The shift gives 0 for a step forwards, and -1 for one backwards, which reads the character before.
			ok = Contains(r.Sets[in[1]], r.at(pos+in[2]>>1))
			pos += in[2]
		case OpSplit:
			r.stack = append(r.stack, entry{in[2], pos})
			pc = in[1]
		case OpJump:
			pc = in[1]
		case OpAssert:
			ok = r.holds(in, r.at(pos-1), r.at(pos))
		case OpEnter:
			r.set(in[1], 0)
		case OpLoop:
			enter := &r.Code[pc-2]
			switch count := r.registers[enter[1]]; {
			case count < in[1]:
			case count == in[2]:
				pc = in[3]
			case enter[3] == 1:
				r.stack = append(r.stack, entry{pc, pos})
				pc = in[3]
			default:
				r.stack = append(r.stack, entry{in[3], pos})
			}
		case OpAgain:
			pc = in[1]
			counter := r.Code[pc-1][1]
			// Past the minimum, a turn must read something (22.2.2.3.1, step 2.b).
			ok = r.registers[counter] < r.Code[pc][1] || r.registers[counter+1] != pos
			r.set(counter, r.registers[counter]+1)
		case OpSave:
			r.set(in[1], pos)
		case OpClear:
			r.steps -= int64(in[2] - in[1])
			for i := in[1]; i < in[2]; i++ {
				r.set(i, -1)
			}
		case OpLook:
			ok = r.look(pc, pos) != (in[2] == 1)
			pc = in[1]
		case OpCapture:
			pos, ok = r.readCapture(in, pos)
		}
		for !ok {
			if len(r.stack) == base {
				return false
			}
			e := r.stack[len(r.stack)-1]
			r.stack = r.stack[:len(r.stack)-1]
			if e.pc < 0 {
				r.registers[^e.pc] = e.value
			} else {
				pc, pos, ok = e.pc, e.value, true
			}
		}
	}
}

func (r *search) at(pos int32) rune {
	if uint(pos) < uint(len(r.text)) {
		return r.text[pos]
	}
	return endOfText
}

func (r *search) set(register, value int32) {
	if old := r.registers[register]; old != value {
		r.stack = append(r.stack, entry{^register, old})
		r.registers[register] = value
	}
}

// look is never backtracked into, so it keeps only the entries that restore registers.
func (r *search) look(pc, pos int32) bool {
	base := len(r.stack)
	if !r.run(pc, pos) {
		return false
	}
	r.steps -= int64(len(r.stack) - base)
	kept := slices.DeleteFunc(r.stack[base:], func(e entry) bool { return e.pc >= 0 })
	r.stack = r.stack[:base+len(kept)]
	return true
}

func (r *search) readCapture(in *[4]int32, pos int32) (end int32, ok bool) {
	from, to := r.registers[in[1]], r.registers[in[1]+1]
	if from < 0 || to < 0 {
		return pos, true
	}
	end = pos + (to-from)*in[2]
	if end < 0 || int(end) > len(r.text) {
		return pos, false
	}
	for i, want := range r.text[from:to] {
		r.steps--
		if got := r.text[int(min(pos, end))+i]; got != want && (in[3] == 0 || r.fold(got) != r.fold(want)) {
			return pos, false
		}
	}
	return end, true
}

func (r *search) fold(c rune) rune {
	if i, found := slices.BinarySearch(r.Cased, c); found {
		return r.Folded[i]
	}
	return c
}
