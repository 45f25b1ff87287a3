package export

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

const dialect2020 = "https://json-schema.org/draft/2020-12/schema"

// Bundle returns one self-contained 2020-12 schema that means the same as n. It is an object with
// no $ref at its top, and its only references are "#" and "#/$defs/NAME".
//
// Two things have no spelling in 2020-12: draft 4 refuses 1.0 as an integer, and its bundle does
// not; and a format that changed between drafts takes its latest meaning.
func Bundle(n *graph.Node) *source.Value { return newBundler().bundle(n) }

func (b *bundler) bundle(n *graph.Node) *source.Value {
	top, stands := inlineTop(n)
	b.refs[n], b.refs[stands] = "#", "#"
	definitions := b.name(b.survey(top), n.Document)

	out := object{}
	out.set("$schema", text(dialect2020))
	b.write(&out, top, true)
	var defs object
	for _, d := range definitions {
		defs.set(d.name, b.body(d.node))
	}
	out.setObject("$defs", defs)
	return out.value()
}

// bundler decides which nodes are written once, under $defs, and which in place.
type bundler struct {
	refs       map[*graph.Node]string
	uses       map[*graph.Node]int
	referenced map[*graph.Node]bool
	// countsItems says that unevaluatedItems occurs somewhere.
	countsItems bool
	// statesItems says that every array gets the keyword items.
	statesItems bool
	// header returns the x-mcp-header to write for a node, or nil.
	header func(*graph.Node) *source.Value
}

func newBundler() *bundler {
	return &bundler{refs: map[*graph.Node]string{}, uses: map[*graph.Node]int{}, referenced: map[*graph.Node]bool{}, header: writtenHeader}
}

type definition struct {
	name string
	node *graph.Node
}

// inlineTop follows the bare references at n. It returns the node where they end, and a copy of it
// with the annotations that were met on the way.
func inlineTop(n *graph.Node) (top, stands *graph.Node) {
	notes := n.Annotations
	for stands = n; len(stands.Refs) == 1 && !constrains(stands, 1); {
		stands = stands.Refs[0]
		inner := stands.Annotations
		notes.Title, notes.Description = cmp.Or(notes.Title, inner.Title), cmp.Or(notes.Description, inner.Description)
		notes.Default = cmp.Or(notes.Default, inner.Default)
		if notes.Examples == nil {
			notes.Examples = inner.Examples
		}
		notes.Format = cmp.Or(inner.Format, notes.Format)
		notes.Deprecated = notes.Deprecated || inner.Deprecated
		notes.ReadOnly, notes.WriteOnly = notes.ReadOnly || inner.ReadOnly, notes.WriteOnly || inner.WriteOnly
	}
	merged := *stands
	merged.Annotations, merged.MaxBodyBytes = notes, n.MaxBodyBytes
	return &merged, stands
}

// survey counts the uses of each node, and returns those that go under $defs.
func (b *bundler) survey(top *graph.Node) []*graph.Node {
	nodes := []*graph.Node{top}
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		b.countsItems = b.countsItems || n.Array.Unevaluated != nil
		for _, target := range n.Refs {
			b.referenced[target] = true
		}
		for _, child := range children(n) {
			b.uses[child]++
			if b.uses[child] == 1 && b.refs[child] == "" {
				nodes = append(nodes, child)
			}
		}
	}
	return slices.DeleteFunc(nodes[1:], func(n *graph.Node) bool {
		usedInOnePlace := b.uses[n] == 1 && !b.referenced[n]
		return !n.IsDefinition && (isBoolean(n) || usedInOnePlace)
	})
}

// name gives each node a key. A definition's own key goes to it before any other node, and to one
// of the home document before one from elsewhere.
func (b *bundler) name(nodes []*graph.Node, home *graph.Document) []definition {
	rank := func(n *graph.Node) int {
		switch {
		case n.IsDefinition && n.Document == home:
			return 0
		case n.IsDefinition:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(nodes, func(x, y *graph.Node) int {
		return cmp.Or(rank(x)-rank(y), cmp.Compare(documentName(x), documentName(y)),
			x.Pos.Line-y.Pos.Line, x.Pos.Column-y.Pos.Column)
	})
	owners := map[string]*graph.Node{}
	for _, n := range nodes {
		if name := ownName(n); owners[name] == nil {
			owners[name] = n
		}
	}
	repeats := map[string]int{}
	definitions := make([]definition, len(nodes))
	for i, n := range nodes {
		own := ownName(n)
		name := own
		for owners[name] != nil && owners[name] != n {
			repeats[own]++
			name = own + "_" + strconv.Itoa(repeats[own]+1)
		}
		owners[name], definitions[i] = n, definition{name, n}
		b.refs[n] = "#" + (&url.URL{Fragment: "/$defs/" + source.EscapeToken(name)}).EscapedFragment()
	}
	return definitions
}

// ownName returns a node's key, or failing that the last name in its location.
func ownName(n *graph.Node) string {
	if n.IsDefinition {
		return n.Definition
	}
	tokens, _ := source.SplitPointer(n.Pointer)
	for _, token := range slices.Backward(tokens) {
		if strings.Trim(token, "0123456789") != "" {
			return token
		}
	}
	stem, _, _ := strings.Cut(documentName(n), ".")
	return cmp.Or(stem, "schema")
}

func documentName(n *graph.Node) string {
	if n.Document == nil {
		return ""
	}
	return n.Document.Name
}

func children(n *graph.Node) []*graph.Node {
	a, o := &n.Array, &n.Object
	nodes := slices.Concat(n.Refs, n.AllOf, n.AnyOf, n.OneOf, a.Prefix, []*graph.Node{
		n.Not, n.If, n.Then, n.Else, a.Items, a.Contains, a.Unevaluated, o.Additional, o.Names, o.Unevaluated,
	})
	for _, p := range o.Properties {
		nodes = append(nodes, p.Schema)
	}
	for _, p := range o.Patterns {
		nodes = append(nodes, p.Schema)
	}
	for _, d := range o.Dependencies {
		nodes = append(nodes, d.Schema)
	}
	return slices.DeleteFunc(nodes, func(n *graph.Node) bool { return n == nil })
}

// constrains reports whether n has an assertion, or more subschemas than the given number. With 1, it is
// false for a bare $ref.
func constrains(n *graph.Node, subschemas int) bool {
	a, o := &n.Array, &n.Object
	return n.Never || n.Types != 0 || n.Const != nil || n.Enum != nil ||
		n.Number != graph.NumberRules{} || n.String != graph.StringRules{} ||
		a.MinItems != 0 || a.MaxItems != nil || a.Unique || len(a.UniqueBy) > 0 ||
		o.Required != nil || o.Dependencies != nil || o.MinProperties != 0 || o.MaxProperties != nil ||
		len(children(n)) > subschemas
}

// isBoolean reports whether true or false says all that n does.
func isBoolean(n *graph.Node) bool {
	var notes object
	writeAnnotations(&notes, n)
	return len(notes) == 0 && n.Default == nil && n.Examples == nil && n.Format == "" && (n.Never || !constrains(n, 0))
}
