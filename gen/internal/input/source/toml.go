package source

import (
	"errors"
	"io"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// maxTOMLBytes keeps a file below MaxValues, since each value takes at least two bytes.
const maxTOMLBytes = 8 << 20

// ReadTOML reads a TOML document, from what Text returns. Dates and times become strings.
func ReadTOML(name string, in io.Reader) (*Value, error) {
	text, err := readAll(name, in, maxTOMLBytes)
	if err != nil {
		return nil, err
	}
	r := &tomlReader{text: text, pos: Pos{name, 1, 1}, origins: map[*Value]origin{}}
	return r.document()
}

// tomlReader builds a tree from the library's parser. The library's decoder is not used: it keeps no
// positions, rounds numbers, and takes quadratic time in the keys of a table.
type tomlReader struct {
	text []byte
	// offset is the end of the last key, scalar or opening bracket that was met, and pos its position.
	offset  int
	pos     Pos
	origins map[*Value]origin
}

// origin is how a table or a list came to be, which decides what may add to it later.
type origin uint8

const (
	written      origin = iota // after "=", and so complete
	implied                    // a, by [a.b]
	headed                     // a, by [a]
	dotted                     // a, by a.b = 1
	listOfTables               // a, by [[a]]
)

// table is an object, and how deep it lies.
type table struct {
	*Value
	depth int
}

func (r *tomlReader) document() (*Value, error) {
	root := table{Value: &Value{Kind: Object, Pos: r.pos}}
	current := root
	var parser unstable.Parser
	parser.Reset(r.text)
	for parser.NextExpression() {
		var err error
		if n := parser.Expression(); n.Kind == unstable.KeyValue {
			err = r.member(current, n)
		} else {
			current, err = r.header(root, n)
		}
		if err != nil {
			return nil, err
		}
	}
	if e, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		return nil, r.syntaxError(int(parser.Range(e.Highlight).Offset), e.Message)
	}
	return root.Value, parser.Error()
}

func (r *tomlReader) syntaxError(offset int, message string) error {
	pos := After(Pos{r.pos.File, 1, 1}, r.text[:offset])
	c, size := utf8.DecodeRune(r.text[offset:])
	switch {
	case strings.Contains(message, "nested more than"):
		return tooDeep(pos)
	case c == '\u00a0':
		return Errorf(pos, "invalid TOML: this is a no-break space (U+00A0); use a plain space")
	case size > 1: // the library would name its first byte
		return Errorf(pos, "invalid TOML: unexpected character %#U; put the text in straight quotes", c)
	default:
		return Errorf(pos, "invalid TOML: %.200s; check the quotes and brackets here", message)
	}
}

// header returns the table that [a.b] or [[a.b]] opens.
func (r *tomlReader) header(root table, n *unstable.Node) (table, error) {
	parent, last, err := r.descend(root, n.Key(), implied)
	if err != nil {
		return table{}, err
	}
	existing := parent.Get(last.Name)
	if n.Kind == unstable.Table && r.origins[existing] == implied {
		r.origins[existing] = headed
	} else if n.Kind == unstable.Table {
		_, err = r.create(parent, last, Object, headed)
	} else {
		err = r.appendTable(parent, last)
	}
	if err != nil {
		return table{}, err
	}
	return r.open(parent, last, implied)
}

func (r *tomlReader) appendTable(parent table, key Member) (err error) {
	list := parent.Get(key.Name)
	if r.origins[list] != listOfTables {
		list, err = r.create(parent, key, Array, listOfTables)
		if err != nil {
			return err
		}
	}
	list.Items = append(list.Items, &Value{Kind: Object, Pos: key.Pos})
	return nil
}

// create adds an empty table or list to parent, unless the key is taken.
func (r *tomlReader) create(parent table, key Member, kind Kind, o origin) (*Value, error) {
	key.Value = &Value{Kind: kind, Pos: key.Pos}
	r.origins[key.Value] = o
	return key.Value, parent.add(key)
}

func (r *tomlReader) member(t table, n *unstable.Node) error {
	parent, m, err := r.descend(t, n.Key(), dotted)
	if err != nil {
		return err
	}
	m.Value, err = r.value(n.Value(), parent.depth+1)
	if err != nil {
		return err
	}
	return parent.add(m)
}

