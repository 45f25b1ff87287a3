package source

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// jsonParser reads JSON with comments and trailing commas.
type jsonParser struct {
	text string
	at   int
	// pos is the position of the offset counted, which trails at: no byte is counted twice, even
	// where a file is one long line.
	pos     Pos
	counted int
	values  int
}

func parseJSON(start Pos, text []byte) (*Value, error) {
	p := &jsonParser{text: string(text), pos: start}
	if err := p.skipSpace(); err != nil {
		return nil, err
	}
	if p.at == len(p.text) {
		return nil, emptyFile(start.File)
	}
	v, err := p.value(0)
	if err != nil {
		return nil, err
	}
	if p.at < len(p.text) {
		return nil, p.unexpected("the file must end after its one value")
	}
	return v, nil
}

func (p *jsonParser) here() Pos {
	for ; p.counted < p.at; p.counted++ {
		if c := p.text[p.counted]; c == '\n' {
			p.pos.Line, p.pos.Column = p.pos.Line+1, 1
		} else if utf8.RuneStart(c) {
			p.pos.Column++
		}
	}
	return p.pos
}

// peek returns the next byte, or zero at the end.
func (p *jsonParser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

func (p *jsonParser) unexpected(advice string) error {
	if p.at == len(p.text) {
		return Errorf(p.here(), "unexpected end of file; %s", advice)
	}
	found := p.word()
	if found == "" {
		r, _ := utf8.DecodeRuneInString(p.text[p.at:])
		found = string(r)
	}
	return Errorf(p.here(), "unexpected %.40q; %s", found, advice)
}

// word returns the run of letters, digits and signs that comes next.
func (p *jsonParser) word() string {
	end := p.at
	for ; end < len(p.text); end++ {
		c := p.text[end]
		lower := c | 0x20
		isLetter := 'a' <= lower && lower <= 'z'
		isOfNumber := ('0' <= c && c <= '9') || c == '+' || c == '-' || c == '.'
		if !isLetter && !isOfNumber {
			break
		}
	}
	return p.text[p.at:end]
}

func (p *jsonParser) skipSpace() error {
	for {
		switch rest := p.text[p.at:]; {
		case rest == "":
			return nil
		case rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\t':
			p.at++
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			p.at += len(line)
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				return Errorf(p.here(), "this comment never ends; close it with */")
			}
			p.at += len(comment) + 4
		default:
			return nil
		}
	}
}

// value reads a value and the space after it.
func (p *jsonParser) value(depth int) (*Value, error) {
	v := &Value{Pos: p.here()}
	p.values++
	if p.values > MaxValues {
		return nil, tooManyValues(v.Pos)
	}
	var err error
	switch p.peek() {
	case '{':
		v.Kind = Object
		err = p.list(depth, '}', func() error { return p.member(v, depth+1) })
	case '[':
		v.Kind = Array
		err = p.list(depth, ']', func() error {
			item, err := p.value(depth + 1)
			v.Items = append(v.Items, item)
			return err
		})
	case '"':
		v.Kind = String
		v.Text, err = p.quoted()
	default:
		err = p.literal(v)
	}
	if err != nil {
		return nil, err
	}
	return v, p.skipSpace()
}

func (p *jsonParser) literal(v *Value) error {
	word := p.word()
	switch {
	case word == "null":
	case word == "true" || word == "false":
		v.Kind, v.Bool = Bool, word == "true"
	case isJSONNumber(word):
		v.Kind, v.Text = Number, word
	case word != "" && strings.IndexByte("+-.0123456789", word[0]) >= 0:
		return p.unexpected("write a JSON number, such as 7, -0.5 or 1e3")
	default:
		return p.unexpected("write a JSON value here, with double quotes if it is a string")
	}
	p.at += len(word)
	return nil
}

