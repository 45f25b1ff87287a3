package impl

import (
	"math/bits"
	"slices"
	"sync/atomic"
)

// Choices are the variants of a union that hold one kind of value, and have no tag.
type Choices struct {
	Variants []Choice
	// Exclusive says that only one variant may accept a value. Otherwise, of those that do, the one that
	// declares most of its members wins, and then the first.
	Exclusive bool

	guide atomic.Pointer[guide] // made on first use
}

// Choice is one such variant.
type Choice struct {
	Schema   *Schema
	Members  []string // that the variant declares, sorted
	Required []string // some of those, without which it accepts no object
	Closed   bool     // it accepts no other members
}

// Chooser offers the variants that a value may be, the most likely first, until one accepts it:
//
//	c := d.Choose(&choices)
//	for c.Next() {
//		// read the value as c.Variant
//	}
type Chooser struct {
	Variant int

	d       *Decoder
	choices *Choices
	left    variants // not yet ruled out
	// declared counts, for each variant, the members that it declares and some other does not.
	declared [mostGuided]uint16
	trial    trial
	state    chooserState
}

type chooserState uint8

const (
	choosing chooserState = iota
	guessing              // a variant is on trial, and the keys have not been looked at
	trying
	chosen
)

// Choose begins to read a value that is one of some variants.
func (d *Decoder) Choose(choices *Choices) Chooser { return Chooser{d: d, choices: choices} }

// Next reports whether the value is yet to be read, as the variant that it puts in c.Variant.
func (c *Chooser) Next() bool {
	d := c.d
	switch c.state {
	case chosen:
		return false
	case trying, guessing:
		if result := d.endTrial(c.trial); result == accepted || result == unwinding {
			return false
		}
		if c.state == guessing {
			c.narrow()
			c.left &^= 1 << c.Variant
		}
	case choosing:
		if len(c.choices.Variants) > mostGuided || !d.mayTry() {
			return c.askEngine()
		}
		if c.guess() {
			c.state = guessing
			c.trial = d.beginTrial()
			return true
		}
		c.narrow()
	}
	if !d.mayTry() {
		return c.askEngine()
	}
	if c.left == 0 {
		d.Refuse()
		return false
	}
	c.Variant = c.best()
	c.left &^= 1 << c.Variant
	if c.left == 0 {
		c.state = chosen // there is nothing to go back for
	} else {
		c.state = trying
		c.trial = d.beginTrial()
	}
	return true
}

func (c *Chooser) best() int {
	best := bits.TrailingZeros64(uint64(c.left))
	for rest := c.left; rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros64(uint64(rest)); c.declared[i] > c.declared[best] {
			best = i
		}
	}
	return best
}

func (c *Chooser) askEngine() bool {
	c.state = chosen
	if c.choices.Exclusive {
		c.Variant = c.d.onlyMatch(c.choices.Variants)
	} else {
		c.Variant = c.d.bestMatch(c.choices.Variants)
	}
	c.d.Assert(c.Variant >= 0)
	return c.Variant >= 0
}

// guess looks for a key that gives a variant away, and puts that in c.Variant. It only searches the text for
// colons, which is several times quicker than narrow. A wrong guess costs a trial, so it stops at a brace,
// beyond which the keys are another object's.
func (c *Chooser) guess() bool {
	d, g := c.d, c.choices.guideToKeys()
	if len(g.giveaways) == 0 || d.Kind() != Object {
		return false
	}
	s := d.src
	for i := d.pos + 1; ; i += 8 {
		w := paddedWord(s, i)
		stops := bracesAndZeros(w)
		beforeStop := (stops - 1) &^ stops
		for m := colons(w) & beforeStop; m != 0; m &= m - 1 {
			colon := i + bits.TrailingZeros64(m)>>3
			if colon < 8 {
				continue
			}
			if variant := g.givenAwayBy(paddedWord(s, colon-8)); variant >= 0 {
				c.Variant = variant
				d.reread += colon - d.pos
				return true
			}
		}
		if stops != 0 {
			return false
		}
	}
}

// narrow looks at the keys of an object, as far as it takes to rank the variants.
func (c *Chooser) narrow() {
	d, g := c.d, c.choices.guideToKeys()
	c.left = g.all
	if d.Kind() != Object {
		return
	}
	start, depth := d.pos, d.depth
	likely := g.all // those that declare every key that any does
	var found uint64
	more := d.Object()
	for ; more; more = d.NextMember() {
		key := g.find(d.Key())
		c.left &^= g.closed &^ key.declaredBy
		found |= key.bit
		if key.declaredBy != 0 && key.declaredBy != g.all {
			likely &= key.declaredBy
			c.count(key.declaredBy)
		}
		// Where only one variant may match, the order is just a guess, and a wrong one costs a trial.
		hasGoodGuess := c.choices.Exclusive && (likely & c.left).atMostOne()
		if hasGoodGuess || c.left.atMostOne() {
			break
		}
		d.pos = skipValue(d.src, d.pos)
	}
	if sawAllKeys := !more; sawAllKeys {
		c.left &^= g.lacking(found)
	}
	d.reread += d.reached() - start
	d.depth = depth
	d.backTo(start, "")
}

func (c *Chooser) count(declaring variants) {
	for ; declaring != 0; declaring &= declaring - 1 {
		c.declared[bits.TrailingZeros64(uint64(declaring))]++
	}
}

// bestMatch returns the position of the best choice that the next value is valid under, or -1.
func (d *Decoder) bestMatch(choices []Choice) int {
	e, v := d.indexed()
	if e == nil {
		return -1
	}
	best, most := -1, -1
	for i, c := range choices {
		declared := 0
		if e.tokens[v].kind == Object {
			for _, key := range e.members(v) {
				if _, found := slices.BinarySearch(c.Members, e.text(key)); found {
					declared++
				}
			}
		}
		if declared > most && e.evaluate(c.Schema, v, nil) {
			best, most = i, declared
		}
	}
	if !d.verdict(true) {
		return -1
	}
	return best
}

// onlyMatch returns the position of the only choice that the next value is valid under, or -1.
func (d *Decoder) onlyMatch(choices []Choice) int {
	e, v := d.indexed()
	if e == nil {
		return -1
	}
	only, matches := -1, 0
	for i := 0; i < len(choices) && matches < 2; i++ {
		if e.evaluate(choices[i].Schema, v, nil) {
			only = i
			matches++
		}
	}
	if !d.verdict(matches == 1) {
		return -1
	}
	return only
}
