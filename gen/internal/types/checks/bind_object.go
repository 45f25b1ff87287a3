package checks

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// hides reports whether a field cannot show that its member is absent.
func (b *binder) hides(f *model.Field) bool { return f.Use.Custom != nil || b.loses(f) }

func isAlwaysSet(f *model.Field) bool { return f.Required && !f.Conditional }

// onField tests the value of a field, if it has one.
func (b *binder) onField(t Test, f *model.Field, s subject) Test {
	value := b.part(s, f.Use)
	if f.Preset != nil {
		// The field's type may have more values, and its zero stands for this one.
		value.shape = &model.Constant{Of: model.Base(value.shape), Value: f.Preset}
	}
	bound := b.subschema(t, value)
	_, isVerdict := bound.(Verdict)
	switch {
	case bound == Pass, isVerdict && isAlwaysSet(f):
		return bound
	case b.hides(f):
		return Unknown
	default:
		return ifThere(ToField{f}, bound)
	}
}

// sizeOfFields binds a bound on the size of a struct or a tuple, which isOpen if it has more than its fields.
func (b *binder) sizeOfFields(t Size, fields []*model.Field, isOpen bool) Test {
	required := 0
	for _, f := range fields {
		if f.Required {
			required++
		}
	}
	switch {
	case t.Operator == AtLeast && required >= t.N, t.Operator == AtMost && !isOpen && len(fields) <= t.N:
		return Pass
	case slices.ContainsFunc(fields, func(f *model.Field) bool { return !isAlwaysSet(f) && b.hides(f) }):
		return Unknown
	default:
		return t
	}
}

func (b *binder) onStruct(t Test, object *model.Struct, s subject) Test {
	switch t := t.(type) {
	case Size:
		return b.sizeOfFields(t, object.Fields, len(object.Extras) > 0)
	case Has:
		if f := b.field(object, t.Name); f != nil && f.Required {
			return Pass
		}
		return not(b.onMember(Member{Fail, t.Name}, object, s))
	case Member:
		return b.onMember(t, object, s)
	}

	// The other tests concern all the members: first the fields, whose names are known, and then each group.
	each := b.entryTest(t)
	var tests []Test
	for _, f := range object.Fields {
		if each.takesName(f.Name) {
			tests = append(tests, b.onField(each.value, f, s))
		}
	}
	for i, group := range object.Extras {
		keys := keySet{
			patterns: group.Patterns,
			excluded: patternsOf(object.Extras[:i]),
			mayHave:  func(name string) bool { return b.groupFor(object, name) == group },
			subject:  subject{shape: &model.String{}},
		}
		tests = append(tests, b.onEntries(each, group, keys, b.part(s, group.Value)))
	}
	return allOf(tests...)
}

// onMember looks for a member in its field, and among the extra members.
func (b *binder) onMember(t Member, object *model.Struct, s subject) Test {
	var tests []Test
	f := b.field(object, t.Name)
	if f != nil {
		tests = append(tests, b.onField(t.Test, f, s))
	}
	if group := b.groupFor(object, t.Name); group != nil {
		// The value of a conditional field is there only because it does not fit the field.
		var bound Test = Fail
		if f == nil || !fits(t.Test, f.Use) {
			bound = b.subschema(t.Test, b.part(s, group.Value))
		}
		tests = append(tests, ifThere(ToEntry{group, t.Name}, bound))
	}
	return allOf(tests...)
}

// fits reports whether every value that passes a test is surely valid in a place. It sees only the plain
// cases: the place has the test's own schema, or an anyOf with that schema as a branch.
func fits(t Test, u model.Use) bool {
	schema, ok := t.(Valid)
	if !ok {
		return false
	}
	taken := u.Schema.Referent()
	if u.Nullable && len(taken.AllOf) == 1 && taken.Types == impl.AnyKind&^impl.Null {
		taken = taken.AllOf[0].Referent() // the schema with its null
	}
	isSchema := func(n *graph.Node) bool { return n.Referent() == schema.Node }
	rest := *taken
	rest.AnyOf = nil
	return isSchema(taken) || (rest.IsTrue() && slices.ContainsFunc(taken.AnyOf, isSchema))
}

// groupFor returns the group of extra members that may hold a name, or nil.
func (b *binder) groupFor(object *model.Struct, name string) *model.Extra {
	f := b.field(object, name)
	if (f != nil && !f.Conditional) || slices.Contains(object.Forbidden, name) {
		return nil
	}
	for _, group := range object.Extras {
		if len(group.Patterns) == 0 || matchesAny(group.Patterns, name) {
			return group
		}
	}
	return nil
}

func matchesAny(patterns []*pattern.Pattern, name string) bool {
	return slices.ContainsFunc(patterns, func(p *pattern.Pattern) bool { return p.Runtime().Match(name) })
}

func patternsOf(groups []*model.Extra) []*pattern.Pattern {
	var all []*pattern.Pattern
	for _, group := range groups {
		all = append(all, group.Patterns...)
	}
	return all
}

func (b *binder) onMap(t Test, m *model.Map, s subject) Test {
	keys := keySet{subject: b.unchecked(m.Key), mayHave: func(string) bool { return true }}
	if _, isChecked := b.keyTest(m); isChecked {
		keys.subject = b.part(s, m.Key)
		keys.mayHave = func(name string) bool { return b.model.Table.Accepts(m.Key.Schema, text(name)) }
	}
	value := b.part(s, m.Value)
	onMember := func(t Test, name string) Test {
		if !keys.mayHave(name) {
			return Pass
		}
		return ifThere(ToEntry{Name: name}, b.subschema(t, value))
	}
	switch t := t.(type) {
	case Size:
		return t
	case Has:
		return not(onMember(Fail, t.Name))
	case Member:
		return onMember(t.Test, t.Name)
	default:
		return b.onEntries(b.entryTest(t), nil, keys, value)
	}
}

func text(s string) *source.Value { return &source.Value{Kind: source.String, Text: s} }
