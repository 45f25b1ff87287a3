package model

import (
	"slices"
)

// plainUnion returns the union of a place if its variants can be set from the builder that has the place.
func (u Use) plainUnion() *Union {
	union, ok := u.Underlying().(*Union)
	if !ok || !union.IsPlain || u.Custom != nil {
		return nil
	}
	return union
}

// onlyVariants returns the variants of a plain union that are alone in their kind.
func (u Use) onlyVariants() []*Variant {
	union := u.plainUnion()
	if union == nil {
		return nil
	}
	var variants []*Variant
	for _, c := range union.Cases {
		if len(c.Variants) == 1 {
			variants = append(variants, c.Variants[0])
		}
	}
	return variants
}

// Shortcuts returns the variants of the place's union that get a setter of their own: its scalars, and its one struct.
func (u Use) Shortcuts() []*Variant {
	return slices.DeleteFunc(u.onlyVariants(), func(v *Variant) bool {
		switch Base(v.Use.Underlying()).(type) {
		case *String, *Integer, *Float, *Decimal, *Bool, *Struct:
			return false
		default:
			return true
		}
	})
}

// List returns the list that a builder can add to at this place, or nil. If it is a union's, the variant is given too.
func (u Use) List() (*List, *Variant) { return container[*List](u) }

// Map is List for a map.
func (u Use) Map() (*Map, *Variant) { return container[*Map](u) }

// Entries is Map, but also looks into a struct that would be a map, if it did not allow other names or other kinds
// of value. The group that holds its entries is then given too.
func (u Use) Entries() (*Map, *Variant, *Extra) {
	if entries, variant := u.Map(); entries != nil {
		return entries, variant, nil
	}
	s, variant := container[*Struct](u)
	if s == nil || len(s.Extras) == 0 || !s.Extras[0].IsMain {
		return nil, nil, nil
	}
	main := s.Extras[0]
	return &Map{Key: Use{Shape: &String{}}, Value: main.Value}, variant, main
}

func container[S Shape](u Use) (S, *Variant) {
	for _, v := range u.onlyVariants() {
		if shape, ok := v.Use.Underlying().(S); ok && v.Use.Custom == nil {
			return shape, v
		}
	}
	shape, _ := u.Underlying().(S)
	return shape, nil
}