func (p *jsonParser) list(depth int, closer byte, element func() error) error {
	if depth == MaxDepth {
		return tooDeep(p.here())
	}
	for {
		p.at++ // the opener, or a comma
		if err := p.skipSpace(); err != nil {
			return err
		}
		if p.peek() != closer {
			if err := element(); err != nil {
				return err
			}
		}
		switch p.peek() {
		case closer:
			p.at++
			return nil
		case ',':
		default:
			return p.unexpected(`put "," or "` + string(closer) + `" before it`)
		}
	}
}

func (p *jsonParser) member(object *Value, depth int) (err error) {
	if p.peek() != '"' {
		return p.unexpected(`write a key in double quotes, or "}"`)
	}
	m := Member{Pos: p.here()}
	m.Name, err = p.quoted()
	if err != nil {
		return err
	}
	if err = p.skipSpace(); err != nil {
		return err
	}
	if p.peek() != ':' {
		return p.unexpected(`put ":" after the key`)
	}
	p.at++
	if err = p.skipSpace(); err != nil {
		return err
	}
	m.Value, err = p.value(depth)
	if err != nil {
		return err
	}
	return object.add(m)
}

func (p *jsonParser) quoted() (string, error) {
	start := p.here()
	p.at++
	var unescaped []byte
	for from := p.at; ; {
		switch c := p.peek(); {
		case c == '"':
			tail := p.text[from:p.at]
			p.at++
			if unescaped == nil {
				return tail, nil
			}
			return string(unescaped) + tail, nil
		case c == '\\':
			unescaped = append(unescaped, p.text[from:p.at]...)
			r, err := p.escape()
			if err != nil {
				return "", err
			}
			unescaped, from = utf8.AppendRune(unescaped, r), p.at
		case c == '\n' || p.at == len(p.text):
			return "", Errorf(start, `this string does not end on its line; close it with ", and write a line break as \n`)
		case c < ' ':
			return "", Errorf(p.here(), `a string holds the control character U+%04X; write it as \u%04x`, c, c)
		default:
			p.at++
		}
	}
}

func (p *jsonParser) escape() (rune, error) {
	rest := p.text[p.at:]
	if len(rest) > 1 {
		if i := strings.IndexByte(`"\/bfnrt`, rest[1]); i >= 0 {
			p.at += 2
			return rune("\"\\/\b\f\n\r\t"[i]), nil
		}
	}
	r, size, problem := unicodeEscape(rest)
	if problem != "" {
		return 0, Errorf(p.here(), "%s", problem)
	}
	p.at += size
	return r, nil
}

// unicodeEscape reads the \uXXXX, or the pair of them, that s starts with.
func unicodeEscape(s string) (r rune, size int, problem string) {
	r, ok := codeUnit(s)
	if !ok {
		return 0, 0, `invalid escape in a string; write a backslash as \\`
	}
	if !utf16.IsSurrogate(r) {
		return r, 6, ""
	}
	low, _ := codeUnit(s[6:])
	r = utf16.DecodeRune(r, low)
	if r == utf8.RuneError {
		return 0, 0, s[:6] + " is half of a surrogate pair; add the other half, or write the character itself"
	}
	return r, 12, ""
}

func codeUnit(s string) (rune, bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}

func isJSONNumber(s string) bool {
	whole, rest := cutDigits(strings.TrimPrefix(s, "-"))
	hasLeadingZero := len(whole) > 1 && whole[0] == '0'
	if whole == "" || hasLeadingZero {
		return false
	}
	if strings.HasPrefix(rest, ".") {
		var fraction string
		fraction, rest = cutDigits(rest[1:])
		if fraction == "" {
			return false
		}
	}
	return rest == "" || isExponent(rest)
}

func isExponent(s string) bool {
	if len(s) < 2 || s[0]|0x20 != 'e' {
		return false
	}
	s = s[1:]
	if s[0] == '+' || s[0] == '-' {
		s = s[1:]
	}
	digits, rest := cutDigits(s)
	return digits != "" && rest == ""
}

func cutDigits(s string) (digits, rest string) {
	i := 0
	for i < len(s) && '0' <= s[i] && s[i] <= '9' {
		i++
	}
	return s[:i], s[i:]
}
