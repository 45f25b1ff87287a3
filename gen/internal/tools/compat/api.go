package compat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/rational"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Surface is what the code generated for some units offers its users. Types are spelt as in Go.
type Surface struct {
	names   *naming.Names
	symbols []symbol
}

// symbol is one name in generated code.
type symbol struct {
	noun, name string
	// owner is the type that the name comes and goes with.
	owner      string
	typ, value string
	pos        source.Pos
}

// NewSurface lists the names of one package.
func NewSurface(units []*model.Unit, names *naming.Names) *Surface {
	s := &Surface{names: names}
	for _, u := range units {
		for _, d := range u.Decls {
			s.addDecl(d)
		}
	}
	return s
}

func (s *Surface) addDecl(d *model.Decl) {
	t := s.names.Types[d]
	s.symbols = append(s.symbols, symbol{noun: "type", name: t.Name, typ: s.shape(d.Shape), pos: d.Node.Pos})
	add := func(noun, name, typ, value string, pos source.Pos) {
		if name != "" {
			s.symbols = append(s.symbols, symbol{noun, name, t.Name, typ, value, cmp.Or(pos, d.Node.Pos)})
		}
	}
	for _, name := range []string{t.Parse, t.New, t.Builder, t.Values, t.VariantType, t.Is, t.Validate, t.Schema} {
		add("name", name, "", "", d.Node.Pos)
	}
	addFields := func(fields []*model.Field, keyed bool) {
		for _, f := range fields {
			var pos source.Pos
			var name, value string
			if len(f.Nodes) > 0 {
				pos = f.Nodes[0].Pos
			}
			if m := s.names.Fields[f]; m != nil {
				name = m.Field
			}
			if keyed {
				value = "the member " + show(text(f.Name))
			}
			add("field", t.Name+"."+cmp.Or(name, f.Name), s.slot(f.Use, !f.Required || f.Conditional), value, pos)
		}
	}
	switch shape := d.Shape.(type) {
	case *model.Struct:
		addFields(shape.Fields, true)
		for _, extra := range shape.Extras {
			if m := s.names.Extras[extra]; m != nil && m.Field != "" {
				add("field", t.Name+"."+m.Field, "map[string]"+s.slot(extra.Value, false), "", d.Node.Pos)
			}
		}
		if shape.NonObject != 0 {
			add("field", t.Name+".NonObject", "", "", d.Node.Pos)
		}
	case *model.Tuple:
		addFields(shape.Items, false)
		if shape.Rest != nil {
			add("field", t.Name+".Rest", "[]"+s.slot(*shape.Rest, false), "", d.Node.Pos)
		}
	case *model.Union:
		for _, v := range shape.Variants {
			if m := s.names.Variants[v]; m != nil && m.Field != "" {
				add("field", t.Name+"."+m.Field, s.slot(v.Use, true), "", d.Node.Pos)
			}
		}
	case *model.Enum:
		for _, v := range shape.Values {
			name := s.names.Constants[v]
			if t.Is != "" { // in TypeScript, a key of the enum's object
				name = t.Name + "." + name
			}
			value := v.Value
			if x := rational.Parse(value.Text); value.Kind == source.Number && x != nil {
				value = decimal(x, "")
			}
			add("constant", name, "", string(value.JSON()), v.Value.Pos)
		}
	}
}

// slot spells the type that holds a use, with what it takes to be absent or null.
func (s *Surface) slot(u model.Use, optional bool) string {
	typ, hasNil := s.shape(u.Shape), false
	switch u.Underlying().(type) {
	case *model.List, *model.Map, *model.Other, *model.Any:
		hasNil = true
	}
	if u.Custom != nil {
		typ, hasNil = u.Custom.Expr, u.Custom.Nillable
	}
	switch {
	case optional && u.Nullable:
		return "Nullable[" + typ + "]"
	case (optional || u.Nullable) && !hasNil:
		return "*" + typ
	}
	return typ
}

func (s *Surface) shape(shape model.Shape) string {
	switch shape := shape.(type) {
	case *model.Ref:
		return s.names.Types[shape.Decl].Name
	case *model.Bool:
		return "bool"
	case *model.String:
		if shape.DateTime {
			return "DateTime"
		}
		return "string"
	case *model.Integer:
		return "int64"
	case *model.Float:
		return "float64"
	case *model.Decimal:
		return "json.Number"
	case *model.Constant:
		return s.shape(shape.Of)
	case *model.Enum:
		return s.shape(shape.Of)
	case *model.List:
		return "[]" + s.slot(shape.Item, false)
	case *model.Map:
		return "map[" + s.slot(shape.Key, false) + "]" + s.slot(shape.Value, false)
	case *model.Struct:
		return "a struct"
	case *model.Tuple:
		return "a tuple"
	case *model.Union:
		return "a union"
	case *model.Null:
		return "null"
	case *model.Never:
		return "never"
	}
	return "any"
}

// CompareAPI returns the changes that can break code written against before.
func CompareAPI(before, after *Surface) (changes []Change) {
	now := map[string]symbol{}
	for _, s := range after.symbols {
		now[s.name] = s
	}
	replaced := map[string]bool{} // types whose own change says it all
	for _, was := range before.symbols {
		is, kept := now[was.name]
		c := Change{Direction: API, Level: Breaking, Pos: is.pos}
		switch {
		case replaced[was.owner]:
			continue
		case !kept || is.noun != was.noun:
			c.Pos, c.Gone = was.pos, true
			c.Rule, c.Message = apiNameRemoved, fmt.Sprintf("the %s %s is gone", was.noun, was.name)
		case is.typ != was.typ:
			c.Rule, c.Message = apiTypeChanged, fmt.Sprintf("the %s %s is now %s, and was %s", is.noun, is.name, is.typ, was.typ)
		case is.owner != was.owner:
			c.Rule, c.Message = apiTypeChanged, fmt.Sprintf("the %s %s now belongs to %s, and no longer to %s", is.noun, is.name, is.owner, was.owner)
		case is.value != was.value:
			c.Rule, c.Message = apiValueChanged, fmt.Sprintf("the %s %s is now %s, and was %s", is.noun, is.name, is.value, was.value)
		default:
			continue
		}
		changes = append(changes, c)
		if was.noun == "type" {
			replaced[was.name] = true
		}
	}
	slices.SortStableFunc(changes, byPosition)
	return changes
}
