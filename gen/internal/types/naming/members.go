package naming

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// methods are those of generated Go structs, present and future: a method added later would
// rename a user's field.
var methods = []string{
	"AppendJSON", "Clone", "Equal", "IsZero", "JSONSchema", "MarshalJSON", "MarshalYAML", "MaxBodyBytes",
	"ToBuilder", "UnmarshalJSON", "UnmarshalYAML", "Validate",
}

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
	var reserved []string
	add := func(text string, use model.Use) member {
		m := member{Member: &Member{}, use: use}
		m.claim = &claim{rank: rankMember, text: text, suffix: "Field", place: use.Schema.Location(), result: &m.Field}
		m.claim.spell = func(how detail) string { return exported(n.spell(text, how)) }
		if n.language == Go {
			m.claim.reserves = func(name string) string { return "Get" + name }
		}
		members = append(members, m)
		return m
	}
	addFields := func(fields []*model.Field) {
		for _, f := range fields {
			m := add(f.Name, f.Use)
			n.names.Fields[f] = m.Member
			if given := n.givenField(f); given != "" {
				m.claim.rank, m.claim.spell = rankGiven, fixed(given)
			}
		}
	}
	switch s := d.Shape.(type) {
	case *model.Struct:
		addFields(s.Fields)
		for _, extra := range s.Extras {
			m := add("extra "+extra.Label, model.Use{Shape: &model.Map{Value: extra.Value}, Schema: extra.Value.Schema})
			m.claim.rank, m.claim.reserves, n.names.Extras[extra] = rankHelper, nil, m.Member
		}
		if s.NonObject != 0 {
			reserved = append(reserved, "NonObject")
		}
		if s.Null {
			reserved = append(reserved, "Null")
		}
	case *model.Tuple:
		addFields(s.Items)
		if s.Rest != nil {
			reserved = append(reserved, "Rest")
		}
	case *model.Union:
		reserved = append(reserved, "Variant")
		for _, v := range s.Variants {
			m := add(v.Label, v.Use)
			m.claim.suffix, n.names.Variants[v] = "Value", m.Member
			if v.Label == "" {
				m.claim.text = n.names.Types[v.Use.Decl()].Name
				m.claim.spell = fixed(m.claim.text)
			}
		}
	default:
		return
	}
	if n.language == Go {
		reserved = append(reserved, methods...)
	}
	n.grantFields(d, newScope(reserved...), members)
	n.nameSetters(members)
}

func (n *namer) givenField(f *model.Field) string {
	for _, node := range slices.Backward(f.Nodes) {
		if n.language == Go && n.Fields != nil && n.Fields(node) != "" {
			return n.Fields(node)
		}
	}
	return ""
}

// grantFields names "size" before "getSize", which must yield to the other's getter.
func (n *namer) grantFields(d *model.Decl, s *scope, members []member) {
	s.clashed = func(loser, _ *claim, name string) {
		if loser.rank == rankGiven {
			n.problems = append(n.problems, source.Errorf(d.Node.Pos,
				"the field name %s, given to %q, is taken by a method or another field; give another", name, loser.text))
		}
	}
	var rounds [][]*claim
	for _, m := range members {
		gets := 0
		for name := m.claim.spell(plain); strings.HasPrefix(name, "Get"); name = name[len("Get"):] {
			gets++
		}
		for len(rounds) <= gets {
			rounds = append(rounds, nil)
		}
		rounds[gets] = append(rounds[gets], m.claim)
	}
	for _, round := range rounds {
		s.grant(round)
	}
}

func (n *namer) nameSetters(members []member) {
	verb := func(word string) string {
		if n.language == TypeScript {
			return strings.ToLower(word)
		}
		return word
	}
	var claims []*claim
	for _, m := range members {
		m.Get, m.With, m.Param = "Get"+m.Field, verb("With")+m.Field, param(m.Field)
		// Where "tags" and "tag" are both lists, the one that needs no change keeps AddTag.
		item, changed := singular(m.Field)
		c := &claim{rank: rankHelper, place: m.Field}
		if changed {
			c.place = "~" + m.Field
		}
		switch m.use.Underlying().(type) {
		case *model.List:
			c.spell, c.qualified, c.result = fixed(verb("Add")+item), verb("Add")+m.Field, &m.Add
		case *model.Map:
			c.spell, c.qualified, c.result = fixed(verb("Put")+item), verb("Put")+m.Field, &m.Put
		default:
			continue
		}
		claims = append(claims, c)
	}
	newScope().grant(claims)
}

func param(field string) string {
	name := Unexported(field)
	if token.IsKeyword(name) || types.Universe.Lookup(name) != nil || slices.Contains(reservedParams, name) || name == field {
		name = ""
	}
	return cmp.Or(name, "value")
}
