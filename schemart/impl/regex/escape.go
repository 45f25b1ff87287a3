package regex

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// notOne stands where a character is expected but a set such as \d, or nothing valid, was read.
const notOne rune = -2

func (p *parser) class(start int) Node {
	class := &Class{Negated: p.eat("^"), Fold: p.modifiers.fold}
	for !p.eat("]") {
		if p.peek(0) == endOfText {
			p.fail(start, "unclosed [")
			break
		}
		at := p.pos
		first := p.classAtom(class)
		if p.peek(0) != '-' || p.peek(1) == ']' || p.peek(1) == endOfText {
			class.add(first)
			continue
		}
		p.pos++
		switch last := p.classAtom(class); {
		case first == notOne || last == notOne:
			if !p.legacy {
				p.fail(at, "a set cannot be the end of a range")
			}
			class.add(first, '-', last)
		case first > last:
			p.fail(at, "range out of order")
		default:
			class.Ranges = append(class.Ranges, [2]rune{first, last})
		}
	}
	return class
}

func (class *Class) add(characters ...rune) {
	for _, c := range characters {
		if c != notOne {
			class.Ranges = append(class.Ranges, [2]rune{c, c})
		}
	}
}

func (p *parser) classAtom(class *Class) rune {
	switch c := p.next(); {
	case c != '\\':
		return c
	case p.eat("b"):
		return '\b'
	case p.eat("-"):
		return '-'
	case p.legacy && p.peek(0) == 'c' && (isDigit(p.peek(1)) || p.peek(1) == '_'):
		p.pos++
		return p.next() % 32
	}
	return p.escape(class)
}

func (p *parser) atomEscape(start int) (atom Node, repeatable bool) {
	fold := p.modifiers.fold
	switch c := p.peek(0); {
	case p.eat("b"):
		return &Assertion{Place: WordEdge, Fold: fold}, false
	case p.eat("B"):
		return &Assertion{Place: NotWordEdge, Fold: fold}, false
	case (p.named || !p.legacy) && p.eat("k<"):
		name := p.groupName()
		p.uses = append(p.uses, nameUse{name, start})
		p.Backreferences = true
		return &Backreference{Name: name, Fold: fold}, true
	case isDigit(c) && c != '0':
		if index := p.decimal(); index <= p.groups {
			p.Backreferences = true
			return &Backreference{Index: index, Fold: fold}, true
		}
		p.pos = start + 1
	}
	class := &Class{Fold: fold}
	class.add(p.escape(class))
	return class, true
}

// escape reads what follows a backslash. It returns a character, or adds a set to class.
func (p *parser) escape(class *Class) rune {
	start := p.pos - 1
	c := p.next()
	switch c {
	case endOfText:
		p.fail(start, `\ with nothing after it`)
		return notOne
	case 'd', 's', 'w', 'D', 'S', 'W':
		class.Escapes = append(class.Escapes, Escape{Name: string(c | 0x20), Negated: c < 'a'})
		return notOne
	case 'p', 'P':
		if !p.legacy && p.eat("{") {
			class.Escapes = append(class.Escapes, Escape{Name: p.property(start), Negated: c == 'P'})
			return notOne
		}
	case 't', 'n', 'v', 'f', 'r':
		return '\t' + rune(strings.IndexRune("tnvfr", c))
	case 'c':
		if isLetter(p.peek(0)) {
			return p.next() % 32
		}
		if p.legacy {
			p.pos--
			return '\\'
		}
	case 'x':
		if value := p.hex(2); value != notOne {
			return value
		}
	case 'u':
		if value := p.unicodeEscape(!p.legacy); value != notOne {
			return value
		}
	case '0', '1', '2', '3', '4', '5', '6', '7':
		isNUL := c == '0' && !isDigit(p.peek(0))
		if p.legacy || isNUL {
			return p.octal(c - '0')
		}
	}
	if !p.escapesItself(c) {
		p.fail(start, "invalid escape")
	}
	return c
}

// escapesItself reports whether a backslash before c just stands for c.
func (p *parser) escapesItself(c rune) bool {
	if p.legacy {
		startsReference := c == 'k' && p.named
		return !startsReference
	}
	return strings.ContainsRune(`^$\.*+?()[]{}|/`, c)
}

func (p *parser) octal(value rune) rune {
	for i := 0; i < 2 && value < 0o40 && '0' <= p.peek(0) && p.peek(0) <= '7'; i++ {
		value = value*8 + p.next() - '0'
	}
	return value
}

// hex reads exactly so many digits, or nothing.
func (p *parser) hex(digits int) rune {
	var value rune
	for i := range digits {
		switch c := p.peek(i); {
		case isDigit(c):
			value = value*16 + c - '0'
		case isLetter(c) && c|0x20 <= 'f':
			value = value*16 + (c | 0x20) - 'a' + 10
		default:
			return notOne
		}
	}
	p.pos += digits
	return value
}

// unicodeEscape reads what follows \u. With wide set, that may be {...} or a surrogate pair.
func (p *parser) unicodeEscape(wide bool) rune {
	if wide && p.eat("{") {
		value := p.hex(1)
		for value != notOne && !p.eat("}") {
			digit := p.hex(1)
			value = value*16 + digit
			if digit == notOne || value > unicode.MaxRune {
				return notOne
			}
		}
		return value
	}
	value := p.hex(4)
	if after := p.pos; wide && p.eat(`\u`) {
		if pair := utf16.DecodeRune(value, p.hex(4)); pair != unicode.ReplacementChar {
			return pair
		}
		p.pos = after
	}
	return value
}

// property reads the rest of \p{...} and returns "L", "Alphabetic", "sc=Greek" or "scx=Greek".
func (p *parser) property(start int) string {
	from := p.pos
	for c := p.peek(0); isLetter(c) || isDigit(c) || c == '_' || c == '='; c = p.peek(0) {
		p.pos++
	}
	written := string(p.text[from:p.pos])
	if !p.eat("}") {
		p.fail(start, "invalid Unicode property")
		return ""
	}
	key, value, keyed := strings.Cut(written, "=")
	among := func(names, name string) bool { return strings.Contains(names, " "+name+" ") }
	switch {
	case !keyed && (among(categoryNames, key) || among(binaryNames, key)):
		return key
	case (key == "gc" || key == "General_Category") && among(categoryNames, value):
		return value
	case (key == "sc" || key == "Script") && among(scriptNames, value):
		return "sc=" + value
	case (key == "scx" || key == "Script_Extensions") && among(scriptNames, value):
		return "scx=" + value
	}
	p.err = &Error{Offset: start, Problem: fmt.Sprintf("unknown Unicode property %q", written), Property: true}
	return ""
}
