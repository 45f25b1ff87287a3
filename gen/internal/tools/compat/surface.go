package compat

import (
	"cmp"
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/rational"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Code is the types of one package in one language.
type Code struct {
	Units      []*model.Unit
	Table      *table.Table
	Names      *naming.Names
	TypeScript bool
	TypesOnly  bool
	// WithoutBuilders has the units, of any package, whose builders are left out.
	WithoutBuilders map[*model.Unit]bool
}

// Surface is what the code generated for some units offers its users.
type Surface struct {
	Code
	symbols []symbol
	// aliases maps each type that is another name for one to that one.
	aliases map[string]string
}

// symbol is one name in generated code.
type symbol struct {
	noun, name string
	// owner is the type that the name comes and goes with.
	owner string
	// follows lists the other names whose change would say all that there is to say of this one.
	follows    []string
	typ, value string
	pos        source.Pos
	input      *graph.Root
	// isBorrowed marks what an alias has from its target, where its changes are reported.
	isBorrowed bool
}

// NewSurface lists the names of one package.
func NewSurface(code Code) *Surface {
	s := &Surface{Code: code, aliases: map[string]string{}}
	for _, u := range code.Units {
		for _, d := range u.Decls {
			s.addDecl(d)
		}
	}
	return s
}

func (s *Surface) addDecl(d *model.Decl) {
	t, target := s.Names.Types[d], s.Names.Types[d.Target()]
	s.symbols = append(s.symbols, symbol{noun: "type", name: t.Name, typ: s.shape(d.Target().Shape), pos: d.Node.Pos, input: d.Unit.Input})
	if t != target {
		s.aliases[t.Name] = target.Name
		s.aliases[t.Builder] = target.Builder
	}
	for _, name := range s.helpers(d) {
		s.add(d, symbol{noun: "name", name: name})
	}
	s.addConstants(d)

	first := len(s.symbols)
	s.addMembers(d)
	for i := first; i < len(s.symbols); i++ {
		s.symbols[i].isBorrowed = t != target
	}
}

// helpers returns the names of the functions and types that come with a type. Some may be empty.
func (s *Surface) helpers(d *model.Decl) []string {
	if s.TypesOnly {
		return nil
	}
	t := s.Names.Types[d]
	names := []string{t.Parse}
	if s.builder(d) != "" {
		names = append(names, t.New, t.Builder)
	}
	names = append(names, t.Values, t.VariantType, t.Is, t.Validate, t.Schema)
	for _, api := range slices.Sorted(maps.Keys(t.Exports)) {
		names = append(names, t.Exports[api].Name, t.Exports[api].Parse)
	}
	return append(names, t.From...)
}

// builder returns the name of a type's builder, or "" if none is generated.
func (s *Surface) builder(d *model.Decl) string {
	if s.WithoutBuilders[d.Unit] {
		return ""
	}
	return s.Names.Types[d].Builder
}

// add gives a symbol to a type, unless it has no name.
func (s *Surface) add(d *model.Decl, sym symbol) {
	if sym.name == "" {
		return
	}
	sym.owner, sym.input = s.Names.Types[d].Name, d.Unit.Input
	sym.pos = cmp.Or(sym.pos, d.Node.Pos)
	s.symbols = append(s.symbols, sym)
}

func (s *Surface) addConstants(d *model.Decl) {
	for i, v := range model.Values(d.Target().Shape) {
		name := s.Names.Constants[v]
		switch own := s.Names.AliasConstants[d]; {
		case s.TypeScript: // a key of the enum's object
			name = s.Names.Types[d].Name + "." + name
		case own != nil:
			name = own[i]
		case d.Target() != d:
			return
		}
		s.add(d, symbol{noun: "constant", name: name, value: constantText(v.Value), pos: v.Value.Pos})
	}
}

// constantText is the same for all the spellings of a number.
func constantText(value *source.Value) string {
	if x := rational.Parse(value.Text); value.Kind == source.Number && x != nil {
		value = decimal(x, "")
	}
	return string(value.JSON())
}

func (s *Surface) addMembers(d *model.Decl) {
	prefix := s.Names.Types[d].Name + "."
	switch shape := d.Target().Shape.(type) {
	case *model.Struct:
		for _, f := range shape.Fields {
			s.addField(d, f, "the member "+show(text(f.Name)))
		}
		for _, extra := range shape.Extras {
			s.addExtra(d, extra)
		}
		if shape.NonObject != 0 {
			s.add(d, symbol{noun: "field", name: prefix + "NonObject"})
		}
		for _, name := range s.Names.Types[d.Target()].As {
			s.add(d, symbol{noun: "method", name: prefix + name})
		}
	case *model.Tuple:
		for _, f := range shape.Items {
			s.addField(d, f, "")
		}
		if shape.Rest != nil {
			s.add(d, symbol{noun: "field", name: prefix + "Rest", typ: "[]" + s.slot(*shape.Rest, false)})
		}
	case *model.Union:
		for _, v := range shape.Variants {
			s.addVariant(d, v)
		}
	}
}

// addExtra lists a group of unlisted members. In TypeScript only its setter has a name.
func (s *Surface) addExtra(d *model.Decl, extra *model.Extra) {
	t, m := s.Names.Types[d], s.Names.Extras[extra]
	value := s.slot(extra.Value, false)
	switch {
	case m == nil || (s.TypeScript && s.builder(d) == ""):
	case s.TypeScript:
		s.add(d, symbol{noun: "setter", name: t.Builder + "." + m.Put, typ: value, follows: []string{t.Builder}})
	case m.Field != "":
		s.add(d, symbol{noun: "field", name: t.Name + "." + m.Field, typ: "map[string]" + value})
	}
}

func (s *Surface) addVariant(d *model.Decl, v *model.Variant) {
	union, m := s.Names.Types[d].Name, s.Names.Variants[v]
	switch {
	case s.TypeScript:
		s.add(d, symbol{noun: "variant", name: s.shape(v.Use.Shape) + " of " + union})
	case m != nil && m.Field != "":
		s.add(d, symbol{noun: "field", name: union + "." + m.Field, typ: s.slot(v.Use, !v.ByValue)})
	}
}

func (s *Surface) addField(d *model.Decl, f *model.Field, value string) {
	m := cmp.Or(s.Names.Fields[f], &naming.Member{})
	name := cmp.Or(m.Field, f.Name)
	if s.TypeScript {
		name = f.Name
	}
	field := symbol{noun: "field", name: s.Names.Types[d].Name + "." + name, typ: s.fieldType(f), value: value}
	if len(f.Nodes) > 0 {
		field.pos = f.Nodes[0].Pos
	}
	s.add(d, field)
	if constant, isConstant := f.Use.Shape.(*model.Constant); isConstant && d.Target() == d {
		s.add(d, symbol{noun: "constant", name: m.Constant, value: constantText(constant.Value), pos: field.pos, follows: []string{field.name}})
	}
	if m.Has != "" && !s.TypesOnly {
		s.add(d, symbol{noun: "method", name: s.Names.Types[d].Name + "." + m.Has, pos: field.pos, follows: []string{field.name}})
	}
	if f.Preset == nil {
		s.addSetters(d, f.Use, m, field)
	}
}

// addSetters lists what a builder has for a field. The type of a setter is that of the value that it takes.
func (s *Surface) addSetters(d *model.Decl, u model.Use, m *naming.Member, field symbol) {
	builder := s.builder(d)
	if builder == "" {
		return
	}
	add := func(name string, takes model.Use) {
		if name != "" {
			s.add(d, symbol{noun: "setter", name: builder + "." + name, typ: s.argument(takes), pos: field.pos, follows: []string{field.name, builder}})
		}
	}
	addWithShortcuts := func(verb, name string, takes model.Use) {
		add(name, takes)
		for _, v := range takes.Shortcuts() {
			if shortcut := m.Shortcuts[naming.Shortcut{Verb: verb, Variant: v}]; shortcut != nil {
				add(*shortcut, v.Use)
			}
		}
	}
	addWithShortcuts("With", m.With, u)
	if list, _ := u.List(); list != nil && u.Custom == nil {
		addWithShortcuts("Add", m.Add, list.Item)
	}
	entries, _, inStruct := u.Entries()
	hasPut := entries != nil && (inStruct == nil || !s.TypeScript)
	if hasPut && u.Custom == nil {
		addWithShortcuts("Put", m.Put, entries.Value)
	}
}
