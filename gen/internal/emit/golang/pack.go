package golang

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// packer writes schemas in the form that impl.Table describes. It goes through the engine's own structs field
// by field, so a keyword that is added there needs no change here.
type packer struct {
	*emitter
	name string // of the table
	// These are the variables that the text refers to.
	patternVars, formatVars, uses []string
}

// schema writes a schema out, within the one at parent. Its At is left out if that is the usual one.
func (p *packer) schema(s *impl.Schema, parent, usual string) string {
	short := *s
	if s.At == usual {
		short.At = ""
	} else if parent != "" && strings.HasPrefix(s.At, parent+"/") {
		short.At = strings.TrimPrefix(s.At, parent)
	}
	return p.fields(reflect.ValueOf(short), s.At)
}

// child writes a schema that another refers to.
func (p *packer) child(s *impl.Schema, parent, usual string) string {
	if !p.isRow[s] {
		return p.schema(s, parent, usual)
	}
	if table := p.tableNames[s]; table != p.name {
		position(&p.uses, table)
	}
	return quoted(p.rowName(s))
}

// fields writes a struct that is a part of the schema at a place.
func (p *packer) fields(v reflect.Value, at string) string {
	var members []string
	for i := range v.NumField() {
		if field := v.Field(i); field.CanInterface() && !field.IsZero() {
			members = append(members, quoted(v.Type().Field(i).Name)+":"+p.value(field, at))
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

func (p *packer) value(v reflect.Value, at string) string {
	switch value := v.Interface().(type) {
	case *impl.Schema:
		return p.child(value, at, "")
	case []impl.Property:
		members := make([]string, len(value))
		for i, property := range value {
			members[i] = quoted(property.Name) + ":" + p.child(property.Schema, at, at+"/properties/"+property.Name)
		}
		return "{" + strings.Join(members, ",") + "}"
	case *impl.Pattern:
		return position(&p.patternVars, p.patternName(p.model.Table.Pattern(value)))
	case *impl.Format:
		return position(&p.formatVars, p.formatName(value))
	case impl.Kinds:
		return quoted(value.Names())
	case impl.Bound:
		return strconv.Itoa(value.N)
	case string:
		return quoted(value)
	case bool, int:
		return fmt.Sprint(value)
	}
	if v.Kind() != reflect.Slice {
		return p.fields(reflect.Indirect(v), at)
	}
	items := make([]string, v.Len())
	for i := range items {
		items[i] = p.value(v.Index(i), at)
	}
	return "[" + strings.Join(items, ",") + "]"
}

// position returns where a name is in a list, to which it adds a new one.
func position(list *[]string, name string) string {
	if !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
	return strconv.Itoa(slices.Index(*list, name))
}

func quoted(s string) string { return string(impl.AppendQuoted(nil, s)) }
