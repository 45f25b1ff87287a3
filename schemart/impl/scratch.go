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
	// inUse has the loans whose blocks the current document has cut from.
	inUse []interface{ dropBlock() }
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

	block block[T]
	// cut and cutBefore count the values that this document and the last have taken from blocks.
	cut, cutBefore int
}

// onStack hides a pointer from the compiler, which would move the variable to the heap because it is passed
// to a function value. It is only for a variable that is about to be decoded or checked. No reader or check
// keeps the pointer, and types of the user's only ever get copies on the heap.
//
//go:nosplit
//go:nocheckptr
func onStack[T any](variable *T) *T {
	address := uintptr(unsafe.Pointer(variable))
	return *(**T)(unsafe.Pointer(&address))
}

// slotOf spreads types over the slots, by the address of their descriptors.
func slotOf[T any]() int {
	var typed any = (*T)(nil)
	address := (*[2]uintptr)(unsafe.Pointer(&typed))[0]
	return int(uint64(address) * 0x9e3779b97f4a7c15 >> 58)
}

func loanOf[T any](s *scratch) *loan[T] {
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
	return l
}

// newInBlock returns a new variable from a block that serves only the current document.
func newInBlock[T any](s *scratch) *T {
	const mostBytes = 512
	l := loanOf[T](s)
	if l.cut == 0 {
		s.inUse = append(s.inUse, l)
	}
	expected := max(l.cutBefore-l.cut, l.cut/2)
	l.cut++
	return l.block.one(max(1, min(expected, mostBytes/int(unsafe.Sizeof(l.items[0])))))
}

func (l *loan[T]) dropBlock() {
	l.block = block[T]{}
	l.cut, l.cutBefore = 0, l.cut
}

func (s *scratch) endDocument() {
	for _, l := range s.inUse {
		l.dropBlock()
	}
	s.inUse = s.inUse[:0]
}

// borrow returns an empty list.
func borrow[T any](s *scratch) *loan[T] {
	l := loanOf[T](s)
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
