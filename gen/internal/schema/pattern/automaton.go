package pattern

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

// The states of an automaton in which the verdict is certain, and the one that it starts in.
const (
	rejected = iota
	accepted
	initial
)

// automaton is the subset construction over a regular program, built as far as it is explored.
type automaton struct {
	program *program
	walker  *regex.Walker
	// contexts are the sets that assertions look a neighbouring character up in.
	contexts []set
	states   []subset
	ids      map[string]int
	threads  []regex.Thread
	key      []byte
}

// subset is one state: the threads of the program that are alive.
type subset struct {
	threads []regex.Thread
	before  rune // stands for the last character read, and is negative at the start
}

func newAutomaton(p *program) *automaton {
	a := &automaton{program: p, walker: regex.NewWalker(&p.Program), ids: map[string]int{}}
	a.states = []subset{initial: {before: -1}}
	seen := map[int32]bool{}
	for _, in := range p.Code {
		if in[0] == regex.OpAssert && regex.Place(in[1]) > regex.TextEnd && !seen[in[2]] {
			seen[in[2]] = true
			a.contexts = append(a.contexts, p.Sets[in[2]])
		}
	}
	return a
}

func (a *automaton) accepts(state int) bool {
	if state < initial {
		return state == accepted
	}
	_, matched := a.walker.Follow(a.states[state].threads, a.states[state].before, -1)
	return matched
}

func (a *automaton) step(state int, c rune) int {
	if state < initial {
		return state
	}
	waiting, matched := a.walker.Follow(a.states[state].threads, a.states[state].before, c)
	if matched {
		return accepted
	}
	a.threads = a.walker.Read(a.threads[:0], waiting, c)
	if len(a.threads) == 0 && a.program.Anchored {
		return rejected
	}
	slices.SortFunc(a.threads, func(x, y regex.Thread) int {
		return cmp.Or(cmp.Compare(x.PC, y.PC), cmp.Compare(x.Counts, y.Counts))
	})
	a.key = a.key[:0]
	for _, context := range a.contexts {
		a.key = append(a.key, byte(bit(context.has(c))))
	}
	for _, t := range a.threads {
		a.key = binary.LittleEndian.AppendUint64(a.key, uint64(t.PC)<<32|uint64(t.Counts))
	}
	id, ok := a.ids[string(a.key)]
	if !ok {
		id = len(a.states)
		a.ids[string(a.key)] = id
		a.states = append(a.states, subset{slices.Clone(a.threads), c})
	}
	return id
}

// maxPartitionWork bounds the number of sets times the number of their bounds.
const maxPartitionWork = 4_000_000

// partition splits the code points into classes that none of the sets tells apart.
func partition(sets [][]rune) (classes []set, ok bool) {
	bounds := slices.Concat(slices.Concat(sets...), everything)
	slices.Sort(bounds)
	bounds = slices.Compact(bounds)
	if len(bounds)*len(sets) > maxPartitionWork {
		return nil, false
	}
	ids := map[string]int{}
	signature := make([]byte, len(sets))
	for i, c := range bounds[:len(bounds)-1] {
		for j, s := range sets {
			signature[j] = byte(bit(set(s).has(c)))
		}
		id, ok := ids[string(signature)]
		if !ok {
			id = len(classes)
			ids[string(signature)] = id
			classes = append(classes, nil)
		}
		classes[id] = append(classes[id], c, bounds[i+1])
	}
	return classes, true
}
