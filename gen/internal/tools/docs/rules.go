package docs

import (
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/markdown"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// rules returns a sentence for each keyword of a place that combines schemas, unless the place's type tells of it.
func (p *page) rules(u model.Use) []string {
	return p.ownTo(u, func(n *graph.Node, _ model.Shape) (sentences []string) {
		for _, rule := range p.combinations(it, n, 0) {
			sentences = append(sentences, sentence(rule))
		}
		return sentences
	})
}

// combinations returns a clause for each of a schema's own anyOf, oneOf, not, if and dependencies.
func (p *page) combinations(s subject, n *graph.Node, depth int) (clauses []string) {
	inner := func(n *graph.Node) string { return p.clause(s, n, depth+1) }
	choose := func(amount string, branches []*graph.Node) {
		var each []string
		for _, branch := range branches {
			each = append(each, inner(branch))
		}
		if len(each) == 1 {
			clauses = append(clauses, each[0])
		} else if len(each) > 1 {
			clauses = append(clauses, amount+" of these holds: "+strings.Join(each, "; "))
		}
	}
	choose("at least one", n.AnyOf)
	choose("exactly one", n.OneOf)
	if n.Not != nil {
		clauses = append(clauses, p.negation(s, n.Not, depth))
	}
	switch {
	case n.Then != nil && n.Else != nil:
		clauses = append(clauses, "if "+inner(n.If)+", then "+inner(n.Then)+"; otherwise "+inner(n.Else))
	case n.Then != nil:
		clauses = append(clauses, "if "+inner(n.If)+", then "+inner(n.Then))
	case n.Else != nil:
		clauses = append(clauses, "unless "+inner(n.If)+", "+inner(n.Else))
	}
	for _, d := range n.Object.Dependencies {
		condition := "if " + s.words + " has " + markdown.Code(d.Name) + ", "
		if d.Schema != nil {
			clauses = append(clauses, condition+inner(d.Schema))
		} else if len(d.Required) > 0 {
			clauses = append(clauses, condition+"it also has "+list(codes(d.Required), "and"))
		}
	}
	return clauses
}

func (p *page) negation(s subject, n *graph.Node, depth int) string {
	clause := p.clause(s, n, depth+1)
	if required := n.Object.Required; len(required) == 1 && clause == s.words+" has "+markdown.Code(required[0]) {
		return s.words + " has no " + markdown.Code(required[0])
	}
	return "it must not be that " + clause
}
