package golang

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"
)

// operand is a Go expression for a variable, such as v.Risks or *v. It names no package, so it can be text.
type operand string

func (x operand) code() *jen.Statement { return jen.Id(string(x)) }

func (x operand) deref() operand { return "*" + x }

func (x operand) address() *jen.Statement {
	if pointer, ok := strings.CutPrefix(string(x), "*"); ok {
		return jen.Id(pointer)
	}
	return jen.Id("&" + string(x))
}

// dot selects a field or a method, which Go also finds through one pointer.
func (x operand) dot(name string) operand {
	return operand(strings.TrimPrefix(string(x), "*")).enclosed() + "." + operand(name)
}

func (x operand) index(key string) operand {
	return x.enclosed() + "[" + operand(strconv.Quote(key)) + "]"
}

func (x operand) enclosed() operand {
	if strings.HasPrefix(string(x), "*") {
		return "(" + x + ")"
	}
	return x
}

// content returns the value within a slot x that holds one.
func (s slot) content(x operand) operand {
	if s.boxed {
		x = x.dot("Value")
	}
	if s.pointer {
		x = x.deref()
	}
	return x
}

// self is the value in a function that takes a pointer to it.
const self operand = "*v"

func call(receiver, method string, args ...jen.Code) *jen.Statement {
	return jen.Id(receiver).Dot(method).Call(args...)
}

// firstThen returns an expression that gives the code first on its first use, and the name rest on each later one.
func firstThen(first *jen.Statement, rest string) expr {
	return func() *jen.Statement {
		if first == nil {
			return jen.Id(rest)
		}
		code := first
		first = nil
		return code
	}
}

// literalFunc prints a function literal. gofmt leaves it on one line if it is short.
func literalFunc(head *jen.Statement, body ...jen.Code) *jen.Statement {
	if len(body) == 1 {
		return head.Values(body...)
	}
	return head.Block(body...)
}
