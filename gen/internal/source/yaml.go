package source

import (
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// yamlReader turns the parser's syntax tree into values.
type yamlReader struct {
	name  string
	lines []string
	// pieceSize is how many tokens the parser is given at a time, where there is a choice.
	pieceSize int
	// tags holds the tags that were taken from before scalars.
	tags map[*token.Token]string
	// anchors holds nil for an anchor whose value is still being read.
	anchors                 map[string]*Value
	aliasValues, aliasBytes int
}

func parseYAML(name string, text []byte) ([]*Value, error) {
	return (&yamlReader{name: name, pieceSize: 512}).read(string(text))
}

func (r *yamlReader) read(text string) ([]*Value, error) {
	r.lines = strings.Split(text, "\n")
	bodies, err := r.syntax(text)
	if err != nil {
		return nil, err
	}
	documents := make([]*Value, len(bodies))
	for i, body := range bodies {
		r.anchors = map[string]*Value{}
		if documents[i], err = r.value(body, 0); err != nil {
			return nil, err
		}
	}
	return documents, nil
}

func (r *yamlReader) pos(t *token.Token) Pos {
	if t == nil || t.Position == nil {
		return Pos{File: r.name}
	}
	column := t.Position.Column
	// The lexer counts back from the end of a line's last plain scalar, but forgets spaces after it.
	if line := t.Position.Line; t.Indicator == token.NotIndicator && r.tags[t] == "" && 0 < line && line <= len(r.lines) && (t.Next == nil || t.Next.Position.Line > line) {
		if before, ok := strings.CutSuffix(strings.TrimRight(r.lines[line-1], " \t"), t.Value); ok {
			column = 1 + utf8.RuneCountInString(before)
		}
	}
	return Pos{r.name, max(t.Position.Line, 1), max(column, 1)}
}

func (r *yamlReader) value(node ast.Node, depth int) (*Value, error) {
	if node == nil {
		return &Value{Pos: Pos{File: r.name}}, nil
	}
	pos := r.pos(node.GetToken())
	switch n := node.(type) {
	case *ast.MappingNode:
		if !n.IsFlowStyle && len(n.Values) > 0 {
			pos = r.pos(n.Values[0].Key.GetToken())
		}
		return r.mapping(n.Values, pos, depth)
	case *ast.MappingValueNode:
		return r.mapping([]*ast.MappingValueNode{n}, r.pos(n.Key.GetToken()), depth)
	case *ast.SequenceNode:
		return r.sequence(n, pos, depth)
	case *ast.MappingKeyNode:
		return r.value(n.Value, depth)
	case *ast.AnchorNode:
		return r.anchor(n, func(inner ast.Node) (*Value, error) { return r.value(inner, depth) })
	case *ast.AliasNode:
		return r.alias(n, pos, depth)
	case *ast.TagNode:
		return r.tagged(n.Start.Value, n.Value, pos, depth)
	}
	text, plain, ok := scalarText(node)
	switch tag := r.tags[node.GetToken()]; {
	case ok && tag != "":
		return r.tagged(tag, node, pos, depth)
	case !ok:
		return nil, Errorf(pos, "invalid YAML: a value must come here; check the indentation")
	case plain:
		return plainScalar(text, pos)
	}
	return &Value{Kind: String, Pos: pos, Text: text}, nil
}

// scalarText returns a scalar's text, and whether it was written without quotes or a block header.
func scalarText(node ast.Node) (text string, plain, ok bool) {
	switch n := node.(type) {
	case *ast.LiteralNode:
		return n.Value.Value, false, true
	case *ast.StringNode:
		return n.Value, n.Token.Type != token.SingleQuoteType && n.Token.Type != token.DoubleQuoteType, true
	case *ast.NullNode:
		if n.Token.Type == token.ImplicitNullType {
			return "", true, true
		}
		return n.Token.Value, true, true
	case *ast.BoolNode, *ast.IntegerNode, *ast.FloatNode, *ast.InfinityNode, *ast.NanNode, *ast.MergeKeyNode:
		return node.GetToken().Value, true, true
	}
	return "", false, false
}

func (r *yamlReader) sequence(n *ast.SequenceNode, pos Pos, depth int) (*Value, error) {
	if depth == MaxDepth {
		return nil, tooDeep(pos)
	}
	v := &Value{Kind: Array, Pos: pos}
	for _, node := range n.Values {
		item, err := r.value(node, depth+1)
		if err != nil {
			return nil, err
		}
		v.Items = append(v.Items, item)
	}
	return v, nil
}

func (r *yamlReader) mapping(entries []*ast.MappingValueNode, pos Pos, depth int) (*Value, error) {
	if depth == MaxDepth {
		return nil, tooDeep(pos)
	}
	own := &Value{Kind: Object, Pos: pos}
	var merges []merge
	for _, entry := range entries {
		m := Member{Pos: r.pos(entry.Key.GetToken())}
		var err error
		if m.Name, err = r.key(entry.Key, depth+1); err != nil {
			return nil, err
		}
		if m.Value, err = r.value(entry.Value, depth+1); err != nil {
			return nil, err
		}
		if _, ok := entry.Key.(*ast.MergeKeyNode); ok && m.Name == "<<" {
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

// merge is a "<<" key, which was written after the given number of its mapping's own members.
type merge struct {
	after int
	Member
}

// merged puts the members of each merge in its place. A mapping's own keys win, then earlier merges.
func merged(own *Value, merges []merge) (*Value, error) {
	var members []Member
	next := 0
	for _, m := range merges {
		members, next = append(members, own.Members[next:m.after]...), m.after
		sources := []*Value{m.Value}
		if m.Value.Kind == Array {
			sources = m.Value.Items
		}
		for _, from := range sources {
			if from.Kind != Object {
				return nil, Errorf(m.Pos, `only mappings can be merged; give "<<" a mapping or a list of them`)
			}
			for _, member := range from.Members {
				if own.find(member.Name) < 0 {
					members = append(members, member)
				}
			}
		}
	}
	v := &Value{Kind: Object, Pos: own.Pos}
	for _, member := range append(members, own.Members[next:]...) {
		if v.find(member.Name) >= 0 {
			continue
		}
		if err := v.add(member); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// key returns a key as it was written, so that 1.10 and 0x10 stay what the author sees.
func (r *yamlReader) key(node ast.Node, depth int) (string, error) {
	if explicit, ok := node.(*ast.MappingKeyNode); ok {
		node = explicit.Value
	}
	if text, _, ok := scalarText(node); ok && r.tags[node.GetToken()] == "" {
		return text, nil
	}
	v, err := r.value(node, depth)
	switch {
	case err != nil:
		return "", err
	case v.Kind == String:
		return v.Text, nil
	case v.Kind == Array || v.Kind == Object:
		return "", Errorf(r.pos(node.GetToken()), "a list or mapping is used as a key, which JSON cannot hold; quote it to make it a string")
	}
	return string(v.JSON()), nil
}

func (r *yamlReader) anchor(n *ast.AnchorNode, read func(ast.Node) (*Value, error)) (*Value, error) {
	name := n.Name.GetToken().Value
	r.anchors[name] = nil
	v, err := read(n.Value)
	if r.anchors[name] == nil { // else the name was given again within, and the later one counts
		r.anchors[name] = v
	}
	return v, err
}

func (r *yamlReader) alias(n *ast.AliasNode, pos Pos, depth int) (*Value, error) {
	name := n.Value.GetToken().Value
	target, known := r.anchors[name]
	if !known {
		return nil, Errorf(pos, "no anchor %q comes before this alias; define it first, or quote the value", name)
	}
	if target == nil {
		return nil, Errorf(pos, "the alias %q is inside its own anchor, which JSON cannot hold; use $ref for a recursive schema", name)
	}
	v, err := r.expand(target, pos, depth)
	if err != nil {
		return nil, err
	}
	v.Pos = pos
	return v, nil
}

// expand copies v, so that the result is a tree and a *Value stands for one place in it.
func (r *yamlReader) expand(v *Value, alias Pos, depth int) (*Value, error) {
	r.aliasValues++
	r.aliasBytes += len(v.Text)
	if r.aliasValues > MaxAliasValues || r.aliasBytes > MaxAliasBytes {
		return nil, Errorf(alias, "aliases expand past the limit of %d values or %d MiB; use fewer of them", MaxAliasValues, MaxAliasBytes>>20)
	}
	if depth == MaxDepth && (v.Kind == Array || v.Kind == Object) {
		return nil, tooDeep(alias)
	}
	c := &Value{Kind: v.Kind, Pos: v.Pos, Text: v.Text, Bool: v.Bool, index: v.index}
	for _, item := range v.Items {
		item, err := r.expand(item, alias, depth+1)
		if err != nil {
			return nil, err
		}
		c.Items = append(c.Items, item)
	}
	for _, m := range v.Members {
		r.aliasBytes += len(m.Name)
		value, err := r.expand(m.Value, alias, depth+1)
		if err != nil {
			return nil, err
		}
		c.Members = append(c.Members, Member{m.Name, m.Pos, value})
	}
	return c, nil
}

var tagKinds = map[string]Kind{
	"!!null": Null, "!!bool": Bool, "!!int": Number, "!!float": Number, "!!seq": Array, "!!map": Object,
	"!!str": String, "!!binary": String, "!!timestamp": String, "!!set": Object, "!!omap": Array, "!!pairs": Array,
}

func (r *yamlReader) tagged(tag string, node ast.Node, pos Pos, depth int) (*Value, error) {
	if n, ok := node.(*ast.AnchorNode); ok {
		return r.anchor(n, func(inner ast.Node) (*Value, error) { return r.tagged(tag, inner, pos, depth) })
	}
	if name, ok := strings.CutPrefix(tag, "!<tag:yaml.org,2002:"); ok {
		tag = "!!" + strings.TrimSuffix(name, ">")
	}
	kind, known := tagKinds[tag]
	if !known && tag != "!" {
		return nil, Errorf(pos, "the tag %q has no meaning in JSON; remove it", tag)
	}
	text, _, scalar := scalarText(node)
	var v *Value
	var err error
	switch {
	case scalar && (kind == String || !known):
		return &Value{Kind: String, Pos: pos, Text: text}, nil
	case scalar:
		v, err = plainScalar(text, pos)
	default:
		v, err = r.value(node, depth)
	}
	if err == nil && known && v.Kind != kind {
		return nil, Errorf(pos, "the value does not fit its tag %s; remove the tag", tag)
	}
	return v, err
}
