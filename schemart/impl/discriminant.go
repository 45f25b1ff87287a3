package impl

import (
	"reflect"
	"slices"
)

// A discriminator gives each variant of a union some tags: the values of one member that pick it. The variant's own
// type may allow any string there, so the union sets and checks that field. Here a field is the address of a string,
// of a pointer to one or of a Nullable, and a pointer is that of the member, such as "/petType".

// tagIn returns the string in a field, which is invalid if the field is unset or null.
func tagIn(field reflect.Value) (tag reflect.Value, isUnset bool) {
	switch {
	case field.IsZero():
		return reflect.Value{}, true
	case field.Kind() == reflect.Pointer:
		return field.Elem(), false
	case field.Kind() == reflect.String:
		return field, false
	case field.FieldByName("Null").Bool():
		return reflect.Value{}, false
	default:
		return field.FieldByName("Value"), false
	}
}

func storeTag(field reflect.Value, tag string) {
	switch field.Kind() {
	case reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	case reflect.Struct:
		field.FieldByName("Present").SetBool(true)
		field = field.FieldByName("Value")
	}
	field.SetString(tag)
}

// Tag gives a tag to the variant that a union's builder has just been given, unless that has one.
func (g *Gaps) Tag(field any, pointer, tag string) {
	value := reflect.ValueOf(field).Elem()
	if _, isUnset := tagIn(value); isUnset {
		storeTag(value, tag)
		g.Forget(pointer)
	}
}

// CheckTag refuses the variant that is written next if its field holds none of its tags. It reports whether that is unset.
func (e *Encoder) CheckTag(field any, pointer string, tags ...string) (isUnset bool) {
	tag, isUnset := tagIn(reflect.ValueOf(field).Elem())
	if tag.IsValid() && !slices.Contains(tags, tag.String()) && len(e.faults) < maxViolations {
		quoted := make([]string, len(tags))
		for i := range tags {
			quoted[i] = quote(tags[i])
		}
		message := "must be " + list(quoted, " or ") + " for the variant that is set; got " + quote(tag.String())
		e.faults = append(e.faults, encodingFault{offset: len(e.buf), below: pointer, keyword: "discriminator", message: message})
	}
	return isUnset
}

// Tagged is CheckTag for a variant that must have a tag. It returns the variant, or if that has none a copy with the first.
func Tagged[P any](e *Encoder, variant P, field any, pointer string, tags ...string) P {
	if !e.CheckTag(field, pointer, tags...) {
		return variant
	}
	return withTag(variant, field, tags[0]).(P)
}

func withTag(variant, field any, tag string) any {
	original := reflect.ValueOf(variant).Elem()
	copied := reflect.New(original.Type())
	copied.Elem().Set(original)
	for i := range original.NumField() {
		if f := original.Field(i); f.CanInterface() && f.Addr().Interface() == field {
			storeTag(copied.Elem().Field(i), tag)
		}
	}
	return copied.Interface()
}
