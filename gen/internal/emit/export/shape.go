package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

const (
	// maxCombined bounds the variants that come of multiplying unions. Further unions are described.
	maxCombined = 64
	// maxVariants bounds the work, since merging schemas can be exponential.
	maxVariants = 50_000
)

// shaper makes the forms of one schema for one target. No target takes every allOf, so a form comes
// from all the schemas that apply to a value. That only shapes: the original still validates.
type shaper struct {
	*Target
	table    *table.Table
	forms    map[string]*form
	choices  map[string]*graph.Node
	warnings []*source.Diagnostic

	variants, enumValues int
}

// shape returns the form of the root, adapted to the target, and the shaper, which has the warnings.
func shape(t *Target, n *graph.Node) (*shaper, use, error) {
	s := &shaper{Target: t, table: table.New(), forms: map[string]*form{}, choices: map[string]*graph.Node{}}
	root := s.use(n)
	switch {
	case s.variants > maxVariants:
		return nil, root, source.Errorf(n.Pos, "the schema is too large for %s; export a part of it, as in FILE#/$defs/NAME", t.Title)
	case root.isEmpty():
		return nil, root, source.Errorf(n.Pos, "the schema accepts nothing, which %s cannot express; check its constraints", t.Title)
	case t.closed && (len(root.variants) > 1 || root.variants[0].typ != "object"):
		s.warnings = append(s.warnings, wrapped(t, n))
		root = formOf(n, boxed("value", root))
	}
	if n.MaxBodyBytes > 0 {
		root.remark = prose(root.remark, sizeRule(n).sentence)
		s.warnings = append(s.warnings, sizeRule(n).moved(t))
	}
	if err := s.checkRecursion(root.form); err != nil {
		return nil, root, err
	}
	s.spellAbsence(root.form)
	s.respell(root.form)
	s.tellApart(root.form)
	return s, root, nil
}

func wrapped(t *Target, n *graph.Node) *source.Diagnostic {
	return source.Errorf(n.Pos, `%s needs an object at the root; the document moves into its member "value"`, t.Taker())
}

// flatten adds schemas and their parts to a list, each once.
func flatten(list []*graph.Node, schemas ...*graph.Node) []*graph.Node {
	list = slices.Clip(list)
	var add func([]*graph.Node)
	add = func(schemas []*graph.Node) {
		for _, n := range schemas {
			if !slices.Contains(list, n) {
				list = append(list, n)
				add(n.Parts())
			}
		}
	}
	add(schemas)
	return list
}

func keyOf(nodes []*graph.Node) string {
	addresses := make([]string, len(nodes))
	for i, n := range nodes {
		addresses[i] = fmt.Sprintf("%p", n)
	}
	slices.Sort(addresses)
	return strings.Join(addresses, "")
}

// use returns the form of a value that obeys all the schemas.
func (s *shaper) use(schemas ...*graph.Node) use {
	var nodes, referrers []*graph.Node
	for _, n := range flatten(nil, schemas...) {
		if n.Constrains() || n.Format != "" {
			nodes = append(nodes, n)
		} else {
			referrers = append(referrers, n)
		}
	}
	key := keyOf(nodes)
	f := s.forms[key]
	if f == nil {
		f = &form{origin: cmp.Or(append(slices.Clip(nodes), &graph.Node{})...), description: describe(nodes), unfinished: true}
		s.forms[key] = f
		f.variants = s.expand(nodes, unionsOf(nodes), 1)
		f.unfinished = false
	}
	return use{f, describe(referrers)}
}

// anyOf returns a schema for a value that obeys one of the choices, the same for the same choices.
func (s *shaper) anyOf(choices []*graph.Node) *graph.Node {
	if len(choices) == 1 {
		return choices[0]
	}
	key := keyOf(choices)
	if s.choices[key] == nil {
		s.choices[key] = &graph.Node{AnyOf: choices, Never: len(choices) == 0}
		if len(choices) > 0 {
			s.choices[key].Origin = graph.Origin{Document: choices[0].Document, Pointer: choices[0].Pointer, Pos: choices[0].Pos}
		}
	}
	return s.choices[key]
}

func describe(nodes []*graph.Node) string {
	var description, title, fallback, deprecated string
	for _, n := range nodes {
		description, title = cmp.Or(description, n.Description), cmp.Or(title, n.Title)
		if n.Default != nil && fallback == "" {
			fallback = "Default: " + spell(n.Default)
		}
		if n.Deprecated {
			deprecated = "Deprecated."
		}
	}
	return prose(cmp.Or(description, title), deprecated, fallback)
}

// constrain gives v the rules that the target carries, and describes the others.
func (s *shaper) constrain(v *variant, list []rule) {
	for _, r := range list {
		written := r
		if v.entries != nil {
			written.keyword = strings.Replace(r.keyword, "Properties", "Items", 1) // a map's size is that of its list
		}
		switch held := v.keywords.value().Get(written.keyword); {
		case held != nil && held.Text == r.value.Text:
		case held == nil && r.value != nil && !v.text && s.carries(written):
			v.keywords.set(written.keyword, r.value)
		default:
			v.notes = append(v.notes, r.sentence)
			s.warnings = append(s.warnings, r.moved(s.Target))
		}
	}
}

// kindsMeant returns the kinds that the schemas allow. Without a type, they are those that the
// keywords speak of: nobody asks a model for a number with a schema of properties.
func kindsMeant(nodes []*graph.Node) graph.Kinds {
	allowed, spoken := impl.AnyKind, graph.Kinds(0)
	for _, n := range nodes {
		allowed &= cmp.Or(n.Types, impl.AnyKind)
		spoken |= n.KindsSpokenOf()
	}
	if spoken != 0 && !slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.Types != 0 }) {
		return spoken
	}
	return allowed
}

// variantsOf returns a variant for each type that the nodes allow. The described unions are put into words.
func (s *shaper) variantsOf(nodes []*graph.Node, described []union) (variants []*variant) {
	if n := listed(nodes); n != nil {
		return s.enums(n, nodes)
	}
	conditions := gather(nodes, (*rules).conditions)
	for _, u := range described {
		conditions = append(conditions, u.rule())
	}
	kinds := kindsMeant(nodes)
	if kinds == impl.AnyKind && !slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.Types != 0 }) {
		v := &variant{nodes: nodes, kinds: kinds}
		s.free(v, "Any JSON value")
		s.constrain(v, conditions)
		return []*variant{v}
	}
	for _, typ := range typeNames(kinds) {
		v := &variant{nodes: nodes, kinds: kindsOfType[typ], typ: typ}
		switch typ {
		case "object":
			if !s.object(v, described) {
				continue
			}
		case "array":
			s.array(v)
		case "string":
			s.constrain(v, gather(nodes, (*rules).strings))
		case "number", "integer":
			s.constrain(v, gather(nodes, (*rules).numbers))
		}
		s.constrain(v, conditions)
		variants = append(variants, v)
	}
	return variants
}

var kindsOfType = map[string]graph.Kinds{
	"object": impl.Object, "array": impl.Array, "string": impl.String, "number": impl.Number,
	"integer": impl.Integer, "boolean": impl.Boolean, "null": impl.Null,
}

// free writes a value of no fixed shape: as JSON text, unless the target allows it as it is.
func (s *shaper) free(v *variant, what string) {
	v.open = !s.closed
	if s.closed {
		v.typ, v.text = "string", true
		v.notes = append(v.notes, what+", written as JSON text within this string.")
	}
}
