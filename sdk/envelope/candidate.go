package envelope

import (
	"encoding/json"
	"iter"
	"regexp"
	"strings"
)

const (
	fence = "```"
	space = " \t\r\n"
)

// A candidate is a stretch of a reply that sets out to be a JSON document, well-formed or not.
type candidate struct {
	text string
	// open says that the reply ended inside it.
	open bool
	// cut says that it is open, and known to have no fault before its end.
	cut bool
	// aside says that it may well be prose, like the "[1]" of a footnote, so its faults are no news.
	aside bool
}

// candidates yields the outermost candidates of a reply. They never overlap, and each look ahead
// stops at the next bracket, quote or fence, so the work is linear in the reply.
func candidates(reply string, f finder) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		whole := strings.Trim(reply, space)
		if f.isScalar(whole) {
			yield(candidate{text: whole})
			return
		}
		fenced := false
		for i := 0; i < len(reply); {
			switch found := f.bounds(reply, i); {
			case fenceAt(reply, i):
				i = len(reply) - len(strings.TrimLeft(reply[i:], "`"))
				fenced = !fenced
				if !fenced {
					continue
				}
				scalar, length := scalarBlock(reply[i:], f)
				if scalar != "" && !yield(candidate{text: scalar}) {
					return
				}
				i += length
			case found.end > 0:
				end, open := found.end, found.open
				text := reply[i:end]
				aside := !strings.ContainsAny(text, `":`) && !standsAlone(reply, i, end)
				isProse := aside && !open && isEmpty(text) // as in "[]byte" and "- [ ] test"
				if !isProse && !yield(candidate{text: text, open: open, cut: found.cut, aside: aside}) {
					return
				}
				i = end
				if !open && reply[i-1] == '`' {
					i-- // back to the fence that ended it
				}
			default:
				i++
			}
		}
	}
}

// scalarBlock reads what follows an opening fence. If the block holds just a string, a number or a literal,
// it returns that and the block's length. Anywhere else, such a document cannot be told from prose.
func scalarBlock(s string, f finder) (scalar string, length int) {
	block, _, closed := strings.Cut(s, fence)
	_, body, _ := strings.Cut(block, "\n") // the first line names the language
	body = strings.Trim(body, space)
	if !closed || !f.isScalar(body) {
		return "", 0
	}
	return body, len(block)
}

func isScalar(text string) bool {
	return text != "" && text[0] != '{' && text[0] != '[' && json.Valid([]byte(text))
}

// isEmpty reports whether a candidate has nothing between its brackets.
func isEmpty(text string) bool { return has(text, 1, "]}") }

// What may share a line with a document without making it prose: backticks, or a tag such as <result>.
var (
	openingMarkup = regexp.MustCompile("^(`+(json)?|<[\\w-]+>)?$")
	closingMarkup = regexp.MustCompile("^(`+|</[\\w-]+>)?$")
)

// standsAlone reports whether s[start:end] has its lines to itself. It looks no further than the
// brackets of a neighbour, so a long line is not read again for each candidate in it.
func standsAlone(s string, start, end int) bool {
	before, after := s[:start], s[end:]
	if i := strings.LastIndexAny(before, "\n]}"); i >= 0 {
		before = before[i:]
	}
	if i := strings.IndexAny(after, "\n[{"); i >= 0 {
		after = after[:i+1]
	}
	return openingMarkup.MatchString(strings.Trim(before, space)) && closingMarkup.MatchString(strings.Trim(after, space))
}

// fenceAt reports whether a code fence is the first thing on its line at i.
func fenceAt(s string, i int) bool {
	if !strings.HasPrefix(s[i:], fence) {
		return false
	}
	before := strings.TrimRight(s[:i], " \t")
	return before == "" || before[len(before)-1] == '\n'
}

