package migrate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// guess names a model by oapi-codegen's usual rules, for a project that does not have its output.
type guess struct {
	*oapiRun
	Names
	expected map[*graph.Node]string
	taken    map[string]bool
}

func (r *oapiRun) guessNames(m *model.Model, expected map[*graph.Node]string) Names {
	g := guess{oapiRun: r, Names: newNames(), expected: expected, taken: map[string]bool{}}
	decls := m.Units[0].Decls
	for _, d := range decls {
		if name := expected[d.Node]; d.Role == model.Definition && g.take(name) {
			g.Types[d] = name
		}
	}
	var enums []*model.Decl
	for _, d := range decls {
		switch shape := d.Shape.(type) {
		case *model.Struct:
			g.nameFields(d, shape)
		case *model.Enum:
			if name := g.pathName(d); d.Role == model.Inline && g.take(name) {
				g.Types[d] = name
			}
			if g.Types[d] != "" {
				enums = append(enums, d)
			}
		}
	}
	g.nameConstants(enums)
	return g.Names
}

func (g guess) take(name string) bool {
	isFree := naming.IsExported(name) && !g.taken[name]
	g.taken[name] = true
	return isFree
}

// pathName joins the members that lead to a type. It returns "" where oapi-codegen has no such model.
func (g guess) pathName(d *model.Decl) string {
	if d.Role != model.Inline {
		return strings.Replace(g.expected[d.Node], "JSONRequestBody", "JSONBody", 1)
	}
	name := g.pathName(d.Site.Parent)
	for _, step := range d.Site.Path {
		switch {
		case name == "" || step.Kind == model.ToVariant:
			return ""
		case step.Kind == model.ToMember:
			name += g.typeName(step.Name)
		}
	}
	return cmp.Or(d.Node.Source.TextOf("x-go-type-name"), name)
}

func (g guess) nameFields(d *model.Decl, s *model.Struct) {
	if g.pathName(d) == "" {
		return
	}
	count := map[string]int{}
	for _, f := range s.Fields {
		count[g.typeName(f.Name)]++
	}
	hasOwnName := func(n *graph.Node) bool { return n.Source.Get("x-go-name") != nil }
	for _, f := range s.Fields {
		name := g.typeName(f.Name)
		member, hasPrefix := strings.CutPrefix(name, "Get")
		isGetter := hasPrefix && count[member] > 0
		isFree := count[name] == 1 && naming.IsExported(name) && !naming.IsReservedIn(s, name) && !isGetter
		if isFree && !slices.ContainsFunc(f.Nodes, hasOwnName) {
			g.Fields[f] = name
		}
	}
}

// nameConstants names each constant after its value. If one of an enum's would clash, all get the type's name first.
func (g guess) nameConstants(enums []*model.Decl) {
	bare := func(v *model.EnumValue) string { return g.typeName(cmp.Or(v.Name, v.Value.Text, "Empty")) }
	count := map[string]int{}
	for _, d := range enums {
		for _, v := range model.Values(d.Shape) {
			count[bare(v)]++
		}
	}
	clashes := func(v *model.EnumValue) bool { return count[bare(v)] > 1 || g.taken[bare(v)] }
	for _, d := range enums {
		values, prefix := model.Values(d.Shape), ""
		if g.has("always-prefix-enum-values") || slices.ContainsFunc(values, clashes) {
			prefix = g.Types[d]
		}
		for _, v := range values {
			if name := prefix + bare(v); g.take(name) {
				g.Constants[v] = name
			}
		}
	}
}
