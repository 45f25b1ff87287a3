package compat

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// argument spells what a setter takes for a use. TypeScript's take the value as the field holds it.
func (s *Surface) argument(u model.Use) string {
	if s.TypeScript {
		return ""
	}
	if u.Custom != nil {
		return u.Custom.Expr
	}
	if list, isList := u.Underlying().(*model.List); isList {
		return "..." + s.argument(list.Item)
	}
	if d := u.Decl(); d != nil && s.builder(d) != "" {
		return "*" + s.Names.Types[d].Builder
	}
	return s.shape(u.Shape)
}

func (s *Surface) fieldType(f *model.Field) string {
	u := f.Use
	if free, isAny := u.Shape.(*model.Any); isAny && u.Custom == nil && !s.TypeScript {
		u.Nullable = !free.MarksNull && s.Table.Accepts(u.Schema, &source.Value{})
	}
	return s.slot(u, !f.Required || f.Conditional)
}

// slot spells the type that holds a use, with what it takes to be absent or null.
func (s *Surface) slot(u model.Use, optional bool) string {
	if s.TypeScript {
		return s.typeScriptSlot(u, optional)
	}
	typ, hasNil := s.shape(u.Shape), false
	switch u.Underlying().(type) {
	case *model.List, *model.Map, *model.Other, *model.Any:
		hasNil = true
	}
	if u.Custom != nil {
		typ, hasNil = u.Custom.Expr, u.Custom.Nillable
	}
	switch {
	case optional && u.Nullable && !s.TypesOnly:
		return "Nullable[" + typ + "]"
	case (optional || u.Nullable) && !hasNil:
		return "*" + typ
	}
	return typ
}

func (s *Surface) typeScriptSlot(u model.Use, optional bool) string {
	typ := s.shape(u.Shape)
	if u.Nullable {
		typ += " | null"
	}
	if optional {
		typ += " | undefined"
	}
	return typ
}

func (s *Surface) shape(shape model.Shape) string {
	if !s.TypeScript {
		return s.goShape(shape)
	}
	switch shape := model.Base(shape).(type) {
	case *model.Bool:
		return "boolean"
	case *model.String:
		return "string"
	case *model.Integer, *model.Float, *model.Decimal:
		return "number"
	case *model.Any, *model.Other:
		return "JsonValue"
	case *model.List:
		return "Array<" + s.slot(shape.Item, false) + ">"
	case *model.Map:
		return "Record<" + s.slot(shape.Key, false) + ", " + s.slot(shape.Value, false) + ">"
	default:
		return s.goShape(shape)
	}
}

func (s *Surface) goShape(shape model.Shape) string {
	switch shape := shape.(type) {
	case *model.Ref:
		return s.Names.Types[shape.Decl].Name
	case *model.Bool:
		return "bool"
	case *model.String:
		if shape.DateTime && !s.TypesOnly {
			return "DateTime"
		}
		return "string"
	case *model.Integer:
		return shape.Width.String()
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
