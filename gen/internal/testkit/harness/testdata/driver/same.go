package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/big"
	"slices"
)

// sameJSON reports whether after has lost nothing of before.
func sameJSON(before, after []byte) bool {
	var trees [2]any
	for i, text := range [][]byte{before, after} {
		dec := json.NewDecoder(bytes.NewReader(text))
		dec.UseNumber()
		if dec.Decode(&trees[i]) != nil {
			return false
		}
	}
	return same(trees[0], trees[1])
}

func same(before, after any) bool {
	switch before := before.(type) {
	case map[string]any:
		after, ok := after.(map[string]any)
		return ok && maps.EqualFunc(before, after, same)
	case []any:
		after, ok := after.([]any)
		return ok && slices.EqualFunc(before, after, same)
	case json.Number:
		after, ok := after.(json.Number)
		return ok && (before == after || sameNumber(before, after))
	}
	return before == after
}

// sameNumber lets any number but an int64 round to the nearest float64.
func sameNumber(before, after json.Number) bool {
	x, okX := new(big.Rat).SetString(string(before))
	y, okY := new(big.Rat).SetString(string(after))
	if !okX || !okY {
		return false
	}
	roundX, _ := x.Float64()
	roundY, _ := y.Float64()
	return x.Cmp(y) == 0 || roundX == roundY && (!x.IsInt() || !x.Num().IsInt64())
}
