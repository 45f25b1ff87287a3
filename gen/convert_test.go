package gen

import (
	"reflect"
	"testing"
)

// A setting that one of the conversions forgets would be ignored without a word.
func TestEverySettingSurvivesConversion(t *testing.T) {
	var c Config
	fill(reflect.ValueOf(&c).Elem(), "Config")
	if back := publicConfig(c.internal()); !reflect.DeepEqual(back, c) {
		t.Errorf("got\n%+v\nwant\n%+v", back, c)
	}
}

// fill makes every exported part of a value other than zero. Each string holds its own path.
func fill(v reflect.Value, path string) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				fill(value, path+"."+field.Name)
			}
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), path)
	case reflect.Map:
		member := reflect.New(v.Type().Elem()).Elem()
		fill(member, path)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("key"), member)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(1)
	default:
		v.SetString(path)
	}
}
