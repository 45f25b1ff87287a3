package sample

import (
	"iter"
	"math/big"

	"github.com/schemagen-go/schemagen/gen/internal/schema/rational"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// interval is the bounds on a number, each nil if absent, and what it must be a multiple of. Whether
// a bound itself is allowed is left to the engine.
type interval struct{ low, high, step *big.Rat }

// numbers yields literals that are likely to satisfy c, the most readable first.
func (s *Sampler) numbers(c conjunction) iter.Seq[string] {
	return func(yield func(string) bool) {
		var in interval
		var literals []string
		for _, n := range c.nodes {
			r := n.Number
			in.narrow(rational.Parse(r.Minimum), rational.Parse(r.Maximum), rational.Parse(r.MultipleOf))
			in.narrow(rational.Parse(r.ExclusiveMinimum), rational.Parse(r.ExclusiveMaximum), nil)
			literals = append(literals, r.Minimum, r.Maximum, r.MultipleOf)
		}
		if c.kinds&impl.Fraction == 0 {
			in.narrow(nil, nil, big.NewRat(1, 1))
		}
		steps := []*big.Rat{in.step}
		if in.step == nil {
			steps = []*big.Rat{big.NewRat(1, 1), big.NewRat(1, 4), in.fineStep()}
			preferFraction := !s.lean() && s.rand.IntN(2) == 0
			if preferFraction {
				steps = steps[1:]
			}
		}
		for _, step := range steps {
			for x := range s.multiples(in, step, 3+avoided(c)) {
				if !yield(rational.Literal(x)) {
					return
				}
			}
		}
		for _, literal := range literals {
			if literal != "" && !yield(literal) {
				return
			}
		}
	}
}

// avoided counts the values that c rules out by name, such as the earlier items of a set.
func avoided(c conjunction) (count int) {
	for _, n := range c.nodes {
		if n.Not != nil {
			count += 1 + len(n.Not.Referent().Enum)
		}
	}
	return count
}

// multiples yields those of step within the interval: one at random, then those nearest to zero.
func (s *Sampler) multiples(in interval, step *big.Rat, count int) iter.Seq[*big.Rat] {
	return func(yield func(*big.Rat) bool) {
		start, direction := new(big.Rat), int64(1)
		if in.low != nil && in.low.Sign() > 0 {
			start = floorTo(in.low, step)
		} else if in.high != nil && in.high.Sign() <= 0 {
			start, direction = floorTo(in.high, step), -1
		}
		var offsets []int64
		if !s.lean() {
			offsets = []int64{1 + s.rand.Int64N(100), s.rand.Int64N(10), s.rand.Int64N(5)}
		}
		if count > 8 {
			offsets = append(offsets, int64(count-4), int64(count-3)) // past a run of earlier items
		}
		for i := range int64(count) {
			offsets = append(offsets, i)
		}
		for i := range int64(count) {
			offsets = append(offsets, -1-i)
		}
		for _, offset := range offsets {
			x := big.NewRat(offset*direction, 1)
			x.Add(start, x.Mul(x, step))
			if in.contains(x) && !yield(x) {
				return
			}
		}
	}
}

func (in interval) contains(x *big.Rat) bool {
	tooLow := in.low != nil && x.Cmp(in.low) < 0
	tooHigh := in.high != nil && x.Cmp(in.high) > 0
	return !tooLow && !tooHigh
}

func (in *interval) narrow(low, high, step *big.Rat) {
	if low != nil && (in.low == nil || low.Cmp(in.low) > 0) {
		in.low = low
	}
	if high != nil && (in.high == nil || high.Cmp(in.high) < 0) {
		in.high = high
	}
	if step == nil || step.Sign() <= 0 {
		return
	}
	if in.step != nil {
		step = rational.CommonMultiple(step, in.step)
	}
	in.step = step
}

// fineStep returns a power of ten that has several multiples within the interval.
func (in interval) fineStep() *big.Rat {
	step := big.NewRat(1, 100)
	if in.low != nil && in.high != nil && in.low.Cmp(in.high) < 0 {
		width := new(big.Rat).Sub(in.high, in.low)
		for width.Quo(width, big.NewRat(4, 1)); step.Cmp(width) > 0; {
			step.Quo(step, big.NewRat(10, 1))
		}
	}
	return step
}

func floorTo(x, step *big.Rat) *big.Rat {
	q := new(big.Rat).Quo(x, step)
	return q.Mul(new(big.Rat).SetInt(new(big.Int).Div(q.Num(), q.Denom())), step)
}
