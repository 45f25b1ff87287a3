package golang

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func (e *emitter) addLeaf(decls ...jen.Code) {
	e.leaves[e.unit.Unit] = append(e.leaves[e.unit.Unit], decls...)
}

func (e *emitter) patternVar(p *pattern.Pattern) *jen.Statement { return jen.Id(e.patternName(p)) }

func (e *emitter) patternName(p *pattern.Pattern) string {
	if e.patterns[p] == "" {
		name := e.hint
		if e.patternUses[p] > 1 {
			name = naming.Words(e.unit.Stem) + "_" + describePattern(p)
		}
		e.patterns[p] = e.privateName("pattern" + name)
		e.addLeaf(jen.Var().Id(e.patterns[p]).Op("=").Add(e.impl("Pattern")).Custom(matcherLines,
			jen.Id("Source").Op(":").Add(text(p.Source)), jen.Id("Matcher").Op(":").Add(matcherCode(p, e.Runtime))))
	}
	return e.patterns[p]
}

// countPatterns finds how many schemas have each pattern. One that several share is named for none of them.
func (e *emitter) countPatterns(decls []*model.Decl) {
	schemas := make([]*graph.Node, len(decls))
	for i, d := range decls {
		schemas[i] = d.Schema
	}
	counted := map[*graph.Node]bool{}
	for _, n := range graph.Reachable(schemas...) {
		n = e.model.Original(n)
		if counted[n] {
			continue
		}
		counted[n] = true
		e.patternUses[n.String.Pattern]++
		for _, p := range n.Object.Patterns {
			e.patternUses[p.Pattern]++
		}
	}
}

var (
	classOrEscape = regexp.MustCompile(`\\.(?:\{\w+\})?|\[(?:\\.|[^]\\])*]`)
	plainWord     = regexp.MustCompile(`[A-Za-z]{2,}`)
)

// describePattern returns the first words that a pattern spells out, such as "https" for ^https?://.
func describePattern(p *pattern.Pattern) string {
	words := plainWord.FindAllString(classOrEscape.ReplaceAllString(p.Source, " "), 3)
	return naming.Unexported(naming.Words(cmp.Or(strings.Join(words, " "), "shared")))
}

// formatName returns the variable for a format. It has the unit's name, as another run may print into the package.
func (e *emitter) formatName(f *impl.Format) string {
	if e.formats[f] == "" {
		format := e.model.Table.Format(f)
		e.formats[f] = e.privateName("format" + naming.Words(e.unit.Stem+" "+format.Name))
		e.addLeaf(jen.Var().Id(e.formats[f]).Op("=").Add(e.impl("Format")).Values(
			jen.Id("Hint").Op(":").Add(text(f.Hint)), jen.Id("Check").Op(":").Qual(e.Runtime+"/"+format.GoPackage, format.GoFunc)))
	}
	return e.formats[f]
}

// valuesVar returns the variable that holds the strings of a schema's enum.
func (e *emitter) valuesVar(n *graph.Node) *jen.Statement {
	set := e.model.Table.Schema(n).Enum
	if e.valueSets[set] == "" {
		e.valueSets[set] = e.privateName("values" + e.hint)
		list := jen.Index().String().Values(wrapped(texts(set.Strings))...)
		e.addLeaf(jen.Var().Id(e.valueSets[set]).Op("=").Add(e.impl("Values")).Values(jen.Id("Strings").Op(":").Add(list)))
	}
	return jen.Id(e.valueSets[set])
}
