package naming

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// nameTypes goes by rank, and among inline types from the outside in, since each starts with the
// name of its parent.
func (n *namer) nameTypes() {
	n.scope.clashed = n.checkClash
	defer func() { n.scope.clashed = nil }()

	decls := n.pkg.decls()
	for _, d := range decls {
		n.names.Types[d] = &Type{}
	}
	n.titled = n.findTitled(decls)
	for _, round := range inRounds(decls, n.depth) {
		claims := make([]*claim, len(round))
		for i, d := range round {
			claims[i] = n.typeClaim(d)
		}
		n.scope.grant(claims)
	}
}

// depth counts the steps from a type up to the nearest one whose name does not come from its parent.
func (n *namer) depth(d *model.Decl) int {
	depth := 0
	for n.isNamedByPlace(d) {
		d = d.Site.Parent
		depth++
	}
	return depth
}

func (n *namer) isNamedByPlace(d *model.Decl) bool {
	return d.Role == model.Inline && n.given(d) == "" && !d.IsCommon && !n.titled[d]
}

// given returns the name that the user gave a type, or "". One schema, such as {"type": ["object", "array"]},
// can be the source of a union and of its variants too. Only the union then gets the name.
func (n *namer) given(d *model.Decl) string {
	if d.Role == model.Inline && d.Site.Parent.Node == d.Node {
		return ""
	}
	return cmp.Or(n.Types[d.Node], n.SuggestedTypes[d.Node])
}

func (n *namer) typeClaim(d *model.Decl) *claim {
	var c *claim
	switch given := n.given(d); {
	case given != "" && n.Types[d.Node] == "":
		c = &claim{rank: rankSuggested, text: given, spell: fixed(given), place: d.Node.Location()}
	case given != "":
		c = &claim{rank: rankGiven, text: given, spell: fixed(given), place: d.Node.Location()}
	case d.Role == model.Root:
		c = n.rootClaim(d)
	case d.Role == model.Definition:
		c = n.definitionClaim(d)
	case d.IsCommon:
		c = n.ownNameClaim(d, kindsText(d))
	case n.titled[d]:
		c = n.ownNameClaim(d, d.Node.Title)
	default:
		c = n.inlineClaim(d)
	}
	c.decl = d
	c.result = &n.names.Types[d].Name
	return c
}

func (n *namer) rootClaim(d *model.Decl) *claim {
	text := policyOf(d).declText(d)
	spell := func(how detail) string { return exported(n.spell(d, text, how)) }
	return &claim{rank: rankRoot, text: text, spell: spell, suffix: "Root", place: d.Node.Location()}
}

func (n *namer) definitionClaim(d *model.Decl) *claim {
	text := policyOf(d).declText(d)
	spell := func(how detail) string {
		if how == plain && n.language.keepsCapitals && isAcronym(text) {
			return cmp.Or(n.spellers[policyOf(d)].initialisms[strings.ToLower(text)], text)
		}
		return exported(n.spell(d, text, how))
	}
	qualified := exported(n.spell(d, n.context(d)+" "+text, plain))

	// Between equal keys, the outermost definition keeps the name, and one in the input's own file comes
	// before any in another.
	nesting := strings.Repeat("/", strings.Count(d.Node.Pointer, "/"))
	place := nesting + " " + d.Node.Location()
	if d.Node.Document != d.Unit.Input.Document {
		place = sortsLast + place
	}
	return &claim{rank: rankDefinition, text: text, spell: spell, qualified: qualified, suffix: "Def", place: place}
}

// isAcronym reports whether a key is one word in capitals, such as CIDR, which Go keeps as it is.
func isAcronym(key string) bool {
	return IsExported(key) && key == strings.ToUpper(key) && !strings.Contains(key, "_")
}

// context is what tells a definition from another with the same key: the schemas around it, or else
// its file.
func (n *namer) context(d *model.Decl) string {
	tokens := strings.Split(d.Node.Pointer, "/")
	tokens = slices.DeleteFunc(tokens[:len(tokens)-1], func(token string) bool {
		return slices.Contains([]string{"", "$defs", "definitions", "properties", "components", "schemas"}, token)
	})
	switch {
	case len(tokens) > 0:
		return strings.Join(tokens, " ")
	case d.Unit.Root != nil && d.Unit.Root.Node.Document == d.Node.Document:
		return policyOf(d).declText(d.Unit.Root)
	default:
		return Stem(d.Node.Document.Name)
	}
}

// checkClash reports the collisions that are the user's to settle.
func (n *namer) checkClash(loser, holder *claim, name string) {
	pos := loser.decl.Node.Pos
	switch {
	case loser.rank == rankGiven && holder.decl == nil:
		n.problems = append(n.problems, source.Errorf(pos, "the name %s is taken by the TypeScript runtime; give another", name))
	case holder.decl == nil:
		// The loser yields to a name of the runtime, or to a constant.
	case loser.rank == rankGiven && holder.decl.Node.Location() != loser.decl.Node.Location():
		n.problems = append(n.problems, source.Errorf(pos,
			"the name %s is given to this schema and to the one at %s; give each its own", name, holder.decl.Node.Pos))
	case holder.decl.Unit == loser.decl.Unit:
		// Within one input a fallback is stable. Between two, it would depend on which are generated together.
	case loser.rank == rankRoot:
		n.problems = append(n.problems, source.Errorf(pos,
			"this root and the one at %s are both named %s; rename this one with --name %s (names in a config), or generate them into different folders",
			holder.decl.Node.Pos, name, nameArgument(loser.decl.Node)))
	case !n.pkg.Prefix:
		n.problems = append(n.problems, source.Errorf(pos,
			"this type and the one at %s are both named %s; pass --prefix (prefix in a config) to start such names with their root's", holder.decl.Node.Pos, name))
	}
}

// nameArgument returns the value of --name for a schema, quoted for a shell.
func nameArgument(n *graph.Node) string {
	place := n.Document.Path + "#" + source.Fragment(n.Pointer)
	return "'" + strings.ReplaceAll(place, "'", `'\''`) + "=NAME'"
}
