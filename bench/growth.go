package main

import (
	"fmt"

	"github.com/schemagen-go/schemagen/bench/internal/race"
	"github.com/schemagen-go/schemagen/internal/stress"
)

func growth(s *settings) error {
	table("Hard documents: the cost of ten times the size", "case", "sizes", "ratio")
	for _, c := range stress.Cases() {
		parse := func(size int) func() {
			data := c.Document(size)
			return func() {
				if err := c.Parse(data); (err == nil) != c.Valid {
					panic(fmt.Sprintf("%s: wrong verdict: %.200v", c.Name, err))
				}
			}
		}
		t := race.Run(race.Options{Rounds: min(s.Rounds, 11), Turn: s.Turn}, parse(c.Size/10), parse(c.Size))
		// Caches make it somewhat more than ten. Quadratic cost would make it a hundred.
		r := t[0].SpeedOver(t[1])
		row(c.Name, fmt.Sprintf("%d, %d", c.Size/10, c.Size), ratio(r))
	}
	return nil
}
