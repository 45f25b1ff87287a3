package impl

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/schemart"
)

// Gaps lists the required members that a builder has not been given, at any depth. The value cannot show
// them, since a name that was never set looks the same as one set to "".
//
// Methods that change it never write to memory that a copy shares.
type Gaps struct {
	list []gap
	// started is false in the zero value. That has no list of required members to strike from, so it
	// notes in given those that have been set.
	started bool
	given   []string
}

type gap struct {
	pointer string
	// err is set where a builder of another package failed, and so gave no value.
	err error
}

// Missing returns the gaps of a new builder.
//
//go:noinline
func Missing(names ...string) Gaps {
	g := Gaps{started: true}
	for _, name := range names {
		g.list = append(g.list, gap{pointer: Member(name)})
	}
	return g
}

// NoGaps returns the gaps of a builder that starts from a whole value.
func NoGaps() Gaps { return Gaps{started: true} }

// Requiring returns g, with the gaps that a zero builder has if these members are required.
//
//go:noinline
func (g *Gaps) Requiring(names ...string) Gaps {
	if g.started {
		return *g
	}
	all := Missing(names...)
	wasGiven := func(p gap) bool { return slices.Contains(g.given, p.pointer) }
	all.list = slices.DeleteFunc(all.list, wasGiven)
	all.list = append(all.list, g.list...)
	return all
}

func (g *Gaps) give(pointer string) {
	if !g.started && !slices.Contains(g.given, pointer) {
		g.given = append(slices.Clip(g.given), pointer)
	}
}

// Member returns the pointer of an object's member.
//
//go:noinline
func Member(name string) string { return "/" + escapeToken(name) }

// Item returns the pointer of an array's item.
//
//go:noinline
func Item(position int) string { return "/" + strconv.Itoa(position) }

func within(pointer, outer string) bool {
	rest, ok := strings.CutPrefix(pointer, outer)
	return ok && (rest == "" || rest[0] == '/')
}

// Set notes that the field at a pointer is being given a new value.
//
//go:noinline
func (g *Gaps) Set(pointer string) {
	g.give(pointer)
	g.Forget(pointer)
}

// Forget drops the gaps at and below a pointer, whose value is being replaced.
//
//go:noinline
func (g *Gaps) Forget(pointer string) {
	replaced := func(p gap) bool { return within(p.pointer, pointer) }
	if slices.ContainsFunc(g.list, replaced) {
		g.list = slices.DeleteFunc(slices.Clone(g.list), replaced)
	}
}

// Extend notes that the list or map at a pointer is there, and keeps the gaps inside it.
//
//go:noinline
func (g *Gaps) Extend(pointer string) {
	g.give(pointer)
	if i := slices.IndexFunc(g.list, func(p gap) bool { return p.pointer == pointer }); i >= 0 {
		g.list = slices.Concat(g.list[:i], g.list[i+1:])
	}
}

// Nest puts one builder into another, at a JSON pointer. It takes over the inner builder's gaps. value is
// the address of that builder's value, and the result is the address of a copy.
//
//go:noinline
func (g *Gaps) Nest(pointer string, inner Gaps, value any) any {
	g.list = slices.Clip(g.list)
	for _, p := range inner.list {
		g.list = append(g.list, gap{pointer + p.pointer, p.err})
	}
	return clone(value)
}

// Apart returns inner, or a copy of it if it is the very builder that is about to change.
func Apart[B any](outer, inner *B) *B {
	if inner == outer {
		return Pointer(*inner)
	}
	return inner
}

// AllApart is Apart for a list, which it leaves as it is.
func AllApart[B any](outer *B, inner []*B) []*B {
	if slices.Contains(inner, outer) {
		inner = slices.Clone(inner)
		for i := range inner {
			inner[i] = Apart(outer, inner[i])
		}
	}
	return inner
}

// Adopt is Nest for another package's builder, whose gaps are out of reach. It builds the value now, and
// if that fails it keeps the error for Build.
func Adopt[T any](g *Gaps, pointer string, build func() (T, error)) *T {
	value, err := build()
	if err != nil {
		g.list = append(slices.Clip(g.list), gap{pointer, err})
	}
	return &value
}

// Build validates a builder's *value, which encode writes, and if all is well copies it to *result.
//
//go:noinline
func (g Gaps) Build(result any, value interface{ Validate() error }, s *Schema, encode func(*Encoder)) error {
	if len(g.list) > 0 {
		e := NewEncoder(nil)
		encode(&e)
		return g.explain(&e, s)
	}
	if err := value.Validate(); err != nil {
		return err
	}
	reflect.ValueOf(result).Elem().Set(reflect.ValueOf(value).Elem())
	Detach(result)
	return nil
}

// explain reports on an encoded value as though the members in g were absent.
func (g *Gaps) explain(e *Encoder, s *Schema) error {
	inGap := func(pointer string) bool {
		return slices.ContainsFunc(g.list, func(p gap) bool { return within(pointer, p.pointer) })
	}
	if err := e.explain(inGap); err != nil {
		return err
	}
	var whole index
	if err := whole.readDocument(padded(e.buf)); err != nil {
		return err
	}
	omit := make(map[ref]bool)
	for _, p := range g.list {
		if v, ok := whole.find(p.pointer); ok && p.err == nil {
			omit[v] = true
		}
	}
	invalid := &schemart.ValidationError{}
	if err := Validate(s, whole.appendCompact(nil, 0, omit)); err != nil && !errors.As(err, &invalid) {
		return err
	}
	list := slices.DeleteFunc(invalid.Violations, func(v schemart.Violation) bool { return inGap(v.Pointer) })

	// The engine finds most gaps itself, but a union may have read the rest as another variant.
	for _, p := range g.list[:min(len(g.list), maxViolations)] {
		var inner *schemart.ValidationError
		switch {
		case p.err == nil:
			cut := strings.LastIndexByte(p.pointer, '/')
			v := schemart.Violation{Pointer: p.pointer[:cut], Keyword: "required", Message: missingMember(unescapeToken(p.pointer[cut+1:]))}
			if !slices.ContainsFunc(list, func(w schemart.Violation) bool { return w.Pointer == v.Pointer && w.Message == v.Message }) {
				list = append(list, v)
			}
		case errors.As(p.err, &inner):
			for _, v := range inner.Violations {
				v.Pointer = p.pointer + v.Pointer
				list = append(list, v)
			}
		default:
			return p.err
		}
	}
	slices.SortStableFunc(list, func(a, b schemart.Violation) int {
		return cmp.Compare(whole.nearest(a.Pointer), whole.nearest(b.Pointer))
	})
	return &schemart.ValidationError{Violations: list}
}

// nearest returns the value at a pointer, or else its closest ancestor.
func (x *index) nearest(pointer string) ref {
	for {
		if v, ok := x.find(pointer); ok {
			return v
		}
		pointer = pointer[:strings.LastIndexByte(pointer, '/')]
	}
}
