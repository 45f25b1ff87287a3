package impl

import (
	"math"
	"slices"
)

// variants is a set of a union's variants, with a bit for each.
type variants uint64

// mostGuided is how many variants such a set holds. The engine chooses among more.
const mostGuided = 64

func (set variants) atMostOne() bool { return set&(set-1) == 0 }

// guide says what each key of an object tells about the variant that it is.
type guide struct {
	all, closed variants
	// slots is a hash table of the declared names. It is never more than a quarter full.
	slots []guideKey
	// required holds, for each variant, the bits of the names that it requires.
	required []uint64

	// giveaways has, for each variant of an exclusive union, a name that it requires and no other declares.
	// It is empty unless all have one.
	giveaways []keyEnd
}

// keyEnd is the last eight bytes of a quoted name, of which a short one fills only those under the mask.
type keyEnd struct{ bytes, mask uint64 }

type guideKey struct {
	name       string
	declaredBy variants // zero in an empty slot
	bit        uint64   // for the first 64 names that some variant requires
}

func (c *Choices) guideToKeys() *guide {
	g := c.guide.Load()
	if g == nil {
		g = newGuide(c.Variants)
		if c.Exclusive {
			g.findGiveaways(c.Variants)
		}
		c.guide.Store(g)
	}
	return g
}

func newGuide(choices []Choice) *guide {
	names, size := 0, 1
	for _, c := range choices {
		names += len(c.Members)
	}
	for size < 4*names {
		size *= 2
	}
	g := &guide{slots: make([]guideKey, size), required: make([]uint64, len(choices))}
	nextBit := uint64(1)
	for i, c := range choices {
		g.all |= 1 << i
		if c.Closed {
			g.closed |= 1 << i
		}
		for _, name := range c.Members {
			key := g.find(name)
			key.name = name
			key.declaredBy |= 1 << i
		}
		for _, name := range c.Required {
			key := g.find(name)
			if key.bit == 0 {
				key.bit = nextBit
				nextBit <<= 1
			}
			g.required[i] |= key.bit
		}
	}
	return g
}

func (g *guide) findGiveaways(choices []Choice) {
	for i, c := range choices {
		own := slices.IndexFunc(c.Required, func(name string) bool { return g.find(name).declaredBy == 1<<i })
		if own < 0 {
			g.giveaways = nil
			return
		}
		text := padding + string(AppendQuoted(nil, c.Required[own]))
		unused := max(0, 2*len(padding)-len(text))
		end := keyEnd{bytes: word(text, len(text)-8), mask: math.MaxUint64 << (8 * unused)}
		if slices.Contains(g.giveaways, end) {
			g.giveaways = nil
			return
		}
		g.giveaways = append(g.giveaways, end)
	}
}

// givenAwayBy returns the variant whose giveaway may end in the eight bytes before a colon, or -1.
func (g *guide) givenAwayBy(bytes uint64) int {
	for variant, end := range g.giveaways {
		if bytes&end.mask == end.bytes {
			return variant
		}
	}
	return -1
}

// find returns the slot of a name, or the empty one where it would go.
func (g *guide) find(name string) *guideKey {
	hash := uint(len(name))
	if name != "" {
		hash = hash*251 + uint(name[0])*31 + uint(name[len(name)/2])*7 + uint(name[len(name)-1])
	}
	for ; ; hash++ {
		key := &g.slots[hash&uint(len(g.slots)-1)]
		if key.declaredBy == 0 || key.name == name {
			return key
		}
	}
}

// lacking returns the variants that require a name whose bit has not been found.
func (g *guide) lacking(found uint64) (set variants) {
	for i, required := range g.required {
		if required&^found != 0 {
			set |= 1 << i
		}
	}
	return set
}
