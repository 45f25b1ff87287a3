package impl

import (
	"slices"
	"unicode/utf8"
)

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
