package source

import (
	"strings"

	"github.com/goccy/go-yaml/token"
)

// The lexer misreads some characters within a plain scalar: an indicator that starts a further line,
// a colon within braces, "<<" and a tab. So each is swapped for a noncharacter while it runs.
const (
	maskable  = "-?:'\"|>!%&*@`<,[]{}\t"
	firstMask = '\uFDD0'
)

func isMask(c rune) bool { return firstMask <= c && c < firstMask+rune(len(maskable)) }

// masker finds the plain scalars of a text (YAML 1.2, 7.3.3). It reports no errors: the parser will.
type masker struct {
	text         string
	i, lineStart int
	flow         int // open brackets and braces
	parent       int // the column of the key or dash that holds the current value
	masked       strings.Builder
	copied       int
}

// maskPlain returns text with masks in place. Lines and columns stay the same.
func maskPlain(text string) string {
	m := &masker{text: text, parent: -1}
	key := -1           // the column of the node that a colon would make a key
	afterQuote := false // or after a bracket, where a colon needs no space
	for m.i < len(text) {
		c, column := text[m.i], m.i-m.lineStart
		switch {
		case m.blank(m.i):
			if m.advance(); c == '\n' {
				key = -1
			}
			continue
		case c == '#', c == '%' && column == 0:
			m.skipLine()
			continue
		case column == 0 && m.marker(m.i):
			m.i, m.flow, m.parent = m.i+3, 0, -1
		case (c == '-' || c == '?' || c == ':') && m.ends(m.i+1), c == ':' && m.flow > 0 && afterQuote:
			if m.i++; m.flow == 0 {
				if m.parent = column; c == ':' && key >= 0 {
					m.parent = key
				}
				key = -1
			}
		default:
			if key < 0 {
				key = column
			}
			m.node(c)
		}
		afterQuote = strings.IndexByte(`"']}`, c) >= 0
	}
	if m.copied == 0 {
		return text
	}
	return m.masked.String() + text[m.copied:]
}

// node passes over the token that starts with c.
func (m *masker) node(c byte) {
	switch c {
	case '[', '{':
		m.i, m.flow = m.i+1, m.flow+1
	case ']', '}':
		m.i, m.flow = m.i+1, max(m.flow-1, 0)
	case ',':
		m.i++
	case '&', '*', '!':
		for !m.ends(m.i) {
			m.i++
		}
	case '|', '>':
		for m.skipLine(); m.continues(); m.skipLine() {
		}
	case '"', '\'':
		for m.i++; m.i < len(m.text) && m.text[m.i] != c; m.advance() {
			if c == '"' && m.text[m.i] == '\\' && m.i+1 < len(m.text) {
				m.i++
			}
		}
		m.i++
	default:
		m.plain()
	}
}

func (m *masker) plain() {
	for m.i++; ; m.i++ {
		gap, line := m.i, m.lineStart
		for m.i < len(m.text) && (m.text[m.i] == ' ' || m.text[m.i] == '\t') {
			m.i++
		}
		if m.i == len(m.text) || m.text[m.i] == '\n' && !m.continues() {
			return
		}
		c := m.text[m.i]
		if m.ends(m.i) || c == ':' && m.ends(m.i+1) || c == '#' && m.i > gap {
			return
		}
		for ; line == m.lineStart && gap < m.i; gap++ {
			m.mask(gap)
		}
		if line != m.lineStart || c == ':' && m.flow > 0 || strings.HasPrefix(m.text[m.i:], "<<") {
			m.mask(m.i)
		}
	}
}

// continues moves from the end of a line to the next text, if that belongs to the current value.
func (m *masker) continues() bool {
	next := *m
	for next.i < len(m.text) && m.blank(next.i) {
		next.advance()
	}
	lead := m.text[next.lineStart:next.i]
	indent := len(lead) - len(strings.TrimLeft(lead, " "))
	if next.i == len(m.text) || lead == "" && m.marker(next.i) || m.flow == 0 && indent <= m.parent {
		return false
	}
	m.i, m.lineStart = next.i, next.lineStart
	return true
}

func (m *masker) mask(i int) {
	if n := strings.IndexByte(maskable, m.text[i]); n >= 0 {
		m.masked.WriteString(m.text[m.copied:i])
		m.masked.WriteRune(firstMask + rune(n))
		m.copied = i + 1
	}
}

func (m *masker) advance() {
	if m.i++; m.text[m.i-1] == '\n' {
		m.lineStart = m.i
	}
}

func (m *masker) skipLine() {
	for m.i < len(m.text) && m.text[m.i] != '\n' {
		m.i++
	}
}

func (m *masker) blank(i int) bool {
	return i >= len(m.text) || m.text[i] == ' ' || m.text[i] == '\t' || m.text[i] == '\n'
}

// ends reports whether no word goes on at i.
func (m *masker) ends(i int) bool {
	return m.blank(i) || m.flow > 0 && strings.IndexByte(",[]{}", m.text[i]) >= 0
}

// marker reports whether the start or end marker of a document is at i, which starts a line.
func (m *masker) marker(i int) bool {
	return (strings.HasPrefix(m.text[i:], "---") || strings.HasPrefix(m.text[i:], "...")) && m.blank(i+3)
}

// unmask restores the masked characters. A double-quoted scalar has none, but may have an escape for one.
func unmask(tokens token.Tokens) {
	for _, t := range tokens {
		if t.Type == token.DoubleQuoteType {
			continue
		}
		t.Value = strings.Map(func(c rune) rune {
			if isMask(c) {
				return rune(maskable[c-firstMask])
			}
			return c
		}, t.Value)
	}
}
