package golang

import (
	"reflect"
	"slices"

	"github.com/dave/jennifer/jen"
)

// condition is a boolean expression. The zero value is true, and prints nothing where it is joined by &&.
type condition struct {
	code *jen.Statement
	// operator joins terms, or else compares left with right.
	operator    string
	terms       []condition
	left, right jen.Code
}

func holds(code *jen.Statement) condition { return condition{code: code} }

// holdsIf returns a call or a variable, negated unless wanted is true.
func holdsIf(wanted bool, code *jen.Statement) condition {
	if wanted {
		return holds(code)
	}
	return holds(jen.Op("!").Add(code))
}

var opposites = map[string]string{">=": "<", ">": "<=", "<=": ">", "<": ">=", "==": "!=", "!=": "=="}

// compared returns a comparison, or its opposite unless wanted is true.
func compared(wanted bool, x *jen.Statement, operator string, y jen.Code) condition {
	if !wanted {
		operator = opposites[operator]
	}
	return condition{code: jen.Add(x).Op(operator).Add(y), operator: operator, left: x, right: y}
}

func (c condition) isTrue() bool { return c.code == nil }

func (c condition) expression() *jen.Statement {
	if c.isTrue() {
		return jen.True()
	}
	return c.code
}

// termsPerLine is how many terms stand on one line before an expression is broken.
const termsPerLine = 5

func and(terms ...condition) condition { return join("&&", termsPerLine, terms) }

// andByLines is and with a line for each term.
func andByLines(terms ...condition) condition { return join("&&", 1, terms) }

func or(terms ...condition) condition {
	if slices.ContainsFunc(terms, condition.isTrue) {
		return condition{}
	}
	return join("||", termsPerLine, terms)
}

func join(operator string, perLine int, given []condition) condition {
	all := condition{code: jen.Null(), operator: operator}
	var groups [][]condition // the terms that each given condition adds
	for _, c := range given {
		before := len(all.terms)
		if c.operator == operator {
			all.add(c.terms...)
		} else {
			all.add(c)
		}
		if len(all.terms) > before {
			groups = append(groups, all.terms[before:])
		}
	}
	switch {
	case len(all.terms) == 1:
		return all.terms[0]
	case len(all.terms) == 0 && operator == "||" && len(given) > 0:
		return holds(jen.False())
	case len(all.terms) == 0:
		return condition{}
	}
	for i, group := range groups {
		for j, term := range group {
			if i+j > 0 {
				all.code.Op(operator)
			}
			startsLine := (j == 0 && i > 0 && i%perLine == 0) || (j > 0 && j%termsPerLine == 0)
			if startsLine {
				all.code.Line()
			}
			all.code.Add(term.operand())
		}
	}
	return all
}

func (c condition) operand() jen.Code {
	if c.terms != nil {
		return jen.Parens(c.code)
	}
	return c.code
}

// add appends terms, but none that go vet would call redundant or suspect. Schemas do repeat themselves,
// and do demand x == "a" && x == "b".
func (c *condition) add(terms ...condition) {
	const lookBack = 256
	exclusive, decided := "==", jen.False()
	if c.operator == "||" {
		exclusive, decided = "!=", jen.True()
	}
	for _, term := range terms {
		earlier := c.terms[max(0, len(c.terms)-lookBack):]
		excludes := func(other condition) bool {
			return other.operator == exclusive && reflect.DeepEqual(other.left, term.left) && !reflect.DeepEqual(other.right, term.right)
		}
		if term.operator == exclusive && slices.ContainsFunc(earlier, excludes) {
			term = holds(decided)
		}
		repeats := func(other condition) bool {
			return other.operator == term.operator && reflect.DeepEqual(other.code, term.code)
		}
		addsNothing := term.isTrue() || (c.operator == "||" && reflect.DeepEqual(term.code, jen.False()))
		if !addsNothing && !slices.ContainsFunc(earlier, repeats) {
			c.terms = append(c.terms, term)
		}
	}
}

// unless returns the condition then, which need not hold if one of the excuses does.
func unless(excuses []condition, then condition) condition { return or(append(excuses, then)...) }
