package regex

// Op is the first number of an instruction. The comments call the other three a, b and c.
type Op = int32

// The instructions. A counted loop is OpEnter, OpLoop, the body, OpAgain and OpLeave; a body that
// may be empty first saves the position in the register after the count.
const (
	OpMatch   Op = iota
	OpRead       // a character of set a, moving by b (1 or -1)
	OpSplit      // go to a, and failing that to b
	OpJump       // go to a
	OpAssert     // be at Place a, where set b holds the word characters or line terminators
	OpEnter      // count in register a, which takes b values; lazy if c is 1
	OpLoop       // repeat from a to b times (no bound if b is negative), then go to c
	OpAgain      // count a turn of the OpLoop at a
	OpLeave      // drop the count, which took a values
	OpSave       // keep the position in register a
	OpClear      // unset the registers from a up to b
	OpLook       // match the code up to its OpMatch (or not, if b is 1), then go to a
	OpCapture    // read the text between registers a and a+1, moving by b; in any case if c is 1
)

// Program is a compiled pattern.
type Program struct {
	Code [][4]int32
	// Sets holds for each set the code points at which membership changes.
	Sets      [][]rune
	Registers int
	// Anchored says that a match can only begin at the start of the text.
	Anchored bool
	// Units reads the text as UTF-16 code units, as a pattern without the u flag does.
	Units bool
	// Cased is sorted, and Folded gives the least case of each, for a backreference under (?i:).
	Cased, Folded []rune
}

// Contains reports whether c is in a set like those of [Program].
func Contains(set []rune, c rune) bool {
	low, high := 0, len(set)
	for low < high {
		if mid := int(uint(low+high) >> 1); set[mid] <= c {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low&1 == 1
}

// holds decides an OpAssert between two characters, which are negative at the ends of the text.
func (p *Program) holds(in *[4]int32, before, after rune) bool {
	switch Place(in[1]) {
	case TextStart:
		return before < 0
	case TextEnd:
		return after < 0
	case LineStart:
		return before < 0 || Contains(p.Sets[in[2]], before)
	case LineEnd:
		return after < 0 || Contains(p.Sets[in[2]], after)
	}
	edge := Contains(p.Sets[in[2]], before) != Contains(p.Sets[in[2]], after)
	return edge == (Place(in[1]) == WordEdge)
}
