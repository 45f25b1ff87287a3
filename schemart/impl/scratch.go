package impl

import (
	"cmp"
	"unsafe"
)

// scratch lends working memory to a decoder, an encoder or a checker, which are pooled. A pointer that is
// passed to a function value must point to the heap, and this is how it does so without an allocation.
type scratch struct {
	// lists has a *loan[T] for each of the types that were last asked for. Each type has two slots.
	lists *[slots]any
}

const (
	slots         = 64
	mostLentBytes = 1 << 20
)

// loan is a list that is zero from its length up to its capacity.
type loan[T any] struct {
	items []T
	isOut bool
	// inner serves a value that is being read within one of items.
	inner *loan[T]
}

// slotOf spreads types over the slots, by the address of their descriptors.
func slotOf[T any]() int {
	var typed any = (*T)(nil)
	address := (*[2]uintptr)(unsafe.Pointer(&typed))[0]
	return int(uint64(address) * 0x9e3779b97f4a7c15 >> 58)
}

// borrow returns an empty list.
func borrow[T any](s *scratch) *loan[T] {
	if s.lists == nil {
		s.lists = new([slots]any)
	}
	slot := slotOf[T]()
	l, found := s.lists[slot].(*loan[T])
	if !found {
		l, found = s.lists[slot^1].(*loan[T])
	}
	if !found {
		l = new(loan[T])
		s.lists[slot], s.lists[slot^1] = l, cmp.Or(s.lists[slot], s.lists[slot^1])
	}
	for ; l.isOut; l = l.inner {
		if l.inner == nil {
			l.inner = new(loan[T])
		}
	}
	l.isOut = true
	return l
}

// extend adds a zero item, and returns it.
func (l *loan[T]) extend() *T {
	n := len(l.items)
	if n < cap(l.items) {
		l.items = l.items[:n+1]
	} else {
		l.items = append(l.items, make([]T, 1)...)
	}
	return &l.items[n]
}

func (l *loan[T]) giveBack() {
	clear(l.items)
	l.items = l.items[:0]
	l.isOut = false
	if cap(l.items)*int(unsafe.Sizeof(l.items[0])) > mostLentBytes {
		l.items = nil
	}
}
