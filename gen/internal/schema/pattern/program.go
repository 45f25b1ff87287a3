package pattern

import (
	"math"
	"slices"

	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

// maxThreads bounds the size of an NFA with its counted loops written out.
const maxThreads = 1 << 20

type program struct {
	regex.Program
	// regular says that an NFA can run the program.
	regular bool
}

type compiler struct {
	program
	tree    *tree
	indexes map[string]int
	classes map[*regex.Class]int
	words   map[bool]set
	// width is the number of threads that the next instruction stands for, and threads their sum.
	width, threads float64
}

func compile(t *tree) *program {
	c := compiler{tree: t, indexes: map[string]int{}, classes: map[*regex.Class]int{}, words: map[bool]set{}, width: 1}
	c.regular, c.Anchored, c.Units = true, anchored(t.search), t.legacy
	if t.syntax.Backreferences {
		c.Registers = 2 * t.syntax.Captures
	}
	c.node(t.search, 1)
	c.emit(regex.OpMatch)
	c.regular = c.regular && c.threads <= maxThreads
	return &c.program
}

func (c *compiler) emit(op regex.Op, operands ...int) (pc int) {
	in := [4]int32{op}
	for i, operand := range operands {
		in[i+1] = int32(operand)
	}
	c.Code = append(c.Code, in)
	c.threads += c.width
	return len(c.Code) - 1
}

// patch points an operand of the instruction at pc to the next one emitted.
func (c *compiler) patch(pc, operand int) { c.Code[pc][operand] = int32(len(c.Code)) }

func (c *compiler) index(s set) int {
	key := s.key()
	if _, ok := c.indexes[key]; !ok {
		c.indexes[key] = len(c.Sets)
		c.Sets = append(c.Sets, s)
	}
	return c.indexes[key]
}

// node compiles for reading forwards (direction 1) or, in a lookbehind, backwards (-1).
func (c *compiler) node(node regex.Node, direction int) {
	switch n := node.(type) {
	case *regex.Class:
		if _, ok := c.classes[n]; !ok {
			c.classes[n] = c.index(c.tree.sets[n])
		}
		c.emit(regex.OpRead, c.classes[n], direction)
	case regex.Sequence:
		order := slices.All(n)
		if direction < 0 {
			order = slices.Backward(n)
		}
		for _, part := range order {
			c.node(part, direction)
		}
	case regex.Choice:
		var jumps []int
		for _, alternative := range n[:len(n)-1] {
			split := c.emit(regex.OpSplit, len(c.Code)+1)
			c.node(alternative, direction)
			jumps = append(jumps, c.emit(regex.OpJump))
			c.patch(split, 2)
		}
		c.node(n[len(n)-1], direction)
		for _, jump := range jumps {
			c.patch(jump, 1)
		}
	case *regex.Repeat:
		c.repeat(n, direction)
	case *regex.Assertion:
		c.assertion(n)
	case *regex.Capture:
		c.emit(regex.OpSave, 2*n.Index-2+bit(direction < 0))
		c.node(n.Body, direction)
		c.emit(regex.OpSave, 2*n.Index-2+bit(direction > 0))
	case *regex.Look:
		c.regular = false
		look := c.emit(regex.OpLook, 0, bit(n.Negated))
		c.node(n.Body, 1-2*bit(n.Behind))
		c.emit(regex.OpMatch)
		c.patch(look, 1)
	case *regex.Backreference:
		c.regular = false
		if n.Fold {
			c.Cased, c.Folded = c.tree.cases().cased, c.tree.cases().folded
		}
		// At most one group of a name is set, and the others match the empty string.
		for _, group := range c.tree.groups(n) {
			c.emit(regex.OpCapture, 2*group-2, direction, bit(n.Fold))
		}
	}
}

func (c *compiler) assertion(n *regex.Assertion) {
	switch n.Place {
	case regex.TextStart, regex.TextEnd:
		c.emit(regex.OpAssert, int(n.Place))
	case regex.LineStart, regex.LineEnd:
		c.emit(regex.OpAssert, int(n.Place), c.index(lineTerminators))
	default:
		if c.words[n.Fold] == nil {
			c.words[n.Fold] = c.tree.words(n.Fold)
		}
		c.emit(regex.OpAssert, int(n.Place), c.index(c.words[n.Fold]))
	}
}

func (c *compiler) repeat(n *regex.Repeat, direction int) {
	body := func() {
		if c.tree.syntax.Backreferences && n.To > n.From {
			c.emit(regex.OpClear, 2*n.From, 2*n.To)
		}
		c.node(n.Body, direction)
	}
	more, done := 1+bit(n.Lazy), 2-bit(n.Lazy) // operands of OpSplit
	switch {
	case n.Max == 0:
	case n.Min > 1 || n.Max > 1 || n.Min == n.Max || nullable(n.Body):
		c.counted(n, body)
	case n.Min == 1:
		start := len(c.Code)
		body()
		c.patch(c.emit(regex.OpSplit, start, start), done)
	default:
		split := c.emit(regex.OpSplit)
		c.patch(split, more)
		body()
		if n.Max < 0 {
			c.emit(regex.OpJump, split)
		}
		c.patch(split, done)
	}
}

func (c *compiler) counted(n *regex.Repeat, body func()) {
	counter, outer := c.Registers, c.width
	values := min(max(n.Min, n.Max), math.MaxInt32-1) + 1
	c.Registers += 2
	c.emit(regex.OpEnter, counter, values, bit(n.Lazy))
	c.width *= float64(values)
	loop := c.emit(regex.OpLoop, n.Min, n.Max)
	if nullable(n.Body) {
		c.emit(regex.OpSave, counter+1)
	}
	body()
	c.emit(regex.OpAgain, loop)
	c.patch(loop, 3)
	c.emit(regex.OpLeave, values)
	c.width = outer
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
