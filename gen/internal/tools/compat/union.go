package compat

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// deepestSplit bounds how many of the accepting version's unions are taken apart at one place.
const deepestSplit = 4

// checkUnion explains values that fit no branch. It takes the accepting version's own unions apart,
// and looks for the branch that each of their variants has become.
func (w *walk) checkUnion(p *place, n *graph.Node, c clause) {
	f := finding{node: n, keyword: c.keyword, fault: c.fault}
	if w.reportValues(p, f) {
		return
	}
	owner, variants := w.unsplit(p)
	if owner == nil {
		w.checkVariant(p, f, c.branches)
		return
	}
	within := map[*graph.Node]bool{}
	for _, n := range w.beneath(variants...) {
		within[n] = true
	}
	around := slices.DeleteFunc(slices.Clone(p.nodes), func(n *graph.Node) bool { return within[n] })
	for _, variant := range variants {
		if q := w.assuming(p, w.schema(variant)); w.possible(q, c.fault) {
			q.nodes = append(w.beneath(variant), around...)
			q.split = append(slices.Clip(p.split), owner)
			q.variant, q.near = variant, variant.Pos
			w.checkUnion(q, n, c)
		}
	}
}

// unsplit returns a union that all values at p fit, and that is yet to be taken apart.
func (w *walk) unsplit(p *place) (owner *graph.Node, variants []*graph.Node) {
	for _, n := range p.nodes {
		for _, variants := range [][]*graph.Node{n.OneOf, n.AnyOf} {
			if len(variants) > 0 && len(p.split) < deepestSplit && !slices.Contains(p.split, n) &&
				w.ask(p.known, w.not(w.or(w.schemas(variants)...))).empty {
				return n, variants
			}
		}
	}
	return nil, nil
}

// checkVariant explains, kind by kind, why values at p fit none of the branches.
func (w *walk) checkVariant(p *place, f finding, branches []*graph.Node) {
	var lost graph.Kinds      // that no branch takes at all
	var unmatched graph.Kinds // for which no one branch stands
	for _, k := range kindsInOrder {
		q := w.assuming(p, w.kind(k))
		if !w.possible(q, f.fault) {
			continue
		}
		fitting := slices.DeleteFunc(slices.Clone(branches), func(b *graph.Node) bool { return w.ask(w.kind(k), w.schema(b)).empty })
		if len(fitting) == 0 && p.variant == nil {
			lost |= k
		} else if heir := w.heir(q, fitting); heir == nil {
			unmatched |= k
		} else {
			others := slices.DeleteFunc(fitting, func(b *graph.Node) bool { return b == heir })
			// That no other branch takes the value is left out of what is known, since it would hide
			// that the two schemas have met before.
			q.given = w.but(q.given, w.or(w.schemas(others)...))
			isOnlyKind := w.ask(p.known, w.not(w.kind(k))).empty
			if isOnlyKind {
				q.known = p.known
			}
			// A change within a variant that has a name is that definition's, not the union's.
			if name := heir.Referent().Definition; name != "" && len(others) > 0 && p.variant != nil {
				q.holder, q.path = name, ""
			}
			w.check(q, heir)
		}
	}
	fault := f.fault
	f.fault = w.and(fault, w.kind(lost))
	if lost != 0 {
		w.reportKinds(p, f)
	}
	f.fault = w.and(fault, w.kind(unmatched))
	if unmatched == 0 {
		return
	}
	if p.variant != nil {
		f.rule, f.accepts, f.value = ruleVariant, "the variant "+w.label(p.variant), p.variant.Source
	} else if len(listed(w.beneath(branches...))) > 0 && unmatched&(impl.Array|impl.Object) == 0 {
		f.rule, f.demand = ruleEnum, "fit a branch of "+f.keyword
	} else {
		f.rule, f.demand = ruleOther, "fit a branch of "+f.keyword
	}
	w.report(p, f)
}

