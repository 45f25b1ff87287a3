package impl

// Only code from the first release calls what is in this file.

// Once adds a member's bit to the set of those seen, and refuses a duplicate key.
func (d *Decoder) Once(seen *uint64, bit uint) {
	d.Assert(*seen&(1<<bit) == 0)
	*seen |= 1 << bit
}

// Require refuses the document unless every bit of required has been seen.
func (d *Decoder) Require(seen, required uint64) { d.Assert(seen&required == required) }

// Map reads an object whose members all have one declared type.
func Map[V any](d *Decoder, decode func(*Decoder) V) map[string]V {
	members := map[string]V{}
	for more := d.Object(); more; more = d.NextMember() {
		Put(d, &members, d.Key(), decode(d))
	}
	return members
}

// ChooseAny returns the position of the best choice that the next value is valid under, or -1.
func (d *Decoder) ChooseAny(choices []Choice) int { return d.vouchFor(d.bestMatch(choices)) }

// ChooseOne returns the position of the only choice that the next value is valid under, or -1.
func (d *Decoder) ChooseOne(choices []Choice) int { return d.vouchFor(d.onlyMatch(choices)) }

func (d *Decoder) vouchFor(position int) int {
	if position >= 0 {
		d.vouch()
	}
	return position
}

// Grow counts bytes of the encoding other than strings.
func (c *Checker) Grow(n int) { c.size += n }
