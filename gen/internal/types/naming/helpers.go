package naming

import "github.com/schemagen-go/schemagen/gen/internal/types/model"

// helper is a function, a constant or a further type that is named after a type.
type helper struct {
	result *string
	name   string
	suffix string // is added if the name is taken
}

func helperClaims(owner *Type, helpers []helper) []*claim {
	claims := make([]*claim, len(helpers))
	for i, h := range helpers {
		claims[i] = &claim{rank: rankHelper, text: h.name, spell: fixed(h.name), suffix: h.suffix, place: owner.Name, result: h.result}
	}
	return claims
}

func (n *namer) nameHelpers() {
	var claims []*claim
	for _, d := range n.pkg.decls() {
		t := n.names.Types[d]
		var helpers []helper
		if n.hasBuilder(d) {
			helpers = []helper{
				{&t.Builder, t.Name + "Builder", "Type"},
				{&t.New, n.language.verb("New") + t.Name, "Builder"},
			}
		}
		helpers = append(helpers, n.language.typeHelpers(n, d)...)
		helpers = append(helpers, n.memberConstants(d)...)
		claims = append(claims, helperClaims(t, helpers)...)
	}
	n.scope.grant(claims)
}

// memberConstants names the value of each member with a const, as in CallRequestMethod.
func (n *namer) memberConstants(d *model.Decl) []helper {
	s, isStruct := d.Shape.(*model.Struct)
	if !isStruct || !d.Edition.FitsTypes {
		return nil
	}
	var helpers []helper
	for _, f := range s.Fields {
		if _, isConstant := f.Use.Shape.(*model.Constant); isConstant && f.Use.Custom == nil {
			m := n.names.Fields[f]
			helpers = append(helpers, helper{&m.Constant, join(n.names.Types[d].Name, m.Field), "Const"})
		}
	}
	return helpers
}

func (n *namer) hasBuilder(d *model.Decl) bool {
	switch s := throughAlias(d).(type) {
	case *model.Struct:
		return true
	case *model.Union:
		if !n.language.buildsUnions {
			return s.NeedsTags()
		}
		return !s.IsByKind() || d.Target().Role == model.Root
	default:
		return false
	}
}

// throughAlias returns the shape of a type, or of the type that it is another name for.
func throughAlias(d *model.Decl) model.Shape { return d.Target().Shape }

// nameExports comes last, so that asking for an export renames nothing else.
func (n *namer) nameExports() {
	var claims []*claim
	for _, d := range n.pkg.decls() {
		if d.Role != model.Root {
			continue
		}
		t := n.names.Types[d]
		t.Exports = map[string]*Export{}
		for _, api := range n.pkg.Exports {
			e := &Export{}
			t.Exports[api] = e
			name := t.Name + "For" + api
			helpers := []helper{{&e.Name, name, "Reply"}}
			if n.language.parsesExports {
				helpers = append(helpers, helper{&e.Parse, "Parse" + name, "Reply"})
			}
			claims = append(claims, helperClaims(t, helpers)...)
		}
	}
	n.scope.grant(claims)
}