// opensDocument tells a bracket that starts JSON, or an attempt at it, from one in prose, such as
// "{name}" or "[0, 1)".
func opensDocument(s string, i int) bool {
	if s[i] != '{' && s[i] != '[' {
		return false
	}
	next := skipSpace(s, i+1)
	switch {
	case next == len(s):
		return i == 0 || strings.IndexByte(space, s[i-1]) >= 0 // not the end of ":-["
	case strings.HasPrefix(s[next:], "//"), strings.HasPrefix(s[next:], "/*"):
		return true
	case s[i] == '{':
		return opensMembers(s, next)
	}
	return opensItems(s, next)
}

// opensMembers reports whether what follows a brace, from i on, reads as members.
func opensMembers(s string, i int) bool {
	switch {
	case s[i] == '}', strings.HasPrefix(s[i:], "..."), strings.HasPrefix(s[i:], "“"):
		return true
	case isQuote(s[i]):
		return endsOrHas(s, stringEnd(s, i), `:"`) // the colon may be missing
	}
	end := wordEnd(s, i)
	return end > i && has(s, end, ":")
}

// opensItems reports whether what follows a bracket, from i on, reads as items. A list of bare words that
// the reply cuts off does so only if it starts with a number.
func opensItems(s string, i int) bool {
	startsWithDigit := '0' <= s[i] && s[i] <= '9'
	numeric := startsWithDigit || s[i] == '-'
	for i < len(s) {
		if isQuote(s[i]) {
			return endsOrHas(s, stringEnd(s, i), ",]")
		}
		end := wordEnd(s, i)
		if end == i {
			return has(s, i, "{[]")
		}
		i = skipSpace(s, end)
		if i < len(s) {
			if s[i] != ',' {
				return s[i] == ']'
			}
			i = skipSpace(s, i+1)
		}
	}
	return numeric
}

// documentEnd returns the end of the candidate that starts at i. It only counts brackets, so that a
// malformed document keeps all that is inside it. depth counts those before i.
func documentEnd(s string, i, depth int) bounds {
	for i < len(s) {
		switch s[i] {
		case '"':
			i = stringEnd(s, i)
			continue
		case '`':
			if fenceAt(s, i) {
				// With one backtick the parser names the place, and does not report a cut.
				return bounds{end: i + 1}
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				if !goesOn(s, i+1) {
					return bounds{end: i + 1}
				}
				depth = 1
			}
		}
		i++
	}
	return bounds{end: len(s), open: true}
}

// goesOn reports whether a closing bracket or a further member follows at i. Then the brackets
// balanced by mistake, and what they enclose is only a part of the document.
func goesOn(s string, i int) bool {
	if has(s, i, "}]") {
		return true
	}
	if !has(s, i, ",") {
		return false
	}
	key := skipSpace(s, skipSpace(s, i)+1)
	return key < len(s) && isQuote(s[key]) && endsOrHas(s, stringEnd(s, key), ":")
}

// stringEnd returns the position after the string that starts at i, or the end of s.
func stringEnd(s string, i int) int {
	for j := i + 1; j < len(s); j++ {
		switch s[j] {
		case '\\':
			j++
		case s[i]:
			return j + 1
		}
	}
	return len(s)
}

// wordEnd returns the position after the number, literal or bare name at i.
func wordEnd(s string, i int) int {
	for ; i < len(s); i++ {
		c := s[i]
		lower := c | 0x20
		isLetter := 'a' <= lower && lower <= 'z'
		if !isLetter && strings.IndexByte("0123456789_$+-.", c) < 0 {
			break
		}
	}
	return i
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func skipSpace(s string, i int) int { return len(s) - len(strings.TrimLeft(s[i:], space)) }

// has reports whether one of chars comes next after i, white space aside.
func has(s string, i int, chars string) bool {
	i = skipSpace(s, i)
	return i < len(s) && strings.IndexByte(chars, s[i]) >= 0
}

func endsOrHas(s string, i int, chars string) bool {
	return skipSpace(s, i) == len(s) || has(s, i, chars)
}
