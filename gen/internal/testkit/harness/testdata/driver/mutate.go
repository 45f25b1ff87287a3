package main

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
)

var (
	texts  = []string{"", "a", "b", "c", "ab", "kind", "x-1", "abcde", "é😀", "\xff", "1", "1.0", "2.5"}
	floats = []float64{0, 1, -1, 0.5, 2.5, 3, 10, 1e21, math.NaN(), math.Inf(1)}
	values = []any{nil, true, "a", "\xff", json.Number("1"), json.Number("x"), 2.5, 3, []any{}, []any{"a", "a"}, []any(nil), map[string]any{}, map[string]any(nil)}
)

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// mutate changes one place within v, as a program that sets fields might.
func mutate(r *rand.Rand, v reflect.Value) {
	if r.IntN(8) == 0 {
		v.SetZero()
		return
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(!v.Bool())
	case reflect.Int64:
		v.SetInt(r.Int64N(14) - 2)
	case reflect.Float64:
		v.SetFloat(pick(r, floats))
	case reflect.String:
		v.SetString(pick(r, texts))
	case reflect.Interface:
		if other := pick(r, values); other != nil {
			v.Set(reflect.ValueOf(other))
		}
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		mutate(r, v.Elem())
	case reflect.Struct:
		if v.NumField() > 0 && !v.Field(0).CanSet() {
			callSetter(r, v.Addr()) // only builders hide their fields
		} else if v.NumField() > 0 {
			mutate(r, v.Field(r.IntN(v.NumField())))
		}
	case reflect.Slice:
		switch n := v.Len(); {
		case n == 0:
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			mutate(r, v.Index(0))
		case r.IntN(4) == 0:
			v.Set(reflect.Append(v, v.Index(0)))
		case r.IntN(4) == 0:
			v.SetLen(n - 1)
		default:
			mutate(r, v.Index(r.IntN(n)))
		}
	case reflect.Map:
		mutateMap(r, v)
	}
}

func mutateMap(r *rand.Rand, v reflect.Value) {
	key, entry := reflect.ValueOf(pick(r, texts)).Convert(v.Type().Key()), reflect.New(v.Type().Elem()).Elem()
	changed := reflect.MakeMap(v.Type()) // a copy, since v may be one of the shared values
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for _, k := range keys {
		changed.SetMapIndex(k, v.MapIndex(k))
	}
	if len(keys) > 0 {
		existing := pick(r, keys)
		if entry.Set(v.MapIndex(existing)); r.IntN(2) == 0 {
			key = existing
		}
	}
	if r.IntN(3) > 0 {
		mutate(r, entry)
	}
	changed.SetMapIndex(key, entry)
	v.Set(changed)
}

// callSetter calls one of a builder's setters with random arguments.
func callSetter(r *rand.Rand, builder reflect.Value) {
	var setters []reflect.Value
	for i := range builder.NumMethod() {
		if m := builder.Method(i); m.Type().NumOut() == 1 && m.Type().Out(0) == builder.Type() {
			setters = append(setters, m)
		}
	}
	if setters == nil {
		return
	}
	setter := pick(r, setters)
	args := make([]reflect.Value, setter.Type().NumIn())
	for i := range args {
		args[i] = reflect.New(setter.Type().In(i)).Elem()
		mutate(r, args[i])
	}
	if setter.Type().IsVariadic() {
		setter.CallSlice(args)
	} else {
		setter.Call(args)
	}
}
