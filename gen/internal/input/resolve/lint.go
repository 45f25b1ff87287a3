package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// lint warns where a schema silently does less than its author thinks.
func (l *loader) lint(p *place) {
	draft, hides := p.dialect.draft, p.hidesSiblings()
	var hidden []string
	var firstHidden source.Pos
	for _, m := range p.Source.Members {
		k, known := keywords[m.Name]
		switch {
		case api.IsKeyword(m.Name):
			// A description gets one warning for all of them, if it needs any.
			if warning := api.Lint(m); warning != nil && p.doc.description == nil && !p.dialect.lenient {
				l.warnings = append(l.warnings, warning)
			}
		case !known:
			if meant := l.nearKeyword(m.Name); meant != "" && p.Source.Get(meant) == nil {
				l.warnf(m.Pos, "unknown keyword %q is ignored; did you mean %q?", m.Name, meant)
			}
		case k.vocabulary == annotation: // harmless in any draft
		case m.Name == "id" && !k.in(draft): // often the author's own note, and no identifier
		case draft < k.first:
			l.warnf(m.Pos, "%q is ignored in draft %s; name draft %s or later with $schema", m.Name, draft, k.first)
		case !p.dialect.knows(k):
			l.warnf(m.Pos, "%q is ignored in draft %s; use %s", m.Name, draft, successors[m.Name])
		case hides && k.constrains():
			if hidden == nil {
				firstHidden = m.Pos
			}
			hidden = append(hidden, strconv.Quote(m.Name))
		}
	}
	if hidden == nil {
		return
	}
	reader := "draft " + cmp.Or(p.dialect.declared, draft).String()
	if p.dialect.lenient && !p.dialect.named {
		reader = p.doc.host.description.String()
	}
	l.warnf(firstHidden, `%s ignores %s beside "$ref"; put the "$ref" in an "allOf"`, reader, strings.Join(hidden, ", "))
}

var successors = map[string]string{
	"additionalItems":  `"items" after "prefixItems"`,
	"$recursiveRef":    `"$dynamicRef"`,
	"$recursiveAnchor": `"$dynamicAnchor"`,
}

var keywordNames = slices.Sorted(maps.Keys(keywords))

// nearKeyword returns the keyword that an unknown one is a slip for, or "".
func (l *loader) nearKeyword(name string) string {
	meant, ok := l.nearMisses[name]
	if !ok {
		meant = nearMiss(name, keywordNames)
		// An annotation that is lost changes no verdict, and tools have many of their own.
		isMinor := keywords[meant].vocabulary == annotation && meant != "description" && meant != "default"
		if isMinor || meant == "id" {
			meant = ""
		}
		if strings.HasPrefix(name, "x-") && meant != maxBodyKeyword {
			meant = ""
		}
		l.nearMisses[name] = meant
	}
	return meant
}

// nearMiss is stricter than impl.Nearest, since unknown names are legal and often meant.
func nearMiss(name string, known []string) string {
	nearest, ok := impl.Nearest(name, known)
	if !ok {
		return ""
	}
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	a, b := strings.ToLower(plain.Replace(name)), strings.ToLower(plain.Replace(nearest))
	if a == b || a == strings.TrimPrefix(b, "$") {
		return nearest
	}
	if len(b) < 4 {
		return ""
	}
	// What is left between a common start and a common end is the slip.
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	oneLetter := len(a) <= 1 && len(b) <= 1
	if oneLetter || swapped {
		return nearest
	}
	return ""
}

// lintFormat warns of a format that is not checked, if its author evidently meant it to be.
func (l *loader) lintFormat(name *source.Value) {
	meant := nearMiss(name.Text, formats.Names())
	if name.Text == "url" {
		meant = "uri"
	}
	if meant != "" {
		l.warnf(name.Pos, "unknown format %q is not checked; did you mean %q?", name.Text, meant)
	}
}

// checkDefaults drops each default that breaks its own schema, since getters would return it.
func (l *loader) checkDefaults(g *graph.Graph) {
	schemas := table.New()
	for _, n := range g.Nodes {
		if n.Default == nil || schemas.Accepts(n, n.Default) {
			continue
		}
		isPartial := schemas.AcceptsFilled(n, n.Default)
		warning := "the default breaks its own schema, and is ignored; correct or remove it"
		if isPartial {
			n.PartialDefault = n.Default
			warning = "the default lacks required members, so only loading with defaults uses it; add them, and getters return it too"
		}
		// For {} a getter returns nil, whose own getters return the members' defaults.
		isHarmless := isPartial && string(n.Default.JSON()) == "{}"
		if n.Document.Path != "" && !isHarmless {
			l.warnf(n.Default.Pos, "%s", warning)
		}
		n.Default = nil
	}
}
