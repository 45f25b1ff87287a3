package stream

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// restorer grows the tree of a document from that of a reply, as package reply does for a whole one. Where the reply
// has a fault of form it goes no further, and the parser reports that in the end.
type restorer struct{ plan reply.Plan }

// slot is the place of a value in the document.
type slot struct {
	parent *node
	key    string
}

func (r restorer) step(position int) *reply.Step {
	if position == 0 || len(r.plan) == 0 {
		return &reply.Step{}
	}
	return &r.plan[position-1]
}

func (r restorer) value(wire *node, position int, at slot) task {
	if at.parent.kind == impl.Object && at.parent.has(at.key) {
		return never
	}
	switch step := r.step(position); {
	case wire.kind == impl.String && (step.Text || step.Words != nil || step.Originals != nil):
		return later(func() task { return r.wholeString(wire, step, at) })
	case wire.kind == impl.Array && step.Entries != nil:
		object := at.parent.add(at.key, impl.Object)
		return completing(object, r.entries(wire, step.Entries, object))
	case wire.kind == impl.Object && step.Objects != nil:
		shapes := &shapeFinder{wire: wire, left: slices.Clone(step.Objects)}
		return later(func() task { return r.object(wire, shapes.find(), at) })
	case wire.kind == impl.Array || wire.kind == impl.Object:
		own := at.parent.add(at.key, wire.kind)
		childStep := step.Items
		if wire.kind == impl.Object {
			childStep = 0
		}
		return completing(own, each(wire, func(child *node) task { return r.value(child, childStep, slot{own, child.key}) }))
	}
	scalar := at.parent.add(at.key, wire.kind)
	return func() bool {
		scalar.text, scalar.length, scalar.complete = wire.text, wire.length, wire.complete
		return wire.complete
	}
}

func completing(n *node, children task) task {
	return func() bool {
		n.complete = children()
		return n.complete
	}
}

// wholeString is for a string that stands for something else, and so means nothing before it is complete.
func (r restorer) wholeString(wire *node, step *reply.Step, at slot) task {
	if !wire.complete {
		return nil
	}
	if !step.Text {
		text := step.Word(wire.text)
		return r.value(&node{kind: impl.String, complete: true, text: text, length: utf8.RuneCountInString(text)}, 0, at)
	}
	inner := newScanner()
	if !inner.write([]byte(wire.text+" ")) || inner.open != inner.top || len(inner.top.children) == 0 {
		return never
	}
	return r.value(inner.top.children[0], 0, at)
}

func (r restorer) entries(list *node, steps *reply.Entries, object *node) task {
	return each(list, func(entry *node) task {
		return later(func() task {
			if len(entry.children) > 2 {
				return never
			}
			key, value := entry.member("key"), entry.member("value")
			if key == nil || value == nil || !key.complete || key.kind != impl.String {
				return nil
			}
			return r.value(value, steps.Value, slot{object, r.step(steps.Key).Word(key.text)})
		})
	})
}

func (r restorer) object(wire *node, shape *reply.Object, at slot) task {
	switch {
	case shape == nil:
		return nil
	case shape.Box:
		return each(wire, func(inner *node) task {
			if inner.key != shape.Members[0].Name {
				return never
			}
			return r.value(inner, shape.Members[0].Step, at)
		})
	}
	object := at.parent.add(at.key, impl.Object)
	return completing(object, each(wire, func(child *node) task {
		m := cmp.Or(memberOf(shape, child.key), &reply.Member{})
		at := slot{object, *cmp.Or(m.Original, &child.key)}
		switch {
		case m.Absent == reply.Null && child.kind == impl.Null:
			return func() bool { return child.complete }
		case (m.Absent == reply.Empty || m.Spread) && child.kind != impl.Array:
			return never
		case m.Absent == reply.Empty:
			return each(child, func(only *node) task { return r.value(only, m.Step, at) })
		case m.Spread:
			return r.entries(child, r.step(m.Step).Entries, object)
		}
		return r.value(child, m.Step, at)
	}))
}

func memberOf(shape *reply.Object, name string) *reply.Member {
	if i := slices.IndexFunc(shape.Members, func(m reply.Member) bool { return m.Name == name }); i >= 0 {
		return &shape.Members[i]
	}
	return nil
}

// shapeFinder tells which of some shapes an object of the reply has, by its names and its tags.
type shapeFinder struct {
	wire *node
	left []reply.Object
	seen int // members
}

// find returns nil for as long as that is open.
func (f *shapeFinder) find() *reply.Object {
	for len(f.left) > 1 && f.seen < len(f.wire.children) {
		child := f.wire.children[f.seen]
		f.left = slices.DeleteFunc(f.left, func(shape reply.Object) bool {
			m := memberOf(&shape, child.key)
			return m == nil || (m.Tags != nil && child.complete && !slices.Contains(m.Tags, strings.ToLower(child.text)))
		})
		if !child.complete {
			break
		}
		f.seen++
	}
	if len(f.left) > 1 && f.wire.complete {
		isMissing := func(m reply.Member) bool { return m.Absent != reply.Omitted && !f.wire.has(m.Name) }
		f.left = slices.DeleteFunc(f.left, func(shape reply.Object) bool { return slices.ContainsFunc(shape.Members, isMissing) })
		f.left = f.left[:min(1, len(f.left))] // those that fit have the same effect
	}
	if len(f.left) != 1 {
		return nil
	}
	return &f.left[0]
}
