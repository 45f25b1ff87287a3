package impl

import "sync"

// Parts is a long list of names, in parts. It stands in for a switch that would be slow to compile.
type Parts struct {
	Names [][]string

	once   sync.Once
	byName map[string]int // the part's position, plus one
}

// Of returns the position of the part that has a name, or -1.
func (p *Parts) Of(name string) int {
	p.once.Do(func() {
		p.byName = map[string]int{}
		for i, part := range p.Names {
			for _, name := range part {
				p.byName[name] = i + 1
			}
		}
	})
	return p.byName[name] - 1
}
