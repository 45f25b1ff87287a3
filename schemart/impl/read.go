package impl

import (
	"encoding/json"
	"unsafe"

	"github.com/schemagen-go/schemagen/schemart"
)

// Each Read function decodes the next value into a variable that holds its zero, as a generated decodeT does.
// So any of them can be handed to ReadList and its like. Where nil stands for an absent member, a variable
// that is set already shows a duplicate key, and is refused.

// TextEnum is a generated enum of strings.
type TextEnum interface {
	~string
	IsValid() bool
}

// ReadString reads a string.
func ReadString[T ~string](d *Decoder, into *T) { *into = T(d.String()) }

// ReadEnum reads one of an enum's values.
//
//go:noinline
func ReadEnum[T TextEnum](d *Decoder, into *T) {
	*into = T(d.String())
	d.Assert((*into).IsValid())
}

// ReadInt reads a number with a whole value.
func ReadInt[T ~int64](d *Decoder, into *T) { *into = T(d.Int()) }

// ReadStrictInt reads an integer that is written without fraction or exponent.
func ReadStrictInt[T ~int64](d *Decoder, into *T) { *into = T(d.StrictInt()) }

// ReadFloat reads a number.
func ReadFloat[T ~float64](d *Decoder, into *T) { *into = T(d.Float()) }

// ReadNumber reads a number as it is written.
func ReadNumber[T ~string](d *Decoder, into *T) { *into = T(d.Number()) }

// ReadBool reads a boolean.
func ReadBool[T ~bool](d *Decoder, into *T) { *into = T(d.Bool()) }

// ReadRaw reads a value of any kind as compact JSON.
func ReadRaw(d *Decoder, into *json.RawMessage) {
	d.Assert(*into == nil)
	*into = d.Raw()
}

// ReadAny reads a value of any kind.
//
//go:noinline
func ReadAny(d *Decoder, into *any) {
	d.Assert(*into == nil)
	*into = d.Any()
}

// New points an optional member at a new value, and returns that.
func New[T any](d *Decoder, member **T) *T {
	d.Assert(*member == nil)
	*member = new(T)
	return *member
}

// point is New for a value from a block, whose type has the same underlying type as T.
func point[T, U any](d *Decoder, member **T, value *U) *T {
	d.Assert(*member == nil)
	*member = (*T)(unsafe.Pointer(value))
	return *member
}

// NewString is New for a string, from a block.
func NewString[T ~string](d *Decoder, member **T) *T { return point(d, member, d.newString()) }

// NewInt is New for an integer, from a block.
func NewInt[T ~int64](d *Decoder, member **T) *T { return point(d, member, d.newInt()) }

// NewFloat is New for a number, from a block.
func NewFloat[T ~float64](d *Decoder, member **T) *T { return point(d, member, d.newFloat()) }

// NewBool is New for a boolean, from a block.
func NewBool[T ~bool](d *Decoder, member **T) *T { return point(d, member, d.newBool()) }

// ReadOptionalString reads a string into a new variable.
//
//go:noinline
func ReadOptionalString[T ~string](d *Decoder, member **T) {
	ReadString(d, NewString(d, member))
}

// ReadOptionalEnum reads one of an enum's values into a new variable.
//
//go:noinline
func ReadOptionalEnum[T TextEnum](d *Decoder, member **T) {
	ReadEnum(d, NewString(d, member))
}

// ReadOptionalInt reads a number with a whole value into a new variable.
//
//go:noinline
func ReadOptionalInt[T ~int64](d *Decoder, member **T) { ReadInt(d, NewInt(d, member)) }

// ReadOptionalStrictInt is ReadStrictInt into a new variable.
//
//go:noinline
func ReadOptionalStrictInt[T ~int64](d *Decoder, member **T) {
	ReadStrictInt(d, NewInt(d, member))
}

// ReadOptionalFloat reads a number into a new variable.
//
//go:noinline
func ReadOptionalFloat[T ~float64](d *Decoder, member **T) {
	ReadFloat(d, NewFloat(d, member))
}