// heir picks the branch that stands for the values at p, or nil if none does. The choice decides only
// how a change is worded.
func (w *walk) heir(p *place, branches []*graph.Node) (best *graph.Node) {
	kept := map[*term]bool{}       // branches that stand for another variant, since they are the same
	keptNames := map[string]bool{} // or since they have its name
	for _, owner := range p.split {
		for _, variant := range slices.Concat(owner.OneOf, owner.AnyOf) {
			kept[w.schema(variant)] = true
			if name := variant.Referent().Definition; name != "" && !slices.Contains(p.nodes, variant.Referent()) {
				keptNames[name] = true
			}
		}
	}
	// Each member in common scores one. These two outweigh them.
	const sharesValue, sharesName = 1 << 10, 1 << 20
	bestScore, tied := -1, false
	for _, b := range branches {
		nodes := w.beneath(b)
		if kept[w.schema(b)] || keptNames[b.Referent().Definition] {
			continue
		}
		score := 0
		if w.ask(p.known, w.schema(b)).value != nil {
			score += sharesValue
		} else if tagsDiffer(p.nodes, nodes) {
			continue
		}
		for _, n := range nodes {
			for _, property := range n.Object.Properties {
				if slices.ContainsFunc(p.nodes, func(n *graph.Node) bool { return n.Object.Property(property.Name) != nil }) {
					score++
				}
			}
		}
		if name := b.Referent().Definition; name != "" && p.variant != nil && p.variant.Referent().Definition == name {
			score += sharesName
		}
		tied = tied || score == bestScore
		if score > bestScore {
			best, bestScore, tied = b, score, false
		}
	}
	if tied && p.variant == nil {
		return nil
	}
	return best
}

// tagsDiffer reports whether two variants give one member constants, and none in common.
func tagsDiffer(a, b []*graph.Node) bool {
	ours, shared := map[string][]string{}, map[string]bool{}
	for name, tag := range tagsOf(a) {
		ours[name] = append(ours[name], tag)
	}
	for name, tag := range tagsOf(b) {
		if ours[name] != nil {
			shared[name] = shared[name] || slices.Contains(ours[name], tag)
		}
	}
	return slices.Contains(slices.Collect(maps.Values(shared)), false)
}

// tagsOf yields the members that have one value, and that value as JSON.
func tagsOf(nodes []*graph.Node) iter.Seq2[string, string] {
	return func(yield func(name, tag string) bool) {
		for _, n := range nodes {
			for _, p := range n.Object.Properties {
				if values := listed([]*graph.Node{p.Schema.Referent()}); len(values) == 1 && !yield(p.Name, show(values[0])) {
					return
				}
			}
		}
	}
}

// label names a variant for a reader, as in "the variant ..." or "the variant that ...".
func (s *solver) label(n *graph.Node) string {
	if name := n.Referent().Definition; name != "" {
		return show(text(name))
	}
	parts := graph.Closure(n)
	for name, tag := range tagsOf(parts) {
		return fmt.Sprintf("whose %s is %s", show(text(name)), tag)
	}
	if n.Title != "" {
		return show(text(n.Title))
	}
	kinds := impl.AnyKind
	var required, members, traits []string
	for _, part := range parts {
		kinds &= cmp.Or(part.Types, impl.AnyKind)
		required = append(required, part.Object.Required...)
		for _, p := range part.Object.Properties {
			members = append(members, p.Name)
		}
		if part.Format != "" {
			traits = append(traits, "of the format "+show(text(part.Format)))
		}
		if part.String.Pattern != nil {
			traits = append(traits, "that match "+show(text(part.String.Pattern.Source)))
		}
		if items := part.Array.Items; items != nil && items.Referent().Types != 0 {
			traits = append(traits, "of "+cmp.Or(items.Referent().Definition, kindNames(items.Referent().Types)))
		}
	}
	if required != nil {
		members = required
	}
	switch values := listed(parts); {
	case len(values) > 0:
		return "for " + few(values)
	case members != nil:
		return "for objects with " + few(texts(members))
	case kinds != impl.AnyKind:
		return strings.Join(append([]string{"for " + kindNames(kinds)}, traits...), " ")
	}
	return "on line " + strconv.Itoa(n.Pos.Line)
}

// few lists the first values.
func few(values []*source.Value) string {
	const most = 3
	var shown []string
	for _, v := range values[:min(most, len(values))] {
		shown = append(shown, show(v))
	}
	if len(values) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(values)-most)
	}
	return strings.Join(shown, ", ")
}

func texts(names []string) (values []*source.Value) {
	for _, name := range names {
		values = append(values, text(name))
	}
	return values
}
