package document

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/schemart"
)

// wanted is a value that a violation concerns, or that holds one.
type wanted struct {
	key, value source.Pos // zero until found
	children   map[string]*wanted
}

// Locate returns where each violation is written, in one pass over the document: at its value, or at
// the name of a member that is refused whatever its value.
func (d Document) Locate(violations []schemart.Violation) []source.Pos {
	root, targets := &wanted{}, make([]*wanted, len(violations))
	for i, v := range violations {
		tokens, _ := source.SplitPointer(v.Pointer)
		at := root
		for _, token := range tokens {
			if at.children == nil {
				at.children = map[string]*wanted{}
			}
			if at.children[token] == nil {
				at.children[token] = &wanted{}
			}
			at = at.children[token]
		}
		targets[i] = at
	}
	if d.tree != nil {
		root.findIn(d.tree)
	} else {
		w := walker{json.NewDecoder(bytes.NewReader(d.JSON)), cursor{text: d.JSON, pos: d.Start}}
		// Where the text is malformed, what was not reached is placed at the start.
		_ = w.find(root)
	}

	places := make([]source.Pos, len(violations))
	for i, v := range violations {
		byName := v.Keyword == "additionalProperties" || v.Keyword == "unevaluatedProperties" || v.Keyword == "propertyNames"
		switch at := targets[i]; {
		case at.key.Line > 0 && (byName || at.value.Line == 0):
			places[i] = at.key
		case at.value.Line > 0:
			places[i] = at.value
		default:
			places[i] = d.Start
		}
	}
	return places
}

// At returns the position of an offset in a document that was written as JSON.
func (d Document) At(offset int) source.Pos {
	if d.tree != nil {
		return d.Start
	}
	return source.After(d.Start, d.JSON[:min(offset, len(d.JSON))])
}

// IsOctal reports whether the value at a pointer is a number that YAML wrote with a leading zero.
func (d Document) IsOctal(pointer string) bool {
	v := d.tree.Find(pointer)
	return v != nil && v.Octal
}

func (w *wanted) findIn(v *source.Value) {
	w.value = v.Pos
	if w.children == nil {
		return
	}
	for _, m := range v.Members {
		if child := w.children[m.Name]; child != nil {
			child.key = m.Pos
			child.findIn(m.Value)
		}
	}
	for i, item := range v.Items {
		if child := w.children[strconv.Itoa(i)]; child != nil {
			child.findIn(item)
		}
	}
}

// walker finds the wanted values in JSON text, for a document that has no tree.
type walker struct {
	*json.Decoder
	cursor
}

// skipped passes over a value without building it.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

// next returns the position of the next token.
func (w *walker) next() source.Pos {
	offset := int(w.InputOffset())
	for offset < len(w.text) && strings.IndexByte(space+",:", w.text[offset]) >= 0 {
		offset++
	}
	return w.advance(offset)
}

func (w *walker) find(at *wanted) error {
	if at != nil {
		at.value = w.next()
	}
	if at == nil || at.children == nil {
		return w.Decode(&skipped{})
	}
	opener, err := w.Token()
	for i := 0; err == nil && w.More(); i++ {
		child := at.children[strconv.Itoa(i)]
		if opener == json.Delim('{') {
			pos := w.next()
			key, err := w.Token()
			if err != nil {
				return err
			}
			name, _ := key.(string)
			child = at.children[name]
			if child != nil {
				child.key = pos
			}
		}
		err = w.find(child)
	}
	if err == nil {
		_, err = w.Token()
	}
	return err
}

// cursor counts lines and columns, and only moves forward.
type cursor struct {
	text   []byte
	offset int
	pos    source.Pos
}

func (c *cursor) advance(offset int) source.Pos {
	for ; c.offset < min(offset, len(c.text)); c.offset++ {
		switch b := c.text[c.offset]; {
		case b == '\n' && c.offset > 0 && c.text[c.offset-1] == '\r':
		case b == '\n' || b == '\r':
			c.pos.Line, c.pos.Column = c.pos.Line+1, 1
		case utf8.RuneStart(b):
			c.pos.Column++
		}
	}
	return c.pos
}
