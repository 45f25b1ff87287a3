package pattern

import (
	"cmp"
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

const (
	// Bounds on building a table, before it is minimised.
	maxBuiltStates = 1500
	maxBuiltCells  = 50_000
	maxBuildSteps  = 3_000_000
	// Bounds on a table that is worth printing. A state or class is a byte counted from '0'.
	maxTableSide  = 256 - '0'
	maxTableCells = 8192
)

// table returns the program's minimal DFA, or nil if there is no small one.
func (p *program) table() *impl.DFA {
	if !p.regular {
		return nil
	}
	classes, ok := partition(p.Sets)
	if !ok {
		return nil
	}
	// A row has the verdict at the end of the text, then the next state for each class.
	var rows [][]int
	for a := newAutomaton(p); len(rows) < len(a.states); {
		row := []int{bit(a.accepts(len(rows)))}
		for _, class := range classes {
			row = append(row, a.step(len(rows), class[0]))
			if len(a.states) > maxBuiltStates || len(a.states)*len(classes) > maxBuiltCells || a.walker.Steps > maxBuildSteps {
				return nil
			}
		}
		rows = append(rows, row)
	}
	rows, start, ok := minimise(rows)
	if !ok {
		return nil
	}
	return pack(rows, start, classes, p.Units)
}

// minimise merges equivalent states (Moore's algorithm), or gives up once too many differ. Blocks
// are numbered by their first member, so rejected and accepted keep their numbers.
func minimise(rows [][]int) (merged [][]int, start int, ok bool) {
	block := make([]int, len(rows))
	for state, row := range rows {
		block[state] = row[0]
	}
	var key []byte
	for count := 0; ; {
		ids, refined := map[string]int{}, make([]int, len(rows))
		for state, row := range rows {
			key = key[:0]
			for _, to := range row {
				key = binary.AppendUvarint(key, uint64(block[to]))
			}
			if _, ok := ids[string(key)]; !ok {
				ids[string(key)] = len(ids)
			}
			refined[state] = ids[string(key)]
		}
		block = refined
		if len(ids) == count {
			break
		}
		count = len(ids)
		if count > maxTableSide {
			return nil, 0, false
		}
	}
	for state, row := range rows {
		if block[state] == len(merged) {
			for i, to := range row {
				row[i] = block[to]
			}
			merged = append(merged, row)
		}
	}
	return merged, block[initial], true
}

// pack lays the table out by class, merging the classes that behave alike.
func pack(rows [][]int, start int, classes []set, units bool) *impl.DFA {
	type span struct {
		from, to rune
		class    byte
	}
	var next []byte
	var spans []span
	ids := map[string]int{}
	for i := range rows[0] {
		column := make([]byte, len(rows))
		for state, row := range rows {
			column[state] = byte('0' + row[i])
		}
		id, ok := ids[string(column)]
		if !ok {
			id = len(ids)
			ids[string(column)] = id
			next = append(next, column...)
		}
		if i > 0 {
			for r := range slices.Chunk(classes[i-1], 2) {
				spans = append(spans, span{r[0], r[1], byte('0' + id)})
			}
		}
	}
	if len(ids) > maxTableSide || len(next) > maxTableCells {
		return nil
	}
	m := &impl.DFA{States: len(rows), Start: start, Next: string(next), Units: units}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	var byCharacter []byte
	for _, s := range spans {
		// One entry past ASCII stands for everything up to the first bound.
		for c := s.from; c < s.to && c <= utf8.RuneSelf; c++ {
			byCharacter = append(byCharacter, s.class)
		}
		if s.from > utf8.RuneSelf && s.class != byCharacter[len(byCharacter)-1] && (!units || s.from < astral[0]) {
			m.Bounds = append(m.Bounds, s.from)
			byCharacter = append(byCharacter, s.class)
		}
	}
	m.Classes = string(byCharacter)
	return m
}
