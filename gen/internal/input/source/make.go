package source

import (
	"slices"
)

// The methods here make values that stand for something which was written at a position.

// NewString returns a string.
func (p Pos) NewString(text string) *Value { return &Value{Kind: String, Pos: p, Text: text} }

// NewBool returns true or false.
func (p Pos) NewBool(truth bool) *Value { return &Value{Kind: Bool, Pos: p, Bool: truth} }

// NewArray returns an array.
func (p Pos) NewArray(items ...*Value) *Value { return &Value{Kind: Array, Pos: p, Items: items} }

// NewObject returns an empty object, to which [Value.With] adds.
func (p Pos) NewObject() *Value { return &Value{Kind: Object, Pos: p} }

// With returns a copy of an object in which a member has a value. It returns v itself if that value is nil.
func (v *Value) With(name string, value *Value) *Value {
	if value == nil {
		return v
	}
	changed := &Value{Kind: Object, Pos: v.Pos, Members: slices.Clone(v.Members)}
	if i := v.find(name); i >= 0 {
		changed.Members[i].Value = value
	} else {
		changed.Members = append(changed.Members, Member{Name: name, Pos: value.Pos, Value: value})
	}
	return changed
}

// Without returns a copy of an object that lacks some members, or v itself if it has none of them.
func (v *Value) Without(names ...string) *Value {
	isNamed := func(m Member) bool { return slices.Contains(names, m.Name) }
	if !slices.ContainsFunc(v.Members, isNamed) {
		return v
	}
	return &Value{Kind: Object, Pos: v.Pos, Members: slices.DeleteFunc(slices.Clone(v.Members), isNamed)}
}

// TextOf returns a member that is a string or a number as it was written, and otherwise "".
func (v *Value) TextOf(name string) string {
	if member := v.Get(name); member != nil {
		return member.Text
	}
	return ""
}

// IsSet reports whether a member is true.
func (v *Value) IsSet(name string) bool {
	member := v.Get(name)
	return member != nil && member.Bool
}

// ItemsOf returns the items of a member that is an array, and otherwise nil.
func (v *Value) ItemsOf(name string) []*Value {
	if member := v.Get(name); member != nil {
		return member.Items
	}
	return nil
}
