package compat

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// mostDigits bounds the numbers that are reasoned about. The engine alone judges larger ones.
const mostDigits = 1000

// rational returns the value of a JSON number, or nil if it is too long or too large.
func rational(literal string) *big.Rat {
	if i := strings.IndexAny(literal, "eE"); i >= 0 {
		if exponent, err := strconv.Atoi(literal[i+1:]); err != nil || exponent > mostDigits || exponent < -mostDigits {
			return nil
		}
	}
	if len(literal) > 4*mostDigits {
		return nil
	}
	x, _ := new(big.Rat).SetString(literal)
	return x
}

func decimal(x *big.Rat, suffix string) *source.Value {
	digits, _ := x.FloatPrec()
	return &source.Value{Kind: source.Number, Text: x.FloatString(digits) + suffix}
}

// spellings returns the values of a kind, and whole numbers in both of the ways that draft 4 tells apart.
func spellings(values []*source.Value, k graph.Kinds) []*source.Value {
	var plain, spelt []*source.Value
	for _, v := range values {
		if graph.KindOf(v) != k {
			continue
		}
		if k == impl.Integer {
			if x := rational(v.Text); x != nil {
				v, spelt = decimal(x, ""), append(spelt, decimal(x, ".0"))
			}
		}
		plain = append(plain, v)
	}
	return append(plain, spelt...)
}

// numbers is what atoms say of a number. Its bounds include their ends, whatever the atoms say.
type numbers struct {
	atoms     []literal
	kind      graph.Kinds
	low, high *big.Rat
	suffix    string
	excluded  int
}

func (s *solver) buildNumber(k graph.Kinds, atoms []literal) answer {
	ns := numbers{atoms: atoms, kind: k}
	var unit *big.Rat // what the number is a multiple of
	var refused []*big.Rat
	if one := big.NewRat(1, 1); k == impl.Integer {
		unit = one
	} else {
		refused = append(refused, one)
	}
	for _, l := range atoms {
		switch {
		case l.op == opAbove && l.holds && (ns.low == nil || l.number.Cmp(ns.low) > 0):
			ns.low = l.number
		case l.op == opAbove && !l.holds && (ns.high == nil || l.number.Cmp(ns.high) < 0):
			ns.high = l.number
		case l.op == opMultiple && l.holds && unit == nil:
			unit = l.number
		case l.op == opMultiple && l.holds:
			unit = new(big.Rat).Mul(l.number, new(big.Rat).SetInt(new(big.Rat).Quo(unit, l.number).Num()))
		case l.op == opMultiple:
			refused = append(refused, l.number)
		case l.op == opSpelt && l.holds:
			ns.suffix = ".0"
		case l.op == opEnum:
			ns.excluded += len(l.values)
		}
	}
	if ns.low != nil && ns.high != nil {
		if order := ns.low.Cmp(ns.high); order > 0 || order == 0 && ns.low.IsInt() != (k == impl.Integer) {
			return none
		} else if v := decimal(ns.low, ns.suffix); order == 0 && !s.meets(v, atoms) {
			return none
		} else if order == 0 {
			return answer{value: v}
		}
	}
	allRefused := func(unit *big.Rat) bool {
		return slices.ContainsFunc(refused, func(r *big.Rat) bool { return new(big.Rat).Quo(unit, r).IsInt() })
	}
	if unit != nil && allRefused(unit) {
		return none
	} else if unit != nil {
		return s.firstMultiple(ns, unit)
	}
	// There is room between the bounds, so a fine enough grid has a point in it.
	for unit = big.NewRat(1, 2); unit.Denom().BitLen() < 4*mostDigits && !s.spent(); unit.Quo(unit, big.NewRat(10, 1)) {
		if !allRefused(unit) {
			if a := s.firstMultiple(ns, unit); a.value != nil {
				return a
			}
		}
	}
	return undecided
}

// firstMultiple tries the multiples of unit within the bounds, from the one nearest to zero.
func (s *solver) firstMultiple(ns numbers, unit *big.Rat) answer {
	start := new(big.Rat)
	if ns.low != nil && ns.low.Sign() > 0 {
		start.Quo(ns.low, unit)
	} else if ns.high != nil && ns.high.Sign() < 0 {
		start.Quo(ns.high, unit)
	}
	start.Mul(unit, start.SetInt(new(big.Int).Quo(start.Num(), start.Denom())))
	for i := range int64(ns.excluded + 200) {
		up, down := new(big.Rat).Mul(unit, big.NewRat(i, 1)), new(big.Rat)
		down.Sub(start, up)
		up.Add(start, up)
		if ns.high != nil && up.Cmp(ns.high) > 0 && ns.low != nil && down.Cmp(ns.low) < 0 {
			return none
		}
		for _, x := range []*big.Rat{up, down} {
			s.steps += 10
			if v := decimal(x, ns.suffix); graph.KindOf(v) == ns.kind && s.meets(v, ns.atoms) {
				return answer{value: v}
			}
		}
	}
	return undecided
}
