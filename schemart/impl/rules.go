package impl

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"unicode/utf8"
)

// What generated rules are made of. Each function gives an exact answer, since a rule may negate it.

// MinLength reports whether s has at least n code points. It counts them only if its length in
// bytes cannot tell.
func MinLength(s string, n int) bool {
	return len(s)/utf8.UTFMax >= n || utf8.RuneCountInString(s) >= n
}

// MaxLength reports whether s has at most n code points.
func MaxLength(s string, n int) bool { return len(s) <= n || utf8.RuneCountInString(s) <= n }

// Unique reports whether no two items are equal.
func Unique[T comparable](items []T) bool {
	if len(items) <= 16 {
		for i, item := range items {
			if slices.Contains(items[:i], item) {
				return false
			}
		}
		return true
	}
	seen := make(map[T]struct{}, len(items))
	for _, item := range items {
		seen[item] = struct{}{}
	}
	return len(seen) == len(items)
}

// UniqueBy reports whether no two items are equal in an order.
func UniqueBy[L ~[]T, T any](items L, compare func(a, b *T) int) bool {
	if len(items) <= 16 {
		for i := range items {
			for j := range i {
				if compare(&items[i], &items[j]) == 0 {
					return false
				}
			}
		}
		return true
	}
	return allDiffer(len(items), func(i, j int) int { return compare(&items[i], &items[j]) })
}

// allDiffer sorts the positions of a list, and reports whether no two neighbours are equal.
func allDiffer(length int, compare func(i, j int) int) bool {
	positions := make([]int, length)
	for i := range positions {
		positions[i] = i
	}
	slices.SortFunc(positions, compare)
	return len(slices.CompactFunc(positions, func(i, j int) bool { return compare(i, j) == 0 })) == length
}

// CompareOptional orders two members that may be absent. An absent one comes first.
func CompareOptional[T cmp.Ordered](a, b *T) int {
	if a == nil || b == nil {
		return Count(a != nil) - Count(b != nil)
	}
	return cmp.Compare(*a, *b)
}

// Has reports whether a string is in the set.
func (set *Values) Has(text string) bool {
	const fewEnoughToScan = 8
	if len(set.Strings) <= fewEnoughToScan {
		return slices.Contains(set.Strings, text)
	}
	_, found := slices.BinarySearch(set.Strings, text)
	return found
}

// IsWholeFloat reports whether f has no fraction.
func IsWholeFloat(f float64) bool { return f == math.Trunc(f) }

// IsMultiple reports whether f, as it is encoded, is a multiple of a literal.
func IsMultiple(f float64, step string) bool {
	var buf [32]byte
	return Finite(f) && parseDecimal(string(appendFloat(buf[:0], f))).isMultipleOf(parseDecimal(step))
}

// IsNumberMultiple reports whether n is a multiple of a literal.
func IsNumberMultiple(n json.Number, step string) bool {
	return parseDecimal(string(n)).isMultipleOf(parseDecimal(step))
}

// IsAmong reports whether a string is one of some others.
func IsAmong[T ~string](text T, others ...T) bool { return slices.Contains(others, text) }

// CompareNumber returns the sign of n less a literal.
func CompareNumber(n json.Number, literal string) int { return compareLiterals(string(n), literal) }

// IsKind reports whether a value that Checker.Any accepts is of one of the kinds.
func IsKind(value any, kinds Kinds) bool {
	kind := Null
	switch v := value.(type) {
	case string:
		kind = String
	case bool:
		kind = Boolean
	case int:
		kind = Integer
	case json.Number:
		kind = numberKind(IsWhole(string(v)))
	case float64:
		kind = numberKind(IsWholeFloat(v))
	case []any:
		if v != nil {
			kind = Array
		}
	case map[string]any:
		if v != nil {
			kind = Object
		}
	}
	return kinds&kind != 0
}

func numberKind(isWhole bool) Kinds {
	if isWhole {
		return Integer
	}
	return Fraction
}

// Has reports whether a map has a member.
func Has[M ~map[K]V, K ~string, V any](members M, name K) bool {
	_, found := members[name]
	return found
}

// Lacks reports whether a map has none of the members.
func Lacks[M ~map[K]V, K ~string, V any](members M, names ...K) bool {
	return len(members) == 0 || !slices.ContainsFunc(names, func(name K) bool { return Has(members, name) })
}

// Count returns how many of some conditions hold.
func Count(conditions ...bool) int { return countSet(conditions) }

// CountItems returns how many items pass a test.
func CountItems[L ~[]T, T any](list L, test func(T) bool) (n int) {
	for _, item := range list {
		if test(item) {
			n++
		}
	}
	return n
}

// EveryItem reports whether all the items pass a test.
func EveryItem[L ~[]T, T any](list L, test func(T) bool) bool {
	for _, item := range list {
		if !test(item) {
			return false
		}
	}
	return true
}

// EveryMember reports whether all the members of a map pass a test.
func EveryMember[M ~map[K]V, K ~string, V any](members M, test func(K, V) bool) bool {
	for key, value := range members {
		if !test(key, value) {
			return false
		}
	}
	return true
}

// NoHole reports whether no optional item of a tuple follows one that is absent.
func NoHole(set ...bool) bool { return !slices.Contains(set[countSet(set):], true) }
