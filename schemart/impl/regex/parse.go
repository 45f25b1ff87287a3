package regex

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"
)

const endOfText rune = -1

// Parse reads a pattern (ECMA-262, 22.2.1) under the u flag, or if legacy is set as UTF-16 code
// units under Annex B.1.2. The error is an [*Error].
func Parse(source string, legacy bool) (*Syntax, error) {
	p := parser{text: appendCharacters(nil, source, legacy), legacy: legacy, declared: map[string]int{}}
	p.Names = map[string][]int{}
	p.countGroups()
	p.Root = p.choice()
	if p.peek(0) == ')' {
		p.fail(p.pos, "unmatched )")
	}
	for _, use := range p.uses {
		if p.Names[use.name] == nil {
			p.fail(use.pos, fmt.Sprintf("no group is named %q", use.name))
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return &p.Syntax, nil
}

func appendCharacters(text []rune, s string, units bool) []rune {
	for _, c := range s {
		if units && c > 0xFFFF {
			var high rune
			high, c = utf16.EncodeRune(c)
			text = append(text, high)
		}
		text = append(text, c)
	}
	return text
}

type parser struct {
	Syntax
	text   []rune
	pos    int
	legacy bool
	err    *Error

	modifiers modifiers
	groups    int  // in the whole pattern
	named     bool // whether any of them has a name
	open      []openChoice
	declared  map[string]int // where each name was last given
	uses      []nameUse
}

type modifiers struct{ fold, multiline, dotAll bool }

// openChoice is where an unfinished disjunction, and its current alternative, start.
type openChoice struct{ start, alternative int }

type nameUse struct {
	name string
	pos  int
}

// fail keeps the first error. From then on the text seems to have ended, so every loop stops.
func (p *parser) fail(pos int, problem string) {
	if p.err == nil {
		p.err = &Error{Offset: pos, Problem: problem}
	}
}

func (p *parser) peek(ahead int) rune {
	if p.err != nil || p.pos+ahead >= len(p.text) {
		return endOfText
	}
	return p.text[p.pos+ahead]
}

func (p *parser) next() rune {
	c := p.peek(0)
	if c != endOfText {
		p.pos++
	}
	return c
}

func (p *parser) eat(ascii string) bool {
	for i, c := range ascii {
		if p.peek(i) != c {
			return false
		}
	}
	p.pos += len(ascii)
	return true
}

// countGroups looks ahead, because the meaning of \1 and \k depends on groups yet to come.
func (p *parser) countGroups() {
	for inClass := false; p.pos < len(p.text); {
		switch c := p.next(); {
		case c == '\\':
			p.next()
		case c == '[' || c == ']':
			inClass = c == '['
		case c != '(' || inClass:
		case p.peek(0) != '?':
			p.groups++
		case p.peek(1) == '<' && p.peek(2) != '=' && p.peek(2) != '!':
			p.groups++
			p.named = true
		}
	}
	p.pos = 0
}

func (p *parser) choice() Node {
	depth := len(p.open)
	if depth > MaxNesting {
		p.fail(p.pos, fmt.Sprintf("groups nested more than %d deep", MaxNesting))
	}
	p.open = append(p.open, openChoice{p.pos, p.pos})
	choice := Choice{p.sequence()}
	for p.eat("|") {
		p.open[depth].alternative = p.pos
		choice = append(choice, p.sequence())
	}
	p.open = p.open[:depth]
	if len(choice) == 1 {
		return choice[0]
	}
	return choice
}

func (p *parser) sequence() Node {
	var sequence Sequence
	for c := p.peek(0); c != endOfText && c != '|' && c != ')'; c = p.peek(0) {
		from := p.Captures
		atom, repeatable := p.atom()
		start := p.pos
		if low, high, ok := p.quantifier(); ok {
			if !repeatable {
				p.fail(start, "nothing to repeat")
			}
			atom = &Repeat{Body: atom, Min: low, Max: high, Lazy: p.eat("?"), From: from, To: p.Captures}
		}
		sequence = append(sequence, atom)
	}
	return sequence
}

func (p *parser) quantifier() (low, high int, ok bool) {
	start := p.pos
	switch p.next() {
	case '*':
		return 0, -1, true
	case '+':
		return 1, -1, true
	case '?':
		return 0, 1, true
	case '{':
		low = p.decimal()
		high = low
		if p.eat(",") {
			high = p.decimal()
		}
		if low >= 0 && p.eat("}") {
			if high >= 0 && high < low {
				p.fail(start, "numbers out of order in {}")
			}
			return low, high, true
		}
	}
	p.pos = start
	return 0, 0, false
}

// decimal returns -1 if there is no digit.
func (p *parser) decimal() int {
	n := int64(-1)
	for isDigit(p.peek(0)) {
		n = min(max(n, 0)*10+int64(p.next()-'0'), math.MaxInt32)
	}
	return int(n)
}

func (p *parser) atom() (atom Node, repeatable bool) {
	start := p.pos
	if _, _, ok := p.quantifier(); ok {
		p.fail(start, "nothing to repeat")
	}
	c := p.next()
	switch c {
	case '^', '$':
		place := TextStart
		if c == '$' {
			place = TextEnd
		}
		if p.modifiers.multiline {
			place += LineStart // TextStart becomes LineStart, and TextEnd becomes LineEnd
		}
		return &Assertion{Place: place}, false
	case '.':
		if p.modifiers.dotAll {
			return &Class{Negated: true}, true
		}
		return &Class{Escapes: []Escape{{Name: "."}}, Negated: true}, true
	case '(':
		return p.group(start)
	case '[':
		return p.class(start), true
	case '\\':
		return p.atomEscape(start)
	case '{', '}', ']':
		if !p.legacy {
			p.fail(start, "unescaped "+string(c))
		}
	}
	return &Class{Ranges: [][2]rune{{c, c}}, Fold: p.modifiers.fold}, true
}

func (p *parser) group(start int) (group Node, repeatable bool) {
	outer := p.modifiers
	repeatable = true
	switch {
	case p.eat("?=") || p.eat("?!"):
		look := &Look{Negated: p.text[p.pos-1] == '!'}
		look.Body = p.choice()
		group, repeatable = look, p.legacy
	case p.eat("?<=") || p.eat("?<!"):
		look := &Look{Behind: true, Negated: p.text[p.pos-1] == '!'}
		look.Body = p.choice()
		group, repeatable = look, false
	case p.eat("?<"):
		p.declare(p.groupName(), start)
		group = p.capture(start)
	case p.eat("?"):
		p.modify(start)
		group = p.choice()
	default:
		group = p.capture(start)
	}
	p.modifiers = outer
	if !p.eat(")") {
		p.fail(start, "unclosed (")
	}
	return group, repeatable
}

func (p *parser) capture(start int) Node {
	p.Captures++
	if p.Captures > MaxCaptures {
		p.fail(start, fmt.Sprintf("more than %d capturing groups", MaxCaptures))
	}
	capture := &Capture{Index: p.Captures}
	capture.Body = p.choice()
	return capture
}

// modify reads the "i-s:" of (?i-s:...), or the lone colon of a plain group.
func (p *parser) modify(start int) {
	seen := ""
	for on := true; !p.eat(":"); {
		c := p.next()
		isRepeated := strings.ContainsRune(seen, c)
		isLoneDash := c == '-' && seen == "" && p.peek(0) == ':'
		if !strings.ContainsRune("ims-", c) || isRepeated || isLoneDash {
			p.fail(start, "invalid group (ECMA-262 has (?:x), (?<name>x), (?i:x) and lookaround)")
			return
		}
		seen += string(c)
		switch c {
		case 'i':
			p.modifiers.fold = on
		case 'm':
			p.modifiers.multiline = on
		case 's':
			p.modifiers.dotAll = on
		case '-':
			on = false
		}
	}
}

// declare names the next group. Two groups may share a name only in different alternatives.
func (p *parser) declare(name string, pos int) {
	if last, clash := p.declared[name]; clash {
		for _, open := range p.open {
			clash = clash && (last < open.start || last >= open.alternative)
		}
		if clash {
			p.fail(pos, fmt.Sprintf("second group named %q", name))
		}
	}
	p.declared[name] = pos
	p.Names[name] = append(p.Names[name], p.Captures+1)
}

// groupName reads a name and its closing >.
func (p *parser) groupName() string {
	start := p.pos
	var name []rune
	for len(name) == 0 || !p.eat(">") {
		c := p.next()
		if c == '\\' && p.eat("u") {
			c = p.unicodeEscape(true)
		} else if pair := utf16.DecodeRune(c, p.peek(0)); pair != unicode.ReplacementChar {
			c = pair
			p.pos++
		}
		if !inIdentifier(c, len(name) == 0) {
			p.fail(start, "invalid group name")
			break
		}
		name = append(name, c)
	}
	return string(name)
}

func inIdentifier(c rune, first bool) bool {
	switch {
	case c < 0 || unicode.Is(unicode.Pattern_Syntax, c):
		return c == '$'
	case c == '_' || unicode.In(c, unicode.L, unicode.Nl, unicode.Other_ID_Start):
		return true
	}
	return !first && unicode.In(c, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue, unicode.Join_Control)
}

func isDigit(c rune) bool  { return '0' <= c && c <= '9' }
func isLetter(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
