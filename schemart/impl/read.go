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

// ReadOptionalAny reads a value of any kind, with null as a [schemart.JSONNull].
//
//go:noinline
func ReadOptionalAny(d *Decoder, into *any) {
	ReadAny(d, into)
	if *into == nil {
		*into = schemart.JSONNull{}
	}
}

// New points an optional member at a new value, and returns that.
func New[T any](d *Decoder, member **T) *T {
	d.Assert(*member == nil)
	*member = new(T)
	return *member
}

// NewInBlock is New for a union or a variant. A document that has one often has many, so they are cut from a
// block that is as large as the last document's need.
//
//go:noinline
func NewInBlock[T any](d *Decoder, member **T) *T {
	d.Assert(*member == nil)
	*member = newInBlock[T](&d.scratch)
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
	*point(d, member, d.newString()) = T(d.String())
}

// ReadOptionalEnum reads one of an enum's values into a new variable.
//
//go:noinline
func ReadOptionalEnum[T TextEnum](d *Decoder, member **T) {
	value := T(d.String())
	d.Assert(value.IsValid())
	*point(d, member, d.newString()) = value
}

// ReadOptionalInt reads a number with a whole value into a new variable.
//
//go:noinline
func ReadOptionalInt[T ~int64](d *Decoder, member **T) { *point(d, member, d.newInt()) = T(d.Int()) }

// ReadOptionalStrictInt is ReadStrictInt into a new variable.
//
//go:noinline
func ReadOptionalStrictInt[T ~int64](d *Decoder, member **T) {
	*point(d, member, d.newInt()) = T(d.StrictInt())
}

// ReadOptionalFloat reads a number into a new variable.
//
//go:noinline
func ReadOptionalFloat[T ~float64](d *Decoder, member **T) {
	*point(d, member, d.newFloat()) = T(d.Float())
}

// ReadOptionalNumber is ReadNumber into a new variable.
//
//go:noinline
func ReadOptionalNumber[T ~string](d *Decoder, member **T) {
	*point(d, member, d.newString()) = T(d.Number())
}

// ReadOptionalBool reads a boolean into a new variable.
//
//go:noinline
func ReadOptionalBool[T ~bool](d *Decoder, member **T) { *point(d, member, d.newBool()) = T(d.Bool()) }

// ReadNullable reads null, or else a value.
//
//go:noinline
func ReadNullable[T any](d *Decoder, into *schemart.Nullable[T], read func(*Decoder, *T)) {
	d.First(&into.Present)
	into.Null = d.Null()
	if !into.Null {
		read(d, &into.Value)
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
	var first [4]T
	n, more := 0, d.Array()
	for ; more && n < len(first); n++ {
		read(d, onStack(&first[n]))
		more = d.NextItem()
	}
	if !more {
		*into = exactCopy(first[:n])
		return
	}
	all := borrow[T](&d.scratch)
	for i := range first {
		*extend[T](all) = first[i]
	}
	for ; more; more = d.NextItem() {
		read(d, extend[T](all))
	}
	*into = exactCopy(itemsOf[T](all))
	giveBack[T](all)
}

// exactCopy returns a list that is not nil. The compiler does not zero it before the copy.
func exactCopy[T any](items []T) []T {
	list := make([]T, len(items))
	copy(list, items)
	return list
}

// ReadTextList is ReadList for strings, whose list is cut from a block.
//
//go:noinline
func ReadTextList[L ~[]T, T ~string](d *Decoder, into *L, read func(*Decoder, *T)) {
	d.Assert(*into == nil)
	items := make([]string, 0, 16) // on the stack
	for more := d.Array(); more; more = d.NextItem() {
		var item T
		read(d, onStack(&item))
		items = append(items, string(item))
	}
	list := d.keepStrings(items)
	*into = *(*L)(unsafe.Pointer(&list))
}

// ReadItem reads one more item of a tuple's rest.
func ReadItem[T any](d *Decoder, rest *[]T, read func(*Decoder, *T)) {
	var item T
	read(d, onStack(&item))
	*rest = append(*rest, item)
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

// ReadKeyedMap is ReadMap with a test for the keys, which may be nil.
//
//go:noinline
func ReadKeyedMap[M ~map[K]V, K ~string, V any](d *Decoder, into *M, isKey func(K) bool, read func(*Decoder, *V)) {
	d.Assert(*into == nil)
	small := map[K]V{}
	more := d.Object()
	for size := 1; more && size <= smallMap; size++ {
		key := K(d.keep(d.Key()))
		var value V
		read(d, onStack(&value))
		small[key] = value
		d.Assert(len(small) == size && (isKey == nil || isKey(key)))
		more = d.NextMember()
	}
	if !more {
		*into = small
		return
	}

	// The rest of a large one is gathered first, since growing a map costs more than filling it.
	all := borrow[member[K, V]](&d.scratch)
	for key, value := range small {
		*extend[member[K, V]](all) = member[K, V]{key, value}
	}
	for ; more; more = d.NextMember() {
		m := extend[member[K, V]](all)
		m.key = K(d.keep(d.Key()))
		read(d, &m.value)
		d.Assert(isKey == nil || isKey(m.key))
	}
	*into = mapOf(d, itemsOf[member[K, V]](all))
	giveBack[member[K, V]](all)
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
	var value V
	read(d, onStack(&value))
	Put(d, extra, d.keep(key), value)
}
