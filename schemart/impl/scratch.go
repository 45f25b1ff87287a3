package impl

import "unsafe"

// scratch lends working memory to a decoder, an encoder or a checker, which are pooled. A pointer that is
// passed to a function value must point to the heap, and this is how it does so without an allocation.
type scratch struct {
	idle []any // each a *[]T, empty and zeroed up to its capacity
}

const (
	mostIdle      = 64
	mostIdleBytes = 1 << 20
)

// borrow returns an empty list with room for at least one item.
func borrow[T any](s *scratch) *[]T {
	last := len(s.idle) - 1
	for i := last; i >= 0; i-- {
		if list, ok := s.idle[i].(*[]T); ok {
			s.idle[i] = s.idle[last]
			s.idle = s.idle[:last]
			return list
		}
	}
	return Pointer(make([]T, 0, 1))
}

// extend adds a zero item to a borrowed list, and returns it.
func extend[T any](list *[]T) *T {
	n := len(*list)
	if n < cap(*list) {
		*list = (*list)[:n+1]
	} else {
		*list = append(*list, make([]T, 1)...)
	}
	return &(*list)[n]
}

func giveBack[T any](s *scratch, list *[]T) {
	clear(*list)
	*list = (*list)[:0]
	s.keep(list, cap(*list)*int(unsafe.Sizeof((*list)[0])))
}

func (s *scratch) keep(list any, bytes int) {
	switch {
	case bytes > mostIdleBytes:
	case len(s.idle) == mostIdle:
		s.idle = append(s.idle[:0], list) // the program has moved on to other types
	default:
		s.idle = append(s.idle, list)
	}
}
