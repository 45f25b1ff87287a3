package pattern

import (
	"fmt"
	"math"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern/ucd"
	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

// tree is a pattern without what cannot change a verdict: no nested sequences, and no captures
// unless something refers to one.
type tree struct {
	// whole is the pattern as written. search leaves out what an unanchored end makes redundant.
	whole, search regex.Node
	syntax        *regex.Syntax
	legacy        bool
	sets          map[*regex.Class]set
}

func lower(syntax *regex.Syntax, legacy bool) *tree {
	t := &tree{syntax: syntax, legacy: legacy, sets: map[*regex.Class]set{}}
	t.whole = t.simplify(syntax.Root, map[string]*regex.Class{})
	t.search = t.whole
	if !syntax.Backreferences {
		t.search = trim(trim(t.whole, true), false)
	}
	return t
}

// simplify also resolves the classes, sharing those that are written alike.
func (t *tree) simplify(node regex.Node, classes map[string]*regex.Class) regex.Node {
	switch n := node.(type) {
	case *regex.Class:
		key := fmt.Sprint(*n)
		if classes[key] == nil {
			classes[key], t.sets[n] = n, t.resolve(n)
		}
		return classes[key]
	case regex.Sequence:
		flat := t.flatten(nil, n, classes)
		if len(flat) == 1 {
			return flat[0]
		}
		return flat
	case regex.Choice:
		for i := range n {
			n[i] = t.simplify(n[i], classes)
		}
	case *regex.Repeat:
		n.Body = t.simplify(n.Body, classes)
		if n.Max == math.MaxInt32 {
			n.Max = -1 // no text is that long
		}
	case *regex.Look:
		n.Body = t.simplify(n.Body, classes)
	case *regex.Capture:
		n.Body = t.simplify(n.Body, classes)
		if !t.syntax.Backreferences {
			return n.Body
		}
	}
	return node
}

func (t *tree) flatten(flat regex.Sequence, node regex.Node, classes map[string]*regex.Class) regex.Sequence {
	switch n := node.(type) {
	case regex.Sequence:
		for _, part := range n {
			flat = t.flatten(flat, part, classes)
		}
		return flat
	case *regex.Capture:
		if !t.syntax.Backreferences {
			return t.flatten(flat, n.Body, classes)
		}
	}
	return append(flat, t.simplify(node, classes))
}

func parts(node regex.Node) regex.Sequence {
	if sequence, ok := node.(regex.Sequence); ok {
		return sequence
	}
	return regex.Sequence{node}
}

// trim cuts the repeats at one end of a pattern to their minimum. A search for ab+c* succeeds exactly where
// one for ab does.
func trim(node regex.Node, front bool) regex.Node {
	switch n := node.(type) {
	case *regex.Repeat:
		switch n.Min {
		case 0:
			return regex.Sequence{}
		case 1:
			return trim(n.Body, front)
		}
		return &regex.Repeat{Body: n.Body, Min: n.Min, Max: n.Min}
	case regex.Choice:
		choice := make(regex.Choice, len(n))
		for i := range n {
			choice[i] = trim(n[i], front)
		}
		return choice
	case regex.Sequence:
		var end regex.Sequence
		for len(n) > 0 && len(end) == 0 {
			if front {
				end, n = parts(trim(n[0], front)), n[1:]
			} else {
				end, n = parts(trim(n[len(n)-1], front)), n[:len(n)-1]
			}
		}
		if front {
			return slices.Concat(end, n)
		}
		return slices.Concat(n, end)
	}
	return node
}

func (t *tree) resolve(class *regex.Class) set {
	s := setOf(class.Ranges)
	for i, escape := range class.Escapes {
		if slices.Contains(class.Escapes[:i], escape) {
			continue
		}
		var named set
		switch escape.Name {
		case "d":
			named = digits
		case "s":
			named = spaces
		case "w":
			named = t.words(class.Fold)
		case ".":
			named = lineTerminators
		default:
			named = ucd.Property(escape.Name)
		}
		if escape.Negated {
			named = named.not()
		}
		s = s.or(named)
	}
	if class.Fold {
		s = t.cases().widen(s)
	}
	if class.Negated {
		s = s.not()
	}
	if t.legacy {
		s = s.minus(astral)
	}
	return s
}

// words is WordCharacters of ECMA-262, 22.2.2.9.4.
func (t *tree) words(fold bool) set {
	if fold {
		return t.cases().widen(wordCharacters)
	}
	return wordCharacters
}

func (t *tree) groups(reference *regex.Backreference) []int {
	if reference.Name != "" {
		return t.syntax.Names[reference.Name]
	}
	return []int{reference.Index}
}

func isPlace(node regex.Node, place regex.Place) bool {
	assertion, ok := node.(*regex.Assertion)
	return ok && assertion.Place == place
}

// anchored reports whether node is sure to fail except at the start of the text.
func anchored(node regex.Node) bool {
	switch n := node.(type) {
	case regex.Sequence:
		return slices.ContainsFunc(n, anchored)
	case regex.Choice:
		return !slices.ContainsFunc(n, func(n regex.Node) bool { return !anchored(n) })
	case *regex.Capture:
		return anchored(n.Body)
	case *regex.Repeat:
		return n.Min > 0 && anchored(n.Body)
	case *regex.Look:
		return !n.Behind && !n.Negated && anchored(n.Body)
	}
	return isPlace(node, regex.TextStart)
}

// nullable reports whether node might match without reading.
func nullable(node regex.Node) bool {
	switch n := node.(type) {
	case *regex.Class:
		return false
	case regex.Sequence:
		return !slices.ContainsFunc(n, func(n regex.Node) bool { return !nullable(n) })
	case regex.Choice:
		return slices.ContainsFunc(n, nullable)
	case *regex.Capture:
		return nullable(n.Body)
	case *regex.Repeat:
		return n.Min == 0 || nullable(n.Body)
	}
	return true
}
