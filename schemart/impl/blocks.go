package impl

import (
	"encoding/json"
	"strings"
	"unsafe"
)

// blocks are what small values are cut from. Allocating them one by one would take most of a decoder's time.
//
// A value that stays in use keeps its whole block alive, and all that the block's other values refer to.
// So only blocks of scalars serve one document after another, and lead to nothing but other such blocks.
type blocks struct {
	bytes   block[byte] // the text of strings
	strings block[string]
	ints    block[int64]
	floats  block[float64]
	bools   block[bool]

	// These serve one document.
	values block[any]
	lists  block[[]any]

	// hasLongText says that strings refers to text outside any block, which no later document may keep alive.
	hasLongText bool
}

// The sizes of blocks, in items. The allocator is quickest up to 512 bytes.
const (
	bytesPerBlock   = 2048
	scalarsPerBlock = 32
)

// block hands out its items from the start.
type block[T any] struct {
	items []T
	used  int
}

func (b *block[T]) free() []T { return b.items[b.used:] }

// one returns a new item. If the block is used up, the next has the given size.
func (b *block[T]) one(size int) *T {
	if b.used == len(b.items) {
		b.items, b.used = make([]T, size), 0
	}
	b.used++
	return &b.items[b.used-1]
}

// several returns n new items, with no spare capacity by which an append could reach their neighbours.
func (b *block[T]) several(n, size int) []T {
	if n > len(b.items)-b.used {
		if n > size/2 {
			return make([]T, n)
		}
		b.items, b.used = make([]T, size), 0
	}
	b.used += n
	return b.items[b.used-n : b.used : b.used]
}

// endDocument lets go of what must not outlive a document.
func (b *blocks) endDocument() {
	if b.lists.items != nil || b.values.items != nil {
		b.values, b.lists = block[any]{}, block[[]any]{}
	}
	if b.hasLongText {
		b.strings, b.hasLongText = block[string]{}, false
	}
}

// room returns an empty slice that can take n bytes of text, for claim.
func (b *blocks) room(n int) []byte {
	if n > len(b.bytes.items)-b.bytes.used {
		if n > bytesPerBlock/4 {
			b.hasLongText = true
			return make([]byte, 0, n)
		}
		b.bytes = block[byte]{items: make([]byte, bytesPerBlock)}
	}
	return b.bytes.items[b.bytes.used:b.bytes.used]
}

// claim turns what has been written into the last room into a string. Nothing writes there again.
func (b *blocks) claim(text []byte) string {
	if isInBlock := cap(text) == len(b.bytes.items)-b.bytes.used; isInBlock {
		b.bytes.used += len(text)
	}
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// keep returns a part of the input as a string that a value may keep.
func (d *Decoder) keep(part string) string {
	if !d.lent {
		return part
	}
	free := d.blocks.bytes.free()
	if len(part) >= len(free) {
		return d.keepInNewBlock(part)
	}
	d.blocks.bytes.used += copy(free, part)
	return unsafe.String(&free[0], len(part))
}

func (d *Decoder) keepInNewBlock(part string) string {
	if len(part) > bytesPerBlock/4 {
		d.blocks.hasLongText = true
		return strings.Clone(part)
	}
	return d.blocks.claim(append(d.blocks.room(len(part)), part...))
}

// blockSize guesses how many values are still to come, if each takes so many bytes of the input.
func (d *Decoder) blockSize(bytesEach int) int {
	return min((d.end()-d.pos)/bytesEach+1, scalarsPerBlock)
}

func (d *Decoder) newString() *string { return d.blocks.strings.one(d.perBlock) }
func (d *Decoder) newInt() *int64     { return d.blocks.ints.one(d.perBlock) }
func (d *Decoder) newFloat() *float64 { return d.blocks.floats.one(d.perBlock) }
func (d *Decoder) newBool() *bool     { return d.blocks.bools.one(4 * d.perBlock) }

// StringPointer reads a string into a new variable.
func (d *Decoder) StringPointer() *string {
	text := d.newString()
	*text = d.String()
	return text
}

// Strings reads an array of strings.
func (d *Decoder) Strings() []string {
	items := make([]string, 0, 16) // on the stack
	for more := d.Array(); more; more = d.NextItem() {
		items = append(items, d.String())
	}
	return d.keepStrings(items)
}

func (d *Decoder) keepStrings(items []string) []string {
	if len(items) == 0 {
		return []string{}
	}
	list := d.blocks.strings.several(len(items), d.perBlock)
	copy(list, items)
	return list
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
