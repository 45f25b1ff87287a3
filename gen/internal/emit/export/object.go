package export

import (
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// object is a JSON object being written. Each setter leaves out a value that says nothing.
type object []source.Member

func (o object) value() *source.Value { return &source.Value{Kind: source.Object, Members: o} }

func (o *object) set(name string, v *source.Value) {
	if v != nil {
		*o = append(*o, source.Member{Name: name, Value: v})
	}
}

func (o *object) setObject(name string, members object) {
	if len(members) > 0 {
		o.set(name, members.value())
	}
}

func (o *object) setList(name string, items []*source.Value) {
	if len(items) > 0 {
		o.set(name, &source.Value{Kind: source.Array, Items: items})
	}
}

func (o *object) setText(name, s string) {
	if s != "" {
		o.set(name, text(s))
	}
}

func (o *object) setFlag(name string, on bool) {
	if on {
		o.set(name, &source.Value{Kind: source.Bool, Bool: true})
	}
}

func (o *object) setNumber(name, literal string) {
	if literal != "" {
		o.set(name, &source.Value{Kind: source.Number, Text: literal})
	}
}

func (o *object) setCount(name string, n *int) {
	if n != nil {
		o.setNumber(name, strconv.Itoa(*n))
	}
}

func (o *object) setLeast(name string, n int) {
	if n > 0 {
		o.setCount(name, &n)
	}
}

func single(name string, v *source.Value) *source.Value {
	return object{{Name: name, Value: v}}.value()
}

func text(s string) *source.Value { return &source.Value{Kind: source.String, Text: s} }

func texts(list []string) []*source.Value {
	values := make([]*source.Value, len(list))
	for i, s := range list {
		values[i] = text(s)
	}
	return values
}
