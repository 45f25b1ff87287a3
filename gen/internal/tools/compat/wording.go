package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// counterpart returns the accepting version's schema that has the keyword of a finding, if any does.
func (p *place) counterpart(f finding) *graph.Node {
	if i := slices.IndexFunc(p.nodes, func(n *graph.Node) bool { return n.Source.Get(f.keyword) != nil }); i >= 0 {
		return p.nodes[i]
	}
	return nil
}

// position returns where the accepting version has what a finding is about.
func (p *place) position(f finding, counterpart *graph.Node) source.Pos {
	if f.value != nil && f.value.Pos.Line > 0 {
		return f.value.Pos
	}
	for _, n := range p.nodes {
		if f.rule == ruleProperty && n.Object.Property(f.name) != nil {
			return keywordPos(n, "properties", f.name)
		}
	}
	switch {
	case counterpart != nil:
		return keywordPos(counterpart, f.keyword, f.name)
	case len(p.nodes) > 0 && p.nodes[0].Pos.Line > 0:
		return p.nodes[0].Pos
	}
	return p.near
}

// keywordPos returns where a node has a keyword, or the name within it.
func keywordPos(n *graph.Node, keyword, name string) source.Pos {
	if n.Source == nil {
		return n.Pos
	}
	for _, m := range n.Source.Members {
		if m.Name != keyword {
			continue
		}
		for _, item := range m.Value.Items {
			if keyword == "required" && item.Text == name {
				return item.Pos
			}
		}
		for _, inner := range m.Value.Members {
			if inner.Name == name && (keyword == "properties" || strings.HasPrefix(keyword, "depend")) {
				return inner.Pos
			}
		}
		return m.Pos
	}
	return n.Pos
}

// sentence returns a finding's message, and its gist.
func (w *walk) sentence(p *place, f finding, counterpart *graph.Node) (string, Gist) {
	where := cmp.Or(p.holder, w.pair.name) + p.path
	subject := cmp.Or(where, "the document")
	pick := w.direction.pick
	var said string
	switch {
	case f.rule == ruleOptional && w.direction == Backward && w.usage != plainDocuments:
		said = "has a new optional member " + show(text(f.name))
	case f.rule == ruleRequired && w.usage == receivedByClients:
		said = pick("now always has", "may now lack") + " the member " + show(text(f.name))
	case f.rule == ruleOptional:
		said = fmt.Sprintf(pick("has a new member %s, which an old document could hold anything in",
			"no longer lists the member %s, so a new document could hold anything in it"), show(text(f.name)))
	case f.rule == ruleOverlap:
		said = pick("has values that now fit more than one branch of oneOf, and so are refused", "now accepts values that fitted more than one branch of oneOf")
	case f.accepts != "" && w.usage == receivedByClients && (f.rule == ruleValue || f.rule == ruleType):
		said = pick("no longer holds ", "may now hold ") + f.accepts
	case f.accepts != "":
		said = pick("no longer accepts ", "now accepts ") + f.accepts
	default:
		said = pick("must now ", "need no longer ") + f.demand
		if counterpart != nil {
			other := counterpart.Source.Get(f.keyword)
			isScalar := other.Kind < source.Array
			differs := isScalar && show(other) != show(f.node.Source.Get(f.keyword))
			if differs && f.rule != ruleSpelling {
				said += fmt.Sprintf(" (%s %s %s)", f.keyword, pick("was", "is now"), show(other))
			}
		}
	}
	if p.under != "" {
		said += ", where " + p.under + " " + pick("applies", "applied")
	}
	renamed, isRenamed := w.renames[member{f.node, f.name}]
	gist := Gist{Noun: "place", Subject: subject, Cause: said}
	switch concernsMember := f.rule == ruleOptional || f.rule == ruleProperty || f.rule == ruleRequired; {
	case isRenamed && f.rule == ruleOptional:
		gist.Cause = fmt.Sprintf("now has the member %s instead of %s, which looks like a rename", show(text(renamed.to)), show(text(renamed.from)))
		gist.Rename = renamed.String()
	case isRenamed && concernsMember:
		gist.Rename = renamed.String()
		gist.Cause += "; " + gist.Rename
	case f.rule == ruleVariant && p.under == "":
		variant := strings.TrimPrefix(f.accepts, "the variant ")
		if name, err := strconv.Unquote(variant); err == nil {
			variant = name
		} else {
			variant = "the one " + variant
		}
		return subject + " " + said, Gist{Noun: "variant", Subject: variant + " in " + subject, Cause: pick("is gone", "is new")}
	case f.rule == ruleOptional && p.under == "":
		return subject + " " + said, Gist{Noun: "member", Subject: where + "/" + source.EscapeToken(f.name), Cause: pick("is new and optional", "is no longer listed")}
	}
	return subject + " " + gist.Cause, gist
}

// longestQuote is how many characters of a value a message shows.
const longestQuote = 80

func show(v *source.Value) string {
	if v == nil {
		return ""
	}
	quoted := []rune(string(v.JSON()))
	if len(quoted) > longestQuote {
		return string(quoted[:longestQuote]) + "..."
	}
	return string(quoted)
}

// brief shows a schema without what only describes it.
func brief(n *graph.Node) string {
	if n.Source == nil || n.Source.Kind != source.Object {
		return show(n.Source)
	}
	return show(&source.Value{Kind: source.Object, Members: slices.DeleteFunc(slices.Clone(n.Source.Members), func(m source.Member) bool {
		return slices.Contains([]string{"$schema", "$id", "$comment", "$defs", "definitions", "title", "description", "examples"}, m.Name)
	})})
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func kindNames(kinds graph.Kinds) string {
	var names []string
	for _, k := range []struct {
		kinds graph.Kinds
		name  string
	}{
		{impl.Null, "null"}, {impl.Boolean, "booleans"}, {impl.Number, "numbers"}, {impl.Integer, "integers"},
		{impl.Fraction, "numbers with a fraction"}, {impl.String, "strings"}, {impl.Array, "arrays"}, {impl.Object, "objects"},
	} {
		if kinds&k.kinds == k.kinds {
			names = append(names, k.name)
			kinds &^= k.kinds
		}
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}
