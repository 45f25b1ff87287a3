package gotype

import (
	"fmt"
	"go/types"
	"reflect"
)

// checkCodec refuses a type that encoding/json cannot write, or cannot read back.
func checkCodec(t types.Type) error {
	for _, verb := range [...]string{"Marshal", "Unmarshal"} {
		c := codecCheck{verb: verb, seen: map[string]bool{}}
		if part := c.obstacle(t); part == t {
			return fmt.Errorf("%s cannot be held as JSON; use a type with MarshalJSON and UnmarshalJSON, or MarshalText and UnmarshalText", t)
		} else if part != nil {
			return fmt.Errorf("%s cannot be held as JSON, since it has a %s; use a type with MarshalJSON and UnmarshalJSON", t, part)
		}
	}
	return nil
}

// codecCheck follows encoding/json's rules in one direction.
type codecCheck struct {
	verb string
	seen map[string]bool
}

// obstacle returns the part of t that has no JSON form, or nil.
func (c codecCheck) obstacle(t types.Type) types.Type {
	if c.seen[t.String()] || c.has(t, "JSON") || c.has(t, "Text") {
		return nil
	}
	c.seen[t.String()] = true
	switch u := t.Underlying().(type) {
	case *types.Basic:
		// An invalid type is from code that does not compile yet, of which the compiler will tell.
		if u.Info()&types.IsComplex == 0 && u.Kind() != types.UnsafePointer {
			return nil
		}
	case *types.Pointer:
		return c.obstacle(u.Elem())
	case *types.Slice:
		return c.obstacle(u.Elem())
	case *types.Array:
		return c.obstacle(u.Elem())
	case *types.Map:
		key, isBasic := u.Key().Underlying().(*types.Basic)
		isPlainKey := isBasic && key.Info()&(types.IsString|types.IsInteger) != 0
		isTextKey := c.has(u.Key(), "Text") && types.Comparable(u.Key())
		if isPlainKey || isTextKey {
			return c.obstacle(u.Elem())
		}
	case *types.Interface:
		if u.Empty() {
			return nil
		}
	case *types.Struct:
		visible := u.NumFields() == 0
		for i := range u.NumFields() {
			f := u.Field(i)
			isSkipped := reflect.StructTag(u.Tag(i)).Get("json") == "-"
			if (f.Exported() || f.Embedded()) && !isSkipped {
				if part := c.obstacle(f.Type()); part != nil {
					return part
				}
				visible = true
			}
		}
		if visible { // else all that it holds would be lost
			return nil
		}
	}
	return t
}

// has reports whether *t has a method such as MarshalJSON.
func (c codecCheck) has(t types.Type, form string) bool {
	method := types.NewMethodSet(types.NewPointer(t)).Lookup(nil, c.verb+form)
	if method == nil {
		return false
	}
	signature, ok := method.Type().(*types.Signature)
	if c.verb == "Marshal" {
		return ok && signature.Params().Len() == 0 && signature.Results().Len() == 2
	}
	return ok && signature.Params().Len() == 1 && signature.Results().Len() == 1
}
