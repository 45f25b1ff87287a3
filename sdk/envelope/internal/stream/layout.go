package stream

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/sdk/envelope/internal/blueprint"
)

// layout is what the fields of a generated struct are for. A tuple has none of these.
type layout struct {
	isUnion, isObject bool
	// isBox says that the one field holds the whole value, as where that may be anything.
	isBox  bool
	fields map[string]int // by the member's name
	// conditions has the declarations of each member that only some branches have, if the object is open.
	conditions map[string][]*impl.Schema
	// extra is the map that takes every other member, or -1.
	extra int
	// scalarString is the field for a string in a union of scalars, or -1.
	scalarString int
}

var layouts sync.Map // of *layout, by reflect.Type

func layoutOf(t reflect.Type) *layout {
	l, ok := layouts.Load(t)
	if !ok {
		l, _ = layouts.LoadOrStore(t, readLayout(t))
	}
	return l.(*layout)
}

func readLayout(t reflect.Type) *layout {
	l := &layout{fields: map[string]int{}, extra: -1, scalarString: -1}
	var untagged []int
	for i, field := range reflect.VisibleFields(t) {
		tag, isTagged := field.Tag.Lookup("json")
		name, _, _ := strings.Cut(tag, ",")
		l.isObject = l.isObject || isTagged
		switch {
		case !isTagged && t.Field(0).Name == "Kind" && kindsOf(field.Type) == impl.String:
			l.scalarString = i
		case isTagged && tag != "-":
			l.fields[name] = i
		case isTagged && field.Name != "NonObject" && field.Name != "Null":
			untagged = append(untagged, i)
		}
	}
	l.isObject = l.isObject || t.NumField() == 0
	l.isUnion = !l.isObject && isUnion(t)
	l.isBox = !l.isObject && t.NumField() == 1 && t.Field(0).Name == "Value"
	if untagged != nil {
		l.conditions = conditionsOf(blueprint.Of(t).Schema)
	}
	// Several maps share the members by pattern, and a field without a name in its tag may be for any member.
	if len(untagged) == 1 {
		field := t.Field(untagged[0])
		if isMap(field.Type) && (field.Name == "Extra" || field.Name == "Entries") {
			l.extra = untagged[0]
		}
	}
	return l
}

// isUnion tells a union of pointers from a tuple. Neither has tags, but the zero union has no variant, and so no JSON.
func isUnion(t reflect.Type) bool {
	mayBeUnset := []reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Bool}
	if slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return !slices.Contains(mayBeUnset, f.Type.Kind()) }) {
		return false
	}
	_, err := json.Marshal(reflect.Zero(t).Interface())
	return err != nil
}

func conditionsOf(object *impl.Schema) map[string][]*impl.Schema {
	conditions, isAlways := map[string][]*impl.Schema{}, map[string]bool{}
	type visit struct {
		schema *impl.Schema
		always bool
	}
	seen := map[visit]bool{}
	var walk func(s *impl.Schema, always bool)
	walk = func(s *impl.Schema, always bool) {
		if s == nil || seen[visit{s, always}] {
			return
		}
		seen[visit{s, always}] = true
		rules, logic := cmp.Or(s.Object, &impl.ObjectRules{}), cmp.Or(s.Logic, &impl.Logic{})
		for _, p := range rules.Properties {
			isAlways[p.Name] = isAlways[p.Name] || always
			if givesType := *p.Schema != (impl.Schema{At: p.Schema.At}); givesType {
				conditions[p.Name] = append(conditions[p.Name], p.Schema)
			}
		}
		for _, part := range logic.AllOf {
			walk(part, always)
		}
		for _, branches := range [][]*impl.Schema{logic.AnyOf, logic.OneOf} {
			forObjects := slices.DeleteFunc(slices.Clone(branches), func(b *impl.Schema) bool { return b.Type != 0 && b.Type&impl.Object == 0 })
			for _, branch := range forObjects {
				walk(branch, always && len(forObjects) == 1)
			}
		}
		walk(logic.Then, false)
		walk(logic.Else, false)
		for _, d := range rules.Dependencies {
			walk(d.Schema, false)
		}
	}
	walk(object, true)
	maps.DeleteFunc(conditions, func(name string, _ []*impl.Schema) bool { return isAlways[name] })
	return conditions
}
