package naming

import (
	"cmp"
	"go/token"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// grantGivenConstants comes before the types, so that a type which the user did not name yields to a
// constant which they did.
func (n *namer) grantGivenConstants() {
	if !n.language.hasConstants || len(n.Constants) == 0 {
		return
	}
	decls := n.pkg.decls()
	givenToType := map[string]bool{}
	for _, d := range decls {
		givenToType[n.given(d)] = true
	}
	for _, d := range decls {
		for _, value := range model.Values(d.Shape) {
			name := n.Constants[d.Node][value.Value.Text]
			if name == "" {
				continue
			}
			n.names.Constants[value] = name
			c := &claim{rank: rankGiven, text: name, result: new(string)}
			if givenToType[name] || !n.scope.isFree(c, name) {
				n.problems = append(n.problems, source.Errorf(d.Node.Pos,
					"the name %s, given to the value %s, is given to a type or another constant too; give each its own", name, value.Value.JSON()))
				continue
			}
			n.scope.take(c, name)
		}
	}
}

// nameConstants names the values that the user has not.
func (n *namer) nameConstants() {
	claims := map[*model.EnumValue]*claim{}
	var inPackage []*claim
	for _, d := range n.pkg.decls() {
		var inEnum []*claim
		for _, value := range model.Values(d.Shape) {
			if n.names.Constants[value] == "" {
				claims[value] = n.constantClaim(d, value)
				inEnum = append(inEnum, claims[value])
			}
		}
		if n.language.hasConstants {
			inPackage = append(inPackage, inEnum...)
		} else {
			newScope().grant(inEnum)
		}
	}
	n.scope.grant(inPackage)
	for value, c := range claims {
		n.names.Constants[value] = *c.result
	}
}

// nameAliasConstants gives an inline enum that has become an alias the constants that it would have had.
func (n *namer) nameAliasConstants() {
	var claims []*claim
	for _, d := range n.pkg.decls() {
		if d.Role != model.Inline || d.Target() == d || !n.language.hasConstants {
			continue
		}
		values := model.Values(d.Target().Shape)
		n.names.AliasConstants[d] = make([]string, len(values))
		for i, value := range values {
			c := n.constantClaim(d, value)
			c.result = &n.names.AliasConstants[d][i]
			claims = append(claims, c)
		}
	}
	n.scope.grant(claims)
}

func (n *namer) constantClaim(d *model.Decl, value *model.EnumValue) *claim {
	enum, text := n.names.Types[d].Name, policyOf(d).valueText(value)
	spell := func(how detail) string {
		if n.language.hasConstants {
			return join(n.constantPrefix(d), n.spell(d, text, how))
		}
		return objectKey(n.spell(d, text, how))
	}
	return &claim{rank: rankConstant, text: text, spell: spell, suffix: "Value", place: enum + " " + value.Value.Text, result: new(string)}
}

// constantPrefix is the name of an enum. Where that is the string variant of a union, a terse policy leaves the kind
// out: the value "all" of GPUsString is GPUsAll.
func (n *namer) constantPrefix(d *model.Decl) string {
	name := n.names.Types[d].Name
	if !policyOf(d).isTerse || !n.isNamedByPlace(d) {
		return name
	}
	if last := d.Site.Path[len(d.Site.Path)-1]; last.Kind != model.ToVariant || last.Variant.Label != "string" {
		return name
	}
	return cmp.Or(strings.TrimSuffix(name, "String"), name)
}

// objectKey makes a spelling fit to follow a dot.
func objectKey(name string) string {
	if !token.IsIdentifier(name) {
		return "_" + name
	}
	return name
}