// descend follows a dotted key from t. For a.b.c, it returns the table a.b, and c without a value.
func (r *tomlReader) descend(t table, key unstable.Iterator, as origin) (parent table, last Member, err error) {
	for key.Next() {
		last = Member{Name: string(key.Node().Data), Pos: r.pass(key.Node().Raw)}
		if key.IsLast() {
			break
		}
		t, err = r.open(t, last, as)
		if err != nil {
			return table{}, Member{}, err
		}
	}
	return t, last, nil
}

// open returns the table under a key, or the last of a list of tables. If there is none, it makes
// one with the given origin. A header may pass through any table that is not complete, and a dotted
// key only through those that dotted keys made.
func (r *tomlReader) open(parent table, key Member, as origin) (_ table, err error) {
	child := table{parent.Get(key.Name), parent.depth + 1}
	existing := r.origins[child.Value]
	isOpen := existing != written
	if as == dotted {
		isOpen = existing == dotted
	}
	switch {
	case !isOpen:
		child.Value, err = r.create(parent, key, Object, as)
	case existing == listOfTables:
		child = table{child.Items[len(child.Items)-1], child.depth + 1}
	}
	if child.depth >= MaxDepth {
		return table{}, tooDeep(key.Pos)
	}
	return child, err
}

func (r *tomlReader) value(n *unstable.Node, depth int) (*Value, error) {
	if n.Kind != unstable.Array && n.Kind != unstable.InlineTable {
		return tomlScalar(n.Kind, string(n.Data), r.pass(n.Raw))
	}
	v := &Value{Kind: Object, Pos: r.pass(r.nextBracket())}
	if n.Kind == unstable.Array {
		v.Kind = Array
	}
	if depth == MaxDepth {
		return nil, tooDeep(v.Pos)
	}
	for children := n.Children(); children.Next(); {
		if v.Kind == Object {
			if err := r.member(table{v, depth}, children.Node()); err != nil {
				return nil, err
			}
			continue
		}
		item, err := r.value(children.Node(), depth+1)
		if err != nil {
			return nil, err
		}
		v.Items = append(v.Items, item)
	}
	return v, nil
}

// nextBracket finds the next opening bracket or brace, since the parser gives no range for an array.
// Only punctuation and comments can come before it.
func (r *tomlReader) nextBracket() unstable.Range {
	inComment := false
	for i, c := range r.text[r.offset:] {
		switch {
		case c == '#' || c == '\n':
			inComment = c == '#'
		case !inComment && (c == '[' || c == '{'):
			return unstable.Range{Offset: uint32(r.offset + i), Length: 1}
		}
	}
	return unstable.Range{Offset: uint32(r.offset)}
}

// pass moves forward over a range of the text, and returns where that starts.
func (r *tomlReader) pass(raw unstable.Range) Pos {
	from, to := int(raw.Offset), int(raw.Offset+raw.Length)
	start := After(r.pos, r.text[r.offset:from])
	r.offset, r.pos = to, After(start, r.text[from:to])
	return start
}

func tomlScalar(kind unstable.Kind, text string, pos Pos) (*Value, error) {
	if kind == unstable.String {
		return &Value{Kind: String, Pos: pos, Text: text}, nil
	}
	// The parser leaves it to the decoder to refuse values such as 2023-02-30.
	if err := toml.Unmarshal([]byte("v="+text), new(map[string]any)); err != nil {
		return nil, Errorf(pos, "invalid TOML: %.200s; correct the value, or quote it", strings.TrimPrefix(err.Error(), "toml: "))
	}
	switch kind {
	case unstable.Bool:
		return &Value{Kind: Bool, Pos: pos, Bool: text == "true"}, nil
	case unstable.Integer:
		n, _ := new(big.Int).SetString(text, 0) // Go's syntax for integers includes TOML's
		return &Value{Kind: Number, Pos: pos, Text: n.String()}, nil
	case unstable.Float:
		literal, finite := decimalLiteral(strings.ReplaceAll(text, "_", ""))
		if !finite {
			return nil, Errorf(pos, "JSON has no number %s; write a finite number, or quote it to make it a string", text)
		}
		return &Value{Kind: Number, Pos: pos, Text: literal}, nil
	default:
		// TOML allows a space between a date and a time, where the format date-time wants a T.
		return &Value{Kind: String, Pos: pos, Text: strings.Replace(text, " ", "T", 1)}, nil
	}
}
