package source

import (
	"encoding/json"
	"runtime"

	"go.yaml.in/yaml/v4"
)

// Tags says what becomes of a YAML tag that has no meaning in JSON, such as !reference. The zero
// value refuses it.
type Tags struct {
	// Ignore reads the value as if it had no tag.
	Ignore bool
	// Setting is how a user turns Ignore on, if there is a way. The error names it.
	Setting string
}

// yamlReader turns the documents of one file into values.
type yamlReader struct {
	tags                    Tags
	aliasValues, aliasBytes int

	// The rest is about the current document.
	start   Pos
	masks   masks
	anchors map[*yaml.Node]*Value // of the values that are complete
	values  int
}

// read returns the value of the document that begins at start, or nil if it has no content.
func (r *yamlReader) read(start Pos, text []byte) (*Value, error) {
	if err := CheckText(start, text); err != nil {
		return nil, err
	}
	// JSON is YAML too, and our own parser needs a fraction of the memory for it.
	if json.Valid(text) {
		return parseJSON(start, text)
	}
	// Each document earns back some of the limit on aliases. So a long stream may use them freely,
	// but many small documents cannot each expand to the limit.
	*r = yamlReader{
		tags:        r.tags,
		aliasValues: max(r.aliasValues-10*len(text), 0),
		aliasBytes:  max(r.aliasBytes-1000*len(text), 0),
		start:       start,
		anchors:     map[*yaml.Node]*Value{},
	}
	root, err := r.syntax(text)
	if root == nil {
		return nil, err
	}
	return r.value(root, 0)
}

// at returns the place in the file of a line and column of the current document.
func (r *yamlReader) at(line, column int) Pos {
	return Pos{r.start.File, r.start.Line + max(line, 1) - 1, max(column, 1)}
}

func (r *yamlReader) pos(n *yaml.Node) Pos { return r.at(n.Line, n.Column) }

func (r *yamlReader) text(n *yaml.Node) string {
	return r.masks.restore(n.Value, n.Style&yaml.DoubleQuotedStyle != 0)
}

func (r *yamlReader) value(n *yaml.Node, depth int) (*Value, error) {
	r.values++
	if r.values > MaxValues {
		return nil, tooManyValues(r.pos(n))
	}
	if r.values%collectEvery == 0 {
		runtime.GC()
	}
	tag, err := r.tag(n)
	if err != nil {
		return nil, err
	}
	var v *Value
	switch {
	case n.Kind == yaml.AliasNode:
		return r.alias(n, depth)
	case n.Kind == yaml.ScalarNode:
		v, err = r.scalar(n, tag)
	case depth == MaxDepth:
		err = tooDeep(r.pos(n))
	case n.Kind == yaml.SequenceNode:
		v, err = r.sequence(n, depth)
	default:
		v, err = r.mapping(n, depth)
	}
	if err != nil {
		return nil, err
	}
	if kind, tagged := tagKinds[tag]; tagged && v.Kind != kind {
		return nil, Errorf(v.Pos, "the value does not fit its tag %s; remove the tag", tag)
	}
	if n.Anchor != "" {
		r.anchors[n] = v
	}
	return v, nil
}

var tagKinds = map[string]Kind{
	"!!null": Null, "!!bool": Bool, "!!int": Number, "!!float": Number, "!!seq": Array, "!!map": Object,
	"!!str": String, "!!binary": String, "!!timestamp": String, "!!set": Object, "!!omap": Array, "!!pairs": Array,
}

// tag returns the tag that was written on n and counts: "!", one of tagKinds, or else "".
func (r *yamlReader) tag(n *yaml.Node) (string, error) {
	_, known := tagKinds[n.Tag]
	switch {
	case n.Tag == "!":
		return n.Tag, nil
	case n.Style&yaml.TaggedStyle == 0: // the library's own guess
		return "", nil
	case known:
		return n.Tag, nil
	case r.tags.Ignore:
		return "", nil
	case r.tags.Setting != "":
		return "", Errorf(r.pos(n), "the tag %q has no meaning in JSON; remove it, or pass over such tags with %s", n.Tag, r.tags.Setting)
	default:
		return "", Errorf(r.pos(n), "the tag %q has no meaning in JSON; remove it", n.Tag)
	}
}

func (r *yamlReader) scalar(n *yaml.Node, tag string) (*Value, error) {
	isPlain := n.Style&^yaml.TaggedStyle == 0
	isString := tag == "!" || tagKinds[tag] == String || (tag == "" && !isPlain)
	if isString {
		return &Value{Kind: String, Pos: r.pos(n), Text: r.text(n)}, nil
	}
	return plainScalar(r.text(n), r.pos(n))
}

func (r *yamlReader) sequence(n *yaml.Node, depth int) (*Value, error) {
	v := &Value{Kind: Array, Pos: r.pos(n), Items: make([]*Value, len(n.Content))}
	for i, node := range n.Content {
		item, err := r.value(node, depth+1)
		if err != nil {
			return nil, err
		}
		v.Items[i] = item
		n.Content[i] = nil // the library's tree shrinks as ours grows
	}
	return v, nil
}

func (r *yamlReader) mapping(n *yaml.Node, depth int) (*Value, error) {
	own := &Value{Kind: Object, Pos: r.pos(n), Members: make([]Member, 0, len(n.Content)/2)}
	var merges []merge
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		clear(n.Content[i : i+2]) // as in sequence
		m := Member{Pos: r.pos(key)}
		var err error
		m.Name, err = r.key(key, depth+1)
		if err != nil {
			return nil, err
		}
		m.Value, err = r.value(value, depth+1)
		if err != nil {
			return nil, err
		}
		if key.Tag == "!!merge" {
			merges = append(merges, merge{len(own.Members), m})
		} else if err := own.add(m); err != nil {
			return nil, err
		}
	}
	if merges == nil {
		return own, nil
	}
	return merged(own, merges)
}

// key returns a key as it was written, so that 1.10 and 0x10 stay what the author sees.
func (r *yamlReader) key(n *yaml.Node, depth int) (string, error) {
	isBare := n.Kind == yaml.ScalarNode && n.Anchor == "" && n.Style&yaml.TaggedStyle == 0
	if isBare || n.Tag == "!!merge" {
		return r.text(n), nil
	}
	v, err := r.value(n, depth)
	switch {
	case err != nil:
		return "", err
	case v.Kind == Array || v.Kind == Object:
		return "", Errorf(v.Pos, "a list or mapping is used as a key, which JSON cannot hold; quote it to make it a string")
	case n.Kind == yaml.AliasNode:
		return r.text(n.Alias), nil
	default:
		return r.text(n), nil
	}
}