// ReadOptionalNumber is ReadNumber into a new variable.
//
//go:noinline
func ReadOptionalNumber[T ~string](d *Decoder, member **T) {
	ReadNumber(d, NewString(d, member))
}

// ReadOptionalBool reads a boolean into a new variable.
//
//go:noinline
func ReadOptionalBool[T ~bool](d *Decoder, member **T) { ReadBool(d, NewBool(d, member)) }

// ReadNullable reads null, or else a value.
//
//go:noinline
func ReadNullable[T any](d *Decoder, into *schemart.Nullable[T], read func(*Decoder, *T)) {
	d.First(&into.Present)
	into.Null = d.Null()
	if !into.Null {
		into.Value = readNew(d, read)
	}
}

// ReadStrings reads an array of strings.
//
//go:noinline
func ReadStrings[L ~[]string](d *Decoder, into *L) {
	d.Assert(*into == nil)
	*into = d.Strings()
}

// ReadAnyList reads an array whose items may be anything.
//
//go:noinline
func ReadAnyList[L ~[]any](d *Decoder, into *L) {
	d.Assert(*into == nil)
	*into = d.AnyArray()
}

// ReadAnyMap reads an object whose members may be anything.
//
//go:noinline
func ReadAnyMap[M ~map[string]any](d *Decoder, into *M) {
	d.Assert(*into == nil)
	*into = d.AnyObject()
}

// ReadList reads an array. The items are gathered first, so that the list is allocated once, at its size.
//
//go:noinline
func ReadList[L ~[]T, T any](d *Decoder, into *L, read func(*Decoder, *T)) {
	d.Assert(*into == nil)
	if !d.Array() {
		*into = L{}
		return
	}
	items := borrow[T](&d.scratch)
	for more := true; more; more = d.NextItem() {
		read(d, items.extend())
	}
	gathered := items.items
	list := make(L, len(gathered))
	copy(list, gathered)
	*into = list
	items.giveBack()
}

// ReadItem reads one more item of a tuple's rest.
func ReadItem[T any](d *Decoder, rest *[]T, read func(*Decoder, *T)) {
	*rest = append(*rest, readNew(d, read))
}

// smallMap is how many members a Go map holds before it first grows.
const smallMap = 8

type member[K ~string, V any] struct {
	key   K
	value V
}

// ReadMap reads an object whose members all have one type.
func ReadMap[M ~map[string]V, V any](d *Decoder, into *M, read func(*Decoder, *V)) {
	ReadKeyedMap(d, into, nil, read)
}

// ReadKeyedMap is ReadMap with a test for the keys, which may be nil. The members are gathered first, since
// growing a map costs more than filling it.
//
//go:noinline
func ReadKeyedMap[M ~map[K]V, K ~string, V any](d *Decoder, into *M, isKey func(K) bool, read func(*Decoder, *V)) {
	d.Assert(*into == nil)
	members := borrow[member[K, V]](&d.scratch)
	for more := d.Object(); more; more = d.NextMember() {
		m := members.extend()
		m.key = K(d.keep(d.Key()))
		d.Assert(isKey == nil || isKey(m.key))
		read(d, &m.value)
	}
	*into = mapOf(d, members.items)
	members.giveBack()
}

// mapOf makes a map, and refuses a duplicate key.
func mapOf[K ~string, V any](d *Decoder, members []member[K, V]) map[K]V {
	all := make(map[K]V, len(members))
	for i := range members {
		all[members[i].key] = members[i].value
	}
	d.Assert(len(all) == len(members))
	return all
}

// ReadExtra reads the value of a member that the schema does not list.
//
//go:noinline
func ReadExtra[V any](d *Decoder, extra *map[string]V, key string, read func(*Decoder, *V)) {
	Put(d, extra, d.keep(key), readNew(d, read))
}

// readNew returns what read puts into a variable. The caller's own variable would escape to the heap.
func readNew[T any](d *Decoder, read func(*Decoder, *T)) T {
	held := borrow[T](&d.scratch)
	read(d, held.extend())
	value := held.items[0]
	held.giveBack()
	return value
}
