package impl

import (
	"encoding/json"

	"github.com/schemagen-go/schemagen/schemart"
)

// The Write functions that take a pointer encode a value as a generated encodeT does. So any of them can be
// handed to WriteList and its like. A quoted name is a member's name as JSON, with the colon.

// WriteString writes a string.
func WriteString[T ~string](e *Encoder, v *T) { e.String(string(*v)) }

// WriteInt writes an integer.
func WriteInt[T ~int64](e *Encoder, v *T) { e.Int(int64(*v)) }

// WriteFloat writes a number.
func WriteFloat[T ~float64](e *Encoder, v *T) { e.Float(float64(*v)) }

// WriteNumber writes a number as it is spelled.
func WriteNumber[T ~string](e *Encoder, v *T) { e.Number(json.Number(*v)) }

// WriteBool writes a boolean.
func WriteBool[T ~bool](e *Encoder, v *T) { e.Bool(bool(*v)) }

// WriteAny writes a value of any type.
func WriteAny(e *Encoder, v *any) { e.Any(*v) }

// WriteOptional writes a member unless it is nil.
func WriteOptional[T any](e *Encoder, quotedName string, v *T, write func(*Encoder, *T)) {
	if v != nil {
		write(e.Name(quotedName), v)
	}
}

// WriteNullable writes a member unless it is absent.
//
//go:noinline
func WriteNullable[T any](e *Encoder, quotedName string, v *schemart.Nullable[T], write func(*Encoder, *T)) {
	switch {
	case v.Null:
		e.Name(quotedName).Null()
	case !v.IsZero():
		held := borrow[T](&e.scratch)
		copied := extend[T](held) // so that v may stay on the stack
		*copied = v.Value
		write(e.Name(quotedName), copied)
		giveBack[T](held)
	}
}

// WriteList writes an array.
//
//go:noinline
func WriteList[L ~[]T, T any](e *Encoder, list L, write func(*Encoder, *T)) {
	e.Array()
	WriteItems(e, list, write)
	e.EndArray()
}

// WriteItems writes items into an array that is open.
func WriteItems[L ~[]T, T any](e *Encoder, list L, write func(*Encoder, *T)) {
	for i := 0; i < len(list) && !e.tooDeep; i++ {
		e.Item()
		write(e, &list[i])
	}
}

// WriteOptionalList writes a member unless its list is nil.
func WriteOptionalList[L ~[]T, T any](e *Encoder, quotedName string, list L, write func(*Encoder, *T)) {
	if list != nil {
		WriteList(e.Name(quotedName), list, write)
	}
}

// WriteMap writes an object, with its keys in order.
//
//go:noinline
func WriteMap[M ~map[K]V, K ~string, V any](e *Encoder, members M, write func(*Encoder, *V)) {
	e.Map()
	writeMembers(e, members, write)
	e.EndObject()
}

// WriteOptionalMap writes a member unless its map is nil.
func WriteOptionalMap[M ~map[K]V, K ~string, V any](e *Encoder, quotedName string, members M, write func(*Encoder, *V)) {
	if members != nil {
		WriteMap(e.Name(quotedName), members, write)
	}
}

// WriteExtra writes members that the schema does not list, and whose names the object may have already.
func WriteExtra[V any](e *Encoder, members map[string]V, write func(*Encoder, *V)) {
	e.mayRepeat = e.mayRepeat || len(members) > 0
	writeMembers(e, members, write)
}

func writeMembers[M ~map[K]V, K ~string, V any](e *Encoder, members M, write func(*Encoder, *V)) {
	if len(members) == 0 || e.tooDeep {
		return
	}
	held := borrow[V](&e.scratch)
	copied := extend[V](held)
	for _, key := range Keys(members) {
		*copied = members[key]
		e.Key(string(key))
		write(e, copied)
	}
	giveBack[V](held)
}

// Append is a generated type's AppendJSON.
//
//go:noinline
func Append[T any](dst []byte, v *T, encode func(*Encoder, *T)) ([]byte, error) {
	e := OpenEncoder(dst)
	if e == nil {
		// This never runs. It tells the compiler that what v points to must not be on the stack, though v may.
		panic(*v)
	}
	encode(e, onStack(v))
	return e.Close()
}
