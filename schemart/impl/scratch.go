package impl

import (
	"cmp"
	"unsafe"
)

// scratch lends working memory to a decoder, an encoder or a checker, which are pooled. A pointer that is
// passed to a function value must point to the heap, and this is how it does so without an allocation.
type scratch struct {
	// loans has one for each of the types that were last asked for. Each type has two slots.
	loans *[slots]*loan
	// inUse has the loans whose blocks the current document has cut from.
	inUse []*loan
}

const (
	slots         = 64
	mostLentBytes = 1 << 20
)

// loan is memory for values of one type. It is not generic, since the compiler would then write its methods
// and descriptors for each of the user's types.
type loan struct {
	of typeID
	// list is zero from its length up to its capacity.
	list  anySlice
	isOut bool
	// inner serves a value that is being read within an item of list.
	inner *loan

	// block has had its items cut from it up to its length.
	block anySlice
	// cut and cutBefore count the values that this document and the last have taken from blocks.
	cut, cutBefore int
}

// anySlice is a slice of the type that a loan is for. Only [typed] may look into it.
type anySlice []struct{}

func typed[T any](s *anySlice) *[]T { return (*[]T)(unsafe.Pointer(s)) }

// typeID is a nil pointer to a type, in an interface.
type typeID any

// onStack hides a pointer from the compiler, which would move the variable to the heap because it is passed
// to a function value. It is only for a variable that is about to be decoded, encoded or checked. No such function
// keeps the pointer, and types of the user's only ever get copies on the heap.
//
//go:nosplit
//go:nocheckptr
func onStack[T any](variable *T) *T {
	address := uintptr(unsafe.Pointer(variable))
	return *(**T)(unsafe.Pointer(&address))
}

// descriptor returns the address at which Go describes the type.
func descriptor(id *typeID) uintptr { return *(*uintptr)(unsafe.Pointer(id)) }

func (s *scratch) loanOf(id typeID) *loan {
	if s.loans == nil {
		s.loans = new([slots]*loan)
	}
	address := descriptor(&id)
	slot := uint64(address) * 0x9e3779b97f4a7c15 >> 58
	if l := s.loans[slot]; l != nil && descriptor(&l.of) == address {
		return l
	}
	if l := s.loans[slot^1]; l != nil && descriptor(&l.of) == address {
		return l
	}
	l := &loan{of: id}
	s.loans[slot], s.loans[slot^1] = l, cmp.Or(s.loans[slot], s.loans[slot^1])
	return l
}

// cutFrom counts one more value that is cut from a type's block, and returns the loan that has the block.
func (s *scratch) cutFrom(id typeID) *loan {
	l := s.loanOf(id)
	if l.cut == 0 {
		s.inUse = append(s.inUse, l)
	}
	l.cut++
	return l
}

// nextBlock returns how many values of a size a new block should hold.
func (l *loan) nextBlock(size uintptr) int {
	const mostBytes = 512
	expected := max(l.cutBefore-l.cut+1, l.cut/2)
	return max(1, min(expected, mostBytes/max(1, int(size))))
}

// newInBlock returns a new variable from a block that serves only the current document.
func newInBlock[T any](s *scratch) *T {
	l := s.cutFrom((*T)(nil))
	block := typed[T](&l.block)
	if len(*block) == cap(*block) {
		*block = make([]T, 0, l.nextBlock(unsafe.Sizeof((*block)[0])))
	}
	*block = (*block)[:len(*block)+1]
	return &(*block)[len(*block)-1]
}

func (s *scratch) endDocument() {
	for _, l := range s.inUse {
		l.block = nil
		l.cut, l.cutBefore = 0, l.cut
	}
	s.inUse = s.inUse[:0]
}

// borrow returns a loan whose list is empty. The functions below must be called with the same type.
func borrow[T any](s *scratch) *loan { return s.borrow((*T)(nil)) }

func (s *scratch) borrow(id typeID) *loan {
	l := s.loanOf(id)
	for ; l.isOut; l = l.inner {
		if l.inner == nil {
			l.inner = &loan{of: id}
		}
	}
	l.isOut = true
	return l
}

// itemsOf returns a loan's list.
func itemsOf[T any](l *loan) []T { return *typed[T](&l.list) }

// extend adds a zero item to a loan's list, and returns it.
func extend[T any](l *loan) *T {
	list := typed[T](&l.list)
	n := len(*list)
	if n == cap(*list) {
		*list = append(make([]T, 0, 2*n+1), *list...)
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

func giveBack[T any](l *loan) {
	list := typed[T](&l.list)
	clear(*list)
	*list = (*list)[:0]
	l.isOut = false
	if cap(*list)*int(unsafe.Sizeof((*list)[0])) > mostLentBytes {
		l.list = nil
	}
}
