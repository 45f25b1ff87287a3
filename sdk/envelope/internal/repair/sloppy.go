package repair

import (
	"regexp"
	"strings"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// MaxDepth is the deepest nesting that is mended.
const MaxDepth = 64

var numberLiteral = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`)

// literals has JSON's for each of its own and of Python's.
var literals = map[string]string{"true": "true", "false": "false", "null": "null", "True": "true", "False": "false", "None": "null"}

// Reader reads one value whose syntax may be sloppy, and looks at each byte a bounded number of times. Its methods
// return nil at a fault.
type Reader struct {
	Text string
	// Position is, after a fault, the start of the token that has it.
	Position int
	// Reached is how far it has looked. After a fault, the end of the text says that this was cut off.
	Reached int
	// Depth counts the brackets that are open.
	Depth int
	// IsSure says that it has passed a comma or a colon, so the text is hardly prose.
	IsSure   bool
	IsMended bool
}

// Read is [Reader.Whole] for a text.
func Read(text string) *Draft { return (&Reader{Text: text}).Whole() }

// Whole reads a value that fills the text.
func (r *Reader) Whole() *Draft {
	var around fixes
	r.skip(&around)
	d := r.Value()
	if d == nil {
		return nil
	}
	r.skip(&around)
	if r.Position < len(r.Text) {
		return nil
	}
	return d.with(around...)
}

// Value reads the value at Position.
func (r *Reader) Value() *Draft {
	var d *Draft
	switch {
	case r.isAt("{"):
		return r.container(impl.Object, "}")
	case r.isAt("["):
		return r.container(impl.Array, "]")
	case r.isAt(Quotes):
		d = r.quoted()
	default:
		d = r.word()
	}
	r.IsMended = r.IsMended || (d != nil && d.fixes != nil)
	return d
}

func (r *Reader) isAt(chars string) bool { return isAt(r.Text, r.Position, chars) }

func (r *Reader) note(f *fixes, kind string) {
	r.IsMended = true
	*f = f.with(kind)
}

// skip passes white space and comments.
func (r *Reader) skip(f *fixes) {
	for {
		r.Position = skipSpace(r.Text, r.Position)
		r.Reached = r.Position
		rest := r.Text[r.Position:]
		switch {
		case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "#"):
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			var isClosed bool
			_, rest, isClosed = strings.Cut(rest[len("/*"):], "*/")
			if !isClosed {
				r.Reached = len(r.Text)
				return
			}
		default:
			return
		}
		r.Position = len(r.Text) - len(rest)
		r.note(f, "comment")
	}
}

func (r *Reader) quoted() *Draft {
	d, end := readQuoted(r.Text, r.Position)
	r.Reached = end
	if d != nil {
		r.Position = end
	}
	return d
}

func (r *Reader) word() *Draft {
	rest := strings.TrimLeftFunc(r.Text[r.Position:], func(c rune) bool { return isAlphanumeric(c) || strings.ContainsRune("_+.-", c) })
	end := len(r.Text) - len(rest)
	r.Reached = max(r.Reached, end)
	word := r.Text[r.Position:end]
	d := &Draft{kind: impl.Boolean, json: literals[word]}
	switch {
	case d.json == "null":
		d.kind = impl.Null
	case d.json != "":
	case numberLiteral.MatchString(word):
		d.kind, d.json = impl.Number, word
	default:
		return nil
	}
	if d.json != word {
		d.fixes = fixes{"literal"}
	}
	r.Position = end
	return d
}

func (r *Reader) container(kind impl.Kinds, closer string) *Draft {
	r.Depth++
	if r.Depth > MaxDepth {
		return nil
	}
	r.Position++
	d, names := &Draft{kind: kind}, map[string]bool{}
	var last entry
	for {
		commas := r.commas(&d.fixes)
		r.IsSure = r.IsSure || (commas > 0 && last.value != nil)
		closes := r.isAt(closer)
		needed := 0
		if last.value != nil && !closes {
			needed = 1
		}
		// Python would join "a" "b", and 1 000 may be one number.
		if commas < needed && kind == impl.Array && !last.value.isContainer() {
			return nil
		}
		if commas != needed {
			r.note(&d.fixes, "comma")
		}
		if closes {
			r.Position++
			r.Depth--
			return d
		}
		if kind == impl.Array {
			last = entry{value: r.Value()}
		} else {
			last = r.member(&d.fixes, names)
		}
		if last.value == nil {
			return nil
		}
		d.entries = append(d.entries, last)
	}
}

func (r *Reader) commas(f *fixes) (count int) {
	for r.skip(f); r.isAt(","); r.skip(f) {
		r.Position++
		count++
	}
	return count
}

// member reads a member whose name is not among names, and adds it there.
func (r *Reader) member(f *fixes, names map[string]bool) entry {
	name := r.name()
	if name == nil {
		return entry{}
	}
	r.skip(f)
	if !r.isAt(":") {
		return entry{}
	}
	r.IsSure = true
	r.IsMended = r.IsMended || name.fixes != nil
	r.Position++
	r.skip(f)
	value := r.Value()
	if names[name.text] {
		return entry{}
	}
	names[name.text] = true
	return entry{name, value}
}

func (r *Reader) name() *Draft {
	if r.isAt(Quotes) {
		return r.quoted()
	}
	start := r.Position
	r.Position = bareKeyEnd(r.Text, start)
	if r.Position == start {
		return nil
	}
	return fromJSON([]byte(`"`+r.Text[start:r.Position]+`"`), fixes{"bare key"})
}
