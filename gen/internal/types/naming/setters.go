package naming

import (
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

func (n *namer) nameSetters(d *model.Decl, members []member) {
	var claims []*claim
	for _, m := range members {
		m.Get = getterPrefix + m.Field
		m.With = n.language.verb("With") + m.Field
		m.SetNull = "Set" + m.Field + "Null"
		m.Param = param(m.Field)
		list, _ := m.use.List()
		if list != nil {
			claims = append(claims, n.elementSetter(d, "Add", m.Field, &m.Add))
		}
		entries, _, _ := m.use.Entries()
		if entries != nil {
			claims = append(claims, n.elementSetter(d, "Put", m.Field, &m.Put))
		}
	}
	setters := newScope()
	setters.grant(claims)
	if _, isStruct := d.Shape.(*model.Struct); isStruct && n.language.buildsUnions {
		n.nameShortcuts(d, setters, members)
	}
}

// elementSetter claims AddTag for the field Tags, and falls back on AddTags.
func (n *namer) elementSetter(d *model.Decl, verb, field string, result *string) *claim {
	verb = n.language.verb(verb)
	element, wasPlural := policyOf(d).plurals.singular(field)
	c := &claim{rank: rankHelper, spell: fixed(verb + element), qualified: verb + field, place: field, result: result}
	if wasPlural {
		// Where "tags" and "tag" are both lists, the one that needs no change keeps AddTag.
		c.place = sortsLast + field
	}
	return c
}

// nameShortcuts names the setters that take one variant of a union. For a string or a boolean in Tty, WithTty takes
// the boolean, WithTtyString the string, and WithTtyValue the union.
func (n *namer) nameShortcuts(d *model.Decl, setters *scope, members []member) {
	for _, m := range members {
		setters.holders[m.With] = &claim{rank: rankReserved}
	}
	var claims []*claim
	for _, m := range members {
		m.Shortcuts = map[Shortcut]*string{}
		claims = append(claims, n.shortcutClaims(d, m, "With", &m.With, m.use)...)
		if list, _ := m.use.List(); list != nil {
			claims = append(claims, n.shortcutClaims(d, m, "Add", &m.Add, list.Item)...)
		}
		if entries, _, _ := m.use.Entries(); entries != nil {
			claims = append(claims, n.shortcutClaims(d, m, "Put", &m.Put, entries.Value)...)
		}
	}
	setters.grant(claims)
}

// shortcutClaims is for one setter, which takes the whole of a use.
func (n *namer) shortcutClaims(d *model.Decl, m member, verb string, whole *string, u model.Use) []*claim {
	setter := *whole
	var claims []*claim
	for _, v := range u.Shortcuts() {
		word := "Object" // its type's name would often repeat the field's
		if v.Kinds != impl.Object {
			word = n.variantWord(d, v)
		}
		name, result := join(setter, word), new(string)
		m.Shortcuts[Shortcut{verb, v}] = result
		if v.Kinds == likeliestKind(verb, u.Shortcuts()) {
			*result = setter
			name, result = setter+"Value", whole
		}
		claims = append(claims, &claim{rank: rankHelper, text: name, spell: fixed(name), suffix: "Variant", place: m.Field, result: result})
	}
	return claims
}

// likeliestKind returns the kind whose setter needs no suffix. That is the string, unless a member may be either a
// boolean or a number, but not both. A string there is most often an expression that gives such a value.
func likeliestKind(verb string, variants []*model.Variant) graph.Kinds {
	var others []graph.Kinds
	for _, v := range variants {
		if v.Kinds&(impl.Boolean|impl.Number) != 0 {
			others = append(others, v.Kinds)
		}
	}
	if verb == "With" && len(others) == 1 {
		return others[0]
	}
	return impl.String
}
