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

	var rounds [][]*model.Decl
	for _, d := range n.pkg.decls() {
		n.names.Types[d] = &Type{}
		depth := 0
		for e := d; e.Role == model.Inline && n.given(e) == ""; e = e.Site.Parent {
			depth++
		}
		for len(rounds) <= depth {
			rounds = append(rounds, nil)
		}
		rounds[depth] = append(rounds[depth], d)
	}
	for _, round := range rounds {
		claims := make([]*claim, len(round))
		for i, d := range round {
			claims[i] = n.typeClaim(d)
		}
		n.scope.grant(claims)
	}
}

// given returns the name that the user gave a type. A union's variants may be written as the same
// schema as the union, which is the one meant.
func (n *namer) given(d *model.Decl) string {
	if d.Role == model.Inline && d.Site.Parent.Node == d.Node {
		return ""
	}
	return n.Types[d.Node]
}

func (n *namer) typeClaim(d *model.Decl) *claim {
	c := &claim{decl: d, place: d.Node.Location(), result: &n.names.Types[d].Name}
	c.spell = func(how detail) string { return exported(n.spell(c.text, how)) }
	switch {
	case n.given(d) != "":
		c.rank, c.text, c.spell = rankGiven, n.given(d), fixed(n.given(d))
	case d.Role == model.Root:
		c.rank, c.text, c.suffix = rankRoot, topText(d), "Root"
	case d.Role == model.Definition:
		c.rank, c.text, c.suffix = rankDefinition, topText(d), "Def"
		if spell := c.spell; n.language == Go && isAcronym(c.text) {
			c.spell = func(how detail) string {
				if how == plain {
					return cmp.Or(n.initialisms[strings.ToLower(c.text)], c.text)
				}
				return spell(how)
			}
		}
		c.qualified = exported(n.spell(context(d)+" "+c.text, plain))
		// Between equal keys, the input's own outermost definition keeps the name.
		c.place = strings.Repeat("/", strings.Count(d.Node.Pointer, "/")) + " " + c.place
		if d.Node.Document != d.Unit.Input.Document {
			c.place = "~" + c.place
		}
	default:
		c.rank, c.suffix = rankInline, "Type"
		c.spell = func(how detail) string { return n.inlineName(d, how, false) }
		c.qualified = n.inlineName(d, plain, true)
		c.place = n.names.Types[d.Site.Parent].Name + " " + c.place
		for _, step := range d.Site.Path {
			c.text += stepText(step)
		}
	}
	return c
}

// isAcronym reports whether a key is one word in capitals, such as CIDR, which Go keeps as it is.
func isAcronym(key string) bool {
	return IsExported(key) && key == strings.ToUpper(key) && !strings.Contains(key, "_")
}

// topText is what the schema calls a root or a definition.
func topText(d *model.Decl) string {
	node := d.Node
	switch {
	case node.IsDefinition:
		return node.Definition
	case model.IsShortTitle(node.Title):
		return node.Title
	case node.Pointer != "":
		return node.Pointer[strings.LastIndexByte(node.Pointer, '/')+1:]
	default:
		return Stem(node.Document.Name)
	}
}

// context is what tells a definition from another with the same key: the schemas around it, or else
// its file.
func context(d *model.Decl) string {
	tokens := strings.Split(d.Node.Pointer, "/")
	tokens = slices.DeleteFunc(tokens[:len(tokens)-1], func(token string) bool {
		return slices.Contains([]string{"", "$defs", "definitions", "properties", "components", "schemas"}, token)
	})
	switch {
	case len(tokens) > 0:
		return strings.Join(tokens, " ")
	case d.Unit.Root != nil && d.Unit.Root.Node.Document == d.Node.Document:
		return topText(d.Unit.Root)
	default:
		return Stem(d.Node.Document.Name)
	}
}

func stepText(step model.Step) string {
	if step.Kind == model.ToVariant {
		return step.Variant.Label
	}
	return step.Name
}

// inlineName spells a type's path. A literal name keeps plurals, and so differs from the name of a
// sibling member in the singular.
func (n *namer) inlineName(d *model.Decl, how detail, literal bool) string {
	parent := d.Site.Parent
	name := n.names.Types[parent].Name
	if parent.Role == model.Root && !n.pkg.Prefix && d.Site.Path[0].Kind == model.ToMember {
		if _, isStruct := parent.Shape.(*model.Struct); isStruct {
			name = ""
		}
	}
	_, inStruct := parent.Shape.(*model.Struct)
	for i, step := range d.Site.Path {
		switch kind := step.Kind; {
		case kind == model.ToMember:
			name = join(name, n.spell(step.Name, how))
		case kind == model.ToVariant:
			// The items of the one array variant are the union's items.
			if label := step.Variant.Label; i == len(d.Site.Path)-1 || !slices.Contains([]string{"array", "object", "value"}, label) {
				name = join(name, n.spell(label, how))
			}
		case kind == model.ToKey:
			name += "Key"
		case kind == model.ToValue && i == 0 && inStruct && step.Name != "":
			name = join(name, n.spell(step.Name, how)) + "Value"
		case kind == model.ToValue && (literal || i == 0 && inStruct):
			name += "Value"
		case kind == model.ToValue:
			name = one(name, "Value")
		case literal:
			name += "Item"
		default:
			name = one(name, "Item")
		}
	}
	return exported(name)
}

// checkClash reports the collisions that are the user's to settle.
func (n *namer) checkClash(loser, holder *claim, name string) {
	pos := loser.decl.Node.Pos
	switch {
	case loser.rank == rankGiven && holder.decl == nil:
		n.problems = append(n.problems, source.Errorf(pos, "the name %s is taken by the TypeScript runtime; give another", name))
	case holder.decl == nil:
	case loser.rank == rankGiven && holder.decl.Node.Location() != loser.decl.Node.Location():
		n.problems = append(n.problems, source.Errorf(pos,
			"the name %s is given to this schema and to the one at %s; give each its own", name, holder.decl.Node.Pos))
	case holder.decl.Unit == loser.decl.Unit:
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
	place := n.Document.Path + "#" + strings.ReplaceAll(n.Pointer, "%", "%25")
	return "'" + strings.ReplaceAll(place, "'", `'\''`) + "=NAME'"
}
