package impl

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// mappingForYAML returns an object that a YAML library writes in the given order. Every library sorts a map and keeps
// the order of a struct's fields, and they share no other means. So what is not sorted already becomes a struct.
func mappingForYAML(names []string, values []any) any {
	layout := yamlLayouts.of(names)
	if layout == nil {
		members := make(map[string]any, len(names))
		for i, name := range names {
			members[name] = values[i]
		}
		return members
	}
	fields := reflect.New(layout).Elem()
	for i := range values {
		fields.Field(i).Set(reflect.ValueOf(&values[i]).Elem())
	}
	return fields.Interface()
}

// maxLayoutBytes bounds the names in all layouts together, since Go never frees a type.
const maxLayoutBytes = 1 << 20

// layouts has a struct type for each list of names.
type layouts struct {
	mutex   sync.Mutex
	byNames map[string]reflect.Type
	bytes   int
}

var yamlLayouts layouts

// of returns nil if a map serves as well, or has to.
func (l *layouts) of(names []string) reflect.Type {
	if slices.IsSorted(names) || slices.ContainsFunc(names, fitsNoTag) {
		return nil
	}
	joined := strings.Join(names, ",")
	l.mutex.Lock()
	defer l.mutex.Unlock()
	layout := l.byNames[joined]
	if layout != nil || l.bytes+len(joined) > maxLayoutBytes {
		return layout
	}
	fields := make([]reflect.StructField, len(names))
	for i, name := range names {
		tag := fmt.Sprintf("yaml:%q json:%q", name, name)
		fields[i] = reflect.StructField{Name: fmt.Sprint("Member", i), Type: reflect.TypeFor[any](), Tag: reflect.StructTag(tag)}
	}
	if l.byNames == nil {
		l.byNames = map[string]reflect.Type{}
	}
	l.byNames[joined] = reflect.StructOf(fields)
	l.bytes += len(joined)
	return l.byNames[joined]
}

func fitsNoTag(name string) bool { return name == "" || name == "-" || strings.Contains(name, ",") }
