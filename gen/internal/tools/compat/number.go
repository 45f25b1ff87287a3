package compat

import (
	"math/big"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/rational"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// decimal writes a number. The suffix ".0" gives a whole number the spelling that draft 4 refuses.
func decimal(x *big.Rat, suffix string) *source.Value {
	return &source.Value{Kind: source.Number, Text: rational.Literal(x) + suffix}
}

// spellings returns the values of a kind, and whole numbers in both of the ways that draft 4 tells apart.
func spellings(values []*source.Value, k graph.Kinds) []*source.Value {
	var plain, spelt []*source.Value
	for _, v := range values {
		if graph.KindOf(v) != k {
			continue
		}
		if k == impl.Integer {
			if x := rational.Parse(v.Text); x != nil {
				v = decimal(x, "")
				spelt = append(spelt, decimal(x, ".0"))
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
	unit      *big.Rat   // what the number is a multiple of, or nil
	refused   []*big.Rat // what it is no multiple of
	suffix    string     // for decimal
	excluded  int        // how many values enums rule out
}

func numbersOf(k graph.Kinds, atoms []literal) numbers {
	ns := numbers{atoms: atoms, kind: k}
	if one := big.NewRat(1, 1); k == impl.Integer {
		ns.unit = one
	} else {
		ns.refused = append(ns.refused, one)
	}
	for _, l := range atoms {
		switch {
		case l.op == opAbove && l.holds && (ns.low == nil || l.number.Cmp(ns.low) > 0):
			ns.low = l.number
		case l.op == opAbove && !l.holds && (ns.high == nil || l.number.Cmp(ns.high) < 0):
			ns.high = l.number
		case l.op == opMultiple && l.holds && ns.unit == nil:
			ns.unit = l.number
		case l.op == opMultiple && l.holds:
			ns.unit = rational.CommonMultiple(ns.unit, l.number)
		case l.op == opMultiple:
			ns.refused = append(ns.refused, l.number)
		case l.op == opSpelt && l.holds:
			ns.suffix = ".0"
		case l.op == opEnum:
			ns.excluded += len(l.values)
		}
	}
	return ns
}

// refusesMultiplesOf reports whether no multiple of unit will do, as none of 4 does if those of 2 are refused.
func (ns numbers) refusesMultiplesOf(unit *big.Rat) bool {
	return slices.ContainsFunc(ns.refused, func(r *big.Rat) bool { return rational.IsMultiple(unit, r) })
}

func (s *solver) buildNumber(k graph.Kinds, atoms []literal) answer {
	ns := numbersOf(k, atoms)
	bounded := ns.low != nil && ns.high != nil
	switch {
	case bounded && ns.low.Cmp(ns.high) > 0:
		return none
	case bounded && ns.low.Cmp(ns.high) == 0:
		only := decimal(ns.low, ns.suffix)
		isOfKind := ns.low.IsInt() == (k == impl.Integer)
		if isOfKind && s.meets(only, atoms) {
			return answer{value: only}
		}
		return none
	case ns.unit != nil && ns.refusesMultiplesOf(ns.unit):
		return none
	case ns.unit != nil:
		return s.firstMultiple(ns, ns.unit)
	}
	// There is room between the bounds, so a fine enough grid has a point in it.
	const finestGrid = 4000 // in bits of the denominator
	unit := big.NewRat(1, 2)
	for unit.Denom().BitLen() < finestGrid && !s.spent() {
		if !ns.refusesMultiplesOf(unit) {
			if a := s.firstMultiple(ns, unit); a.found() {
				return a
			}
		}
		unit.Quo(unit, big.NewRat(10, 1))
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
		distance := new(big.Rat).Mul(unit, big.NewRat(i, 1))
		up := new(big.Rat).Add(start, distance)
		down := new(big.Rat).Sub(start, distance)
		pastHigh := ns.high != nil && up.Cmp(ns.high) > 0
		pastLow := ns.low != nil && down.Cmp(ns.low) < 0
		if pastHigh && pastLow {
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
