package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// rule is one constraint, as a keyword and in words.
type rule struct {
	node     *graph.Node
	keyword  string
	value    *source.Value // nil where no target carries it
	sentence string
}

// moved is the warning that a target does not enforce r.
func (r rule) moved(t *Target) *source.Diagnostic {
	return source.Errorf(keywordPos(r.node, r.keyword), "%s cannot enforce this %s; it moves into the description", t.Title, r.keyword)
}

func keywordPos(n *graph.Node, keyword string) source.Pos {
	if n.Source != nil {
		for _, m := range n.Source.Members {
			if m.Name == keyword {
				return m.Pos
			}
		}
	}
	return n.Pos
}

// rules gathers those of one node. Each method leaves out a keyword that is absent.
type rules struct {
	node *graph.Node
	list []rule
}

func (r *rules) add(keyword string, value *source.Value, sentence string) {
	r.list = append(r.list, rule{r.node, keyword, value, sentence})
}

func (r *rules) number(keyword, literal, words string) {
	if literal != "" {
		r.add(keyword, &source.Value{Kind: source.Number, Text: literal}, fmt.Sprintf(words, literal))
	}
}

// counts adds a pair such as minItems and maxItems. keyword is what follows min and max.
func (r *rules) counts(keyword string, least int, most *int, one, many string) {
	noun := func(n int) string {
		if n == 1 {
			return one
		}
		return many
	}
	if least > 0 {
		r.number("min"+keyword, strconv.Itoa(least), "At least %s "+noun(least)+".")
	}
	if most != nil {
		r.number("max"+keyword, strconv.Itoa(*most), "At most %s "+noun(*most)+".")
	}
}

// schema adds a constraint that reads best as the JSON Schema that it is.
func (r *rules) schema(keyword string, alone graph.Node) {
	const longest = 2000
	bundle := Bundle(&alone)
	text := object(bundle.Members[1:]).value().JSON() // without $schema
	if len(text) > longest {
		r.add(keyword, nil, "A further rule applies ("+keyword+"), too long to give here.")
	} else {
		r.add(keyword, nil, "Must satisfy this JSON Schema: "+string(text))
	}
}

func (r *rules) numbers() {
	n := r.node.Number
	// The bounds that only a format such as int32 implies tell a model nothing, unless one is zero.
	if written := r.node.Source; written != nil && r.node.Format != "" {
		if written.Get("minimum") == nil && n.Minimum != "0" {
			n.Minimum = ""
		}
		if written.Get("maximum") == nil {
			n.Maximum = ""
		}
	}
	r.number("minimum", n.Minimum, "At least %s.")
	r.number("exclusiveMinimum", n.ExclusiveMinimum, "More than %s.")
	r.number("maximum", n.Maximum, "At most %s.")
	r.number("exclusiveMaximum", n.ExclusiveMaximum, "Less than %s.")
	r.number("multipleOf", n.MultipleOf, "A multiple of %s.")
}

func (r *rules) strings() {
	s := r.node.String
	r.counts("Length", s.MinLength, s.MaxLength, "character", "characters")
	if name := r.node.Format; name != "" {
		r.add("format", text(name), "Format: "+name+".")
	}
	r.pattern()
}

func (r *rules) pattern() {
	if p := r.node.String.Pattern; p != nil {
		r.add("pattern", text(p.Source), "Must match the regular expression "+p.Source)
	}
}

func (r *rules) arrays() {
	a := r.node.Array
	r.counts("Items", a.MinItems, a.MaxItems, "item", "items")
	if a.Unique {
		r.add("uniqueItems", nil, "The items must be unique.")
	}
	if len(a.UniqueBy) > 0 {
		r.add(graph.ListMapKeys, nil, keysSentence(a.UniqueBy))
	}
	if a.Contains != nil {
		r.schema("contains", graph.Node{Array: graph.ArrayRules{Contains: a.Contains, MinContains: a.MinContains, MaxContains: a.MaxContains}})
	}
	if a.Unevaluated != nil && a.Items == nil && !a.Unevaluated.IsTrue() {
		r.schema("unevaluatedItems", graph.Node{Array: graph.ArrayRules{Unevaluated: a.Unevaluated}})
	}
}

func keysSentence(names []string) string {
	if len(names) == 1 {
		return "No two items may have the same " + spell(text(names[0])) + "."
	}
	return "No two items may be the same in all of " + spell(texts(names)...) + "."
}

func (r *rules) objects() {
	o := r.node.Object
	r.counts("Properties", o.MinProperties, o.MaxProperties, "entry", "entries")
	for _, d := range o.Dependencies {
		if d.Schema != nil {
			r.schema(d.Keyword, graph.Node{Object: graph.ObjectRules{Dependencies: []graph.Dependency{d}}})
		} else if len(d.Required) > 0 {
			r.add(d.Keyword, nil, "If "+spell(text(d.Name))+" is given, give "+spell(texts(d.Required)...)+" too.")
		}
	}
}

func (r *rules) conditions() {
	n := r.node
	if n.Not != nil {
		r.schema("not", graph.Node{Not: n.Not})
	}
	if n.Then != nil || n.Else != nil {
		r.schema("if", graph.Node{If: n.If, Then: n.Then, Else: n.Else})
	}
}

// gather returns the rules of one kind, such as (*rules).strings, that the nodes have.
func gather(nodes []*graph.Node, kind func(*rules)) []rule {
	var r rules
	for _, r.node = range nodes {
		kind(&r)
	}
	return r.list
}

func spell(values ...*source.Value) string {
	spelled := make([]string, len(values))
	for i, v := range values {
		spelled[i] = string(v.JSON())
	}
	return strings.Join(spelled, ", ")
}

// prose joins sentences, each on a line of its own, since one may end in a pattern.
func prose(sentences ...string) string {
	var kept []string
	for _, sentence := range sentences {
		if sentence != "" && !slices.Contains(kept, sentence) {
			kept = append(kept, sentence)
		}
	}
	return strings.Join(kept, "\n")
}

func sizeRule(n *graph.Node) rule {
	return rule{n, "x-maxRequestBodyBytes", nil, fmt.Sprintf("The whole document must take at most %d bytes as JSON.", n.MaxBodyBytes)}
}
