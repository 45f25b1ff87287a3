package docs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/markdown"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// A schema within a rule is put into words only while those stay readable. Past that, the rule points at the schema.
const (
	deepestWording = 4
	longestWording = 600
)

// subject is the value that a clause speaks of.
type subject struct {
	words string
	// path leads to it through members, if it can be reached so.
	path []string
}

var it = subject{words: "it"}

// member returns the subject for one of a value's members: `a`, `a.b`, or `b` of each item.
func (s subject) member(name string) subject {
	if s.words != it.words && s.path == nil {
		return subject{words: markdown.Code(name) + " of " + s.words}
	}
	path := append(slices.Clip(s.path), name)
	return subject{markdown.Code(strings.Join(path, ".")), path}
}

// part returns the subject for other parts of a value, such as "each item".
func (s subject) part(words string) subject {
	if s.words == it.words {
		return subject{words: words}
	}
	return subject{words: words + " of " + s.words}
}

// clause puts a whole schema into words, such as "it has `id` and `kind` is `"a"`".
func (p *page) clause(s subject, n *graph.Node, depth int) string {
	n = n.Referent()
	switch d := p.bySchema[n]; {
	case n.Never && s.words == it.words:
		return "it is invalid"
	case n.Never:
		return s.words + " is absent"
	case n.IsTrue():
		return s.words + " is anything"
	case d != nil && d.Role != model.Inline:
		return s.words + " is a valid " + p.link(d)
	}
	hasWords := n.Array.Unevaluated == nil && n.Object.Unevaluated == nil
	if hasWords && depth <= deepestWording {
		if words := list(distinct(p.clauses(s, n, depth)), "and"); words != "" && len(words) <= longestWording {
			return words
		}
	}
	if location := p.Model.Original(n).Location(); location != "" {
		return s.words + " fits the schema at " + markdown.Code(location)
	}
	return s.words + " fits further rules of the schema"
}

// clauses returns one for a value's own constraints, and one for each schema that applies to it or to a part of it.
func (p *page) clauses(s subject, n *graph.Node, depth int) (all []string) {
	add := func(s subject, schema *graph.Node) {
		if schema != nil && !schema.IsTrue() {
			all = append(all, p.clause(s, schema, depth+1))
		}
	}
	if own := p.ownConstraints(n, depth); own != nil {
		all = append(all, s.words+" "+list(own, "and"))
	}
	for _, part := range n.Parts() {
		add(s, part)
	}
	for _, m := range n.Object.Properties {
		member := s.member(m.Name)
		if mayBeAbsent := !slices.Contains(n.Object.Required, m.Name); mayBeAbsent && !m.Schema.Referent().Never {
			member.words += ", if present,"
		}
		add(member, m.Schema)
	}
	for _, m := range n.Object.Patterns {
		add(s.part("each member named like "+markdown.Code(m.Pattern.Source)), m.Schema)
	}
	add(s.part(otherMembers(n.Object)), n.Object.Additional)
	items := "each item"
	for i, item := range n.Array.Prefix {
		add(s.part("item "+strconv.Itoa(i)), item)
		items = "each later item"
	}
	add(s.part(items), n.Array.Items)
	for _, clause := range p.combinations(s, n, depth) {
		if strings.HasPrefix(clause, s.words+" ") && !strings.Contains(clause, "must not be that") {
			all = append(all, clause)
		} else {
			all = append(all, "("+clause+")")
		}
	}
	return all
}

func (p *page) ownConstraints(n *graph.Node, depth int) (all []string) {
	describesObject := n.Types == impl.Object && !n.Object.IsZero()
	isImplied := n.Const != nil || n.Enum != nil || describesObject
	if n.Types != 0 && !isImplied {
		all = append(all, isOfKind(n.Types))
	}
	all = slices.Concat(all, valueConstraints(n), scalarConstraints(n, impl.AnyKind), sizeConstraints(n, impl.AnyKind),
		p.innerConstraints(n, impl.AnyKind, depth))
	// That a member is there goes without saying where a clause tells what it is.
	hasClause := func(name string) bool { return n.Object.Property(name) != nil && !n.Object.Property(name).IsTrue() }
	return append(all, requirement(slices.DeleteFunc(slices.Clone(n.Object.Required), hasClause))...)
}

func otherMembers(r graph.ObjectRules) string {
	words := "each member"
	if len(r.Patterns) > 0 {
		words = "each other member"
	}
	var listed []string
	for _, m := range r.Properties {
		listed = append(listed, m.Name)
	}
	if listed != nil {
		words += " but " + list(codes(listed), "and")
	}
	return words
}
