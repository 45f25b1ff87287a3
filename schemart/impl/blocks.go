package impl

import (
	"encoding/json"
	"unsafe"
)

// Most of a decoder's time would go into allocating small values one by one: optional members, short lists,
// and what an any holds. So they are cut from blocks.

// textBlocks serve one document, since a value that stays in use keeps its whole block alive, and with it
// the text that the block's strings are cut from.
type textBlocks struct {
	strings []string
	values  []any
	lists   [][]any
}

// numberBlocks refer to nothing, so they serve one document after another.
type numberBlocks struct {
	ints   []int64
	floats []float64
	bools  []bool
}

// cut takes n items from the start of a block, or of a new one of the given size if it has too few. The
// result has no spare capacity, so an append cannot reach the neighbours.
func cut[T any](block *[]T, n, size int) []T {
	if len(*block) < n {
		*block = make([]T, max(n, size))
	}
	part := (*block)[:n:n]
	*block = (*block)[n:]
	return part
}

// blockSize guesses how many values are still to come, if each takes so many bytes of the input.
func (d *Decoder) blockSize(bytesEach int) int {
	const most = 32 // the allocator is quickest up to 512 bytes
	return min((d.end()-d.pos)/bytesEach+1, most)
}

func (d *Decoder) newString() *string {
	if len(d.blocks.strings) == 0 {
		d.blocks.strings = make([]string, d.blockSize(48))
	}
	text := &d.blocks.strings[0]
	d.blocks.strings = d.blocks.strings[1:]
	return text
}

func (d *Decoder) newInt() *int64     { return &cut(&d.numbers.ints, 1, 32)[0] }
func (d *Decoder) newFloat() *float64 { return &cut(&d.numbers.floats, 1, 32)[0] }
func (d *Decoder) newBool() *bool     { return &cut(&d.numbers.bools, 1, 64)[0] }

// StringPointer reads a string into a new variable.
func (d *Decoder) StringPointer() *string {
	text := d.newString()
	*text = d.String()
	return text
}

// Strings reads an array of strings.
func (d *Decoder) Strings() []string {
	block, n := d.blocks.strings, 0
	for more := d.Array(); more; more = d.NextItem() {
		if n == len(block) {
			larger := make([]string, max(2*n, d.blockSize(32)+n))
			copy(larger, block)
			block = larger
		}
		block[n] = d.String()
		n++
	}
	if n == 0 {
		return []string{}
	}
	d.blocks.strings = block[n:]
	return block[:n:n]
}

// boxed returns any(*value) without the copy that Go would allocate for it. An interface is a type and a
// pointer to its value, so this takes the type from a zero value and puts in the pointer. The value must
// not change afterwards.
func boxed[T string | json.Number | []any](value *T) any {
	var zero T
	box := any(zero)
	(*[2]unsafe.Pointer)(unsafe.Pointer(&box))[1] = unsafe.Pointer(value)
	return box
}
