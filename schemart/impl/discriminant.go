package impl

import (
	"reflect"
	"slices"
	"strconv"
)

// A discriminator gives each variant of a union some tags: the values of one member that pick it. The variant's own
// type may allow any string there, so the union sets and checks that field. Here a field is the address of a string,
// a number or a boolean, of a pointer to one or of a Nullable. A pointer is that of the member, such as "/petType", and
// a tag is text, such as "cat", "2" or "true".

// tagIn returns the value in a field, which is invalid if the field is unset or null.
func tagIn(field reflect.Value) (tag reflect.Value, isUnset bool) {
	switch {
	case field.IsZero():
		return reflect.Value{}, true
	case field.Kind() == reflect.Pointer:
		return field.Elem(), false
	case field.Kind() != reflect.Struct:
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
	number, _ := strconv.Atoi(tag) // the generator gives a number's field no other tag
	switch field.Kind() {
	case reflect.String:
		field.SetString(tag)
	case reflect.Bool:
		field.SetBool(tag == "true")
	default:
		field.Set(reflect.ValueOf(number).Convert(field.Type()))
	}
}

func tagText(tag reflect.Value) string {
	switch {
	case tag.CanInt():
		return strconv.FormatInt(tag.Int(), 10)
	case tag.CanUint():
		return strconv.FormatUint(tag.Uint(), 10)
	case tag.CanFloat():
		return strconv.FormatFloat(tag.Float(), 'f', -1, 64)
	case tag.Kind() == reflect.Bool:
		return strconv.FormatBool(tag.Bool())
	default:
		return tag.String()
	}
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
	if tag.IsValid() && !slices.Contains(tags, tagText(tag)) && len(e.faults) < maxViolations {
		spelled := append(slices.Clone(tags), tagText(tag))
		if tag.Kind() == reflect.String {
			for i := range spelled {
				spelled[i] = quote(spelled[i])
			}
		}
		message := "must be " + list(spelled[:len(tags)], " or ") + " for the variant that is set; got " + spelled[len(tags)]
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
