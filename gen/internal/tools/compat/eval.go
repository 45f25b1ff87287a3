package compat

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/rational"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

type trial struct {
	t *term
	v *source.Value
}

// eval reports whether t holds of v. Where that cannot be told, it ends the query as undecided.
func (s *solver) eval(t *term, v *source.Value) bool {
	s.steps++
	switch t.op {
	case opNot:
		return !s.eval(t.sub, v)
	case opAnd:
		return !slices.ContainsFunc(t.args, func(a *term) bool { return !s.eval(a, v) })
	case opOr:
		return slices.ContainsFunc(t.args, func(a *term) bool { return s.eval(a, v) })
	case opSchema:
		holds, ok := s.tried[trial{t, v}]
		if !ok {
			holds = s.eval(s.unfold(t), v)
			s.tried[trial{t, v}] = holds
		}
		return holds
	}
	return t.kinds&graph.KindOf(v) != 0 && s.evalAtom(t, v)
}

func (s *solver) evalAtom(t *term, v *source.Value) bool {
	switch t.op {
	case opEnum:
		if s.last != v {
			s.last, s.lastIdentity = v, identity(v)
		}
		return t.set[s.lastIdentity]
	case opSize:
		return sizeOf(v) >= t.n
	case opAbove, opMultiple:
		x := rational.Parse(v.Text)
		if x == nil {
			return s.sure(false, false)
		}
		if t.op == opMultiple {
			return rational.IsMultiple(x, t.number)
		}
		order := x.Cmp(t.number)
		orEqual := t.n == 1
		return order > 0 || (orEqual && order == 0)
	case opSpelt:
		return strings.ContainsAny(v.Text, ".eE")
	case opMatch:
		return s.sure(t.pattern.Runtime().Matcher.Test(v.Text))
	case opFormat:
		return t.format.Check(v.Text)
	case opItem:
		return t.from < len(v.Items) && s.eval(t.sub, v.Items[t.from])
	case opCount:
		n := 0
		for i := t.from; i < len(v.Items) && n < t.n; i++ {
			if s.eval(t.sub, v.Items[i]) {
				n++
			}
		}
		return n == t.n
	case opDuplicate:
		distinct := map[string]bool{}
		for _, item := range v.Items {
			distinct[identity(item)] = true
		}
		return len(distinct) < len(v.Items)
	case opSameKeys:
		return repeatsKey(v.Items, t.names)
	case opMember:
		m := v.Get(t.name)
		return m != nil && s.eval(t.sub, m)
	case opSome:
		return slices.ContainsFunc(v.Members, func(m source.Member) bool { return s.eval(t.key, text(m.Name)) && s.eval(t.sub, m.Value) })
	case opOpaque:
		return s.sure(s.verdict(t.node, v.JSON()))
	}
	return true
}

// sure returns holds, and spoils the current query unless the verdict was decided.
func (s *solver) sure(holds, decided bool) bool {
	s.doubt = s.doubt || !decided
	return holds
}

// verdict asks the engine, which gives none past its limits.
func (s *solver) verdict(n *graph.Node, document []byte) (valid, decided bool) {
	err := impl.Validate(s.table.Schema(n), document)
	_, invalid := errors.AsType[*schemart.ValidationError](err)
	return err == nil, err == nil || invalid
}

func sizeOf(v *source.Value) int {
	return utf8.RuneCountInString(v.Text) + len(v.Items) + len(v.Members)
}
