package naming

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// reservedParams cannot name a parameter in one language or the other, or in a setter's body.
var reservedParams = strings.Fields(`arguments await b catch class debugger do enum eval export extends finally
	function impl implements in instanceof item items json key let null private protected public schemart static
	super this throw try typeof undefined void while with yield`)

// member is a field, a group of extra members or a variant, on its way to a name.
type member struct {
	*Member
	claim *claim
	use   model.Use
}

func (n *namer) nameMembers(d *model.Decl) {
	var members []member
	switch s := d.Shape.(type) {
	case *model.Struct:
		members = n.fieldMembers(d, s.Fields)
		for _, extra := range s.Extras {
			members = append(members, n.extraMember(d, extra))
		}
	case *model.Tuple:
		members = n.fieldMembers(d, s.Items)
	case *model.Union:
		for _, v := range s.Variants {
			members = append(members, n.variantMember(d, v))
		}
	default:
		return
	}
	n.grantFields(d, members)
	n.nameSetters(d, members)
}

func (n *namer) newMember(d *model.Decl, text string, use model.Use) member {
	m := member{Member: &Member{}, use: use}
	m.claim = &claim{
		rank:      rankMember,
		text:      text,
		spell:     func(how detail) string { return exported(n.spell(d, text, how)) },
		suffix:    "Field",
		place:     use.Schema.Location(),
		hasGetter: n.language.renamesMembers,
		result:    &m.Field,
	}
	return m
}

func (n *namer) fieldMembers(d *model.Decl, fields []*model.Field) []member {
	var members []member
	for _, f := range fields {
		m := n.newMember(d, f.Name, f.Use)
		if given := n.givenField(f); given != "" {
			m.claim.rank = rankGiven
			m.claim.spell = fixed(given)
		} else if suggested := n.suggestedField(f); suggested != "" {
			m.claim.rank = rankSuggested
			m.claim.spell = fixed(suggested)
		}
		n.names.Fields[f] = m.Member
		members = append(members, m)
	}
	return members
}

// extraMember outranks the listed members, so that listing one called "extra" does not rename the group.
func (n *namer) extraMember(d *model.Decl, extra *model.Extra) member {
	text := "extra " + extra.Label
	if extra.IsMain {
		text = "entries"
	}
	m := n.newMember(d, text, model.Use{Shape: &model.Map{Value: extra.Value}, Schema: extra.Value.Schema})
	m.claim.rank = rankHelper
	m.claim.hasGetter = false
	n.names.Extras[extra] = m.Member
	return m
}

// variantMember is named after the variant's label, or else after its type.
func (n *namer) variantMember(d *model.Decl, v *model.Variant) member {
	m := n.newMember(d, v.Label, v.Use)
	m.claim.suffix = "Value"
	if v.Label == "" {
		m.claim.text = n.names.Types[v.Use.Decl()].Name
		m.claim.spell = fixed(m.claim.text)
	}
	if v.ByValue {
		m.claim.spell = fixed(n.variantWord(d, v) + "Value")
	}
	n.names.Variants[v] = m.Member
	return m
}

// variantWord tells a variant from the others in a longer name.
func (n *namer) variantWord(d *model.Decl, v *model.Variant) string {
	if v.Label == "" {
		return n.names.Types[v.Use.Decl()].Name
	}
	return n.spell(d, v.Label, plain)
}

// givenField returns the name that the user gave a field, or "". Of several schemas that declare the
// member, the last one wins.
func (n *namer) givenField(f *model.Field) string {
	if !n.language.renamesMembers || n.Fields == nil {
		return ""
	}
	for _, node := range slices.Backward(f.Nodes) {
		if name := n.Fields(node); name != "" {
			return name
		}
	}
	return ""
}

func (n *namer) suggestedField(f *model.Field) string {
	for _, node := range slices.Backward(f.Nodes) {
		if name := n.SuggestedFields[node]; name != "" {
			return name
		}
	}
	return ""
}

// grantFields names the members of a type, in rounds. "size" goes before "getSize", so that its getter is
// GetSize and the other field gets another name.
func (n *namer) grantFields(d *model.Decl, members []member) {
	s := newScope(slices.Concat(ownMembers(d.Shape), editionMethods(d), n.language.methods)...)
	s.clashed = func(loser, _ *claim, name string) {
		if loser.rank == rankGiven {
			n.problems = append(n.problems, source.Errorf(d.Node.Pos,
				"the field name %s, given to %q, is taken by a method or another field; give another", name, loser.text))
		}
	}
	byGets := func(m member) int { return leadingGets(m.claim.spell(plain)) }
	for _, round := range inRounds(members, byGets) {
		claims := make([]*claim, len(round))
		for i, m := range round {
			claims[i] = m.claim
		}
		s.grant(claims)
	}
	if n.language.renamesMembers {
		n.nameBaseGetters(d, s)
		n.namePresenceTests(d, s)
	}
}

// nameBaseGetters names the methods that give a struct as each of its bases. They yield to its fields.
func (n *namer) nameBaseGetters(d *model.Decl, members *scope) {
	t := n.names.Types[d]
	t.As = make([]string, len(d.Bases))
	var helpers []helper
	for i, base := range d.Bases {
		helpers = append(helpers, helper{&t.As[i], "As" + n.names.Types[base].Name, "Base"})
	}
	members.grant(helperClaims(t, helpers))
}

// namePresenceTests names HasPush, for a member such as "push": null, where null stands for an object without
// settings. Such a method yields to a field.
func (n *namer) namePresenceTests(d *model.Decl, members *scope) {
	s, isStruct := d.Shape.(*model.Struct)
	if !isStruct || !d.Edition.ShowsPresence {
		return
	}
	var helpers []helper
	for _, f := range s.Fields {
		isOptional := !f.Required || f.Conditional
		if m := n.names.Fields[f]; isOptional && f.Use.Nullable && isObject(f.Use) {
			helpers = append(helpers, helper{&m.Has, "Has" + m.Field, "Member"})
		}
	}
	members.grant(helperClaims(n.names.Types[d], helpers))
}

func isObject(u model.Use) bool {
	switch u.Underlying().(type) {
	case *model.Struct, *model.Map:
		return true
	default:
		return false
	}
}

// leadingGets is 0 for Size, 1 for GetSize and 2 for GetGetSize.
func leadingGets(name string) int {
	count := 0
	for strings.HasPrefix(name, getterPrefix) {
		name = name[len(getterPrefix):]
		count++
	}
	return count
}

// param names the parameter of a field's setter after the field, where that hides nothing.
func param(field string) string {
	name := Unexported(field)
	isTaken := token.IsKeyword(name) || types.Universe.Lookup(name) != nil || slices.Contains(reservedParams, name)
	if isTaken || name == field {
		return "value"
	}
	return name
}
