package repair

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// Align readies a reply for a plan, which finds members by their names. It respells those, and decodes a reply that was
// encoded twice.
func Align(d *Draft, plan reply.Plan) *Draft {
	if plan[0].Objects != nil && !plan[0].Text {
		d = cmp.Or(decodedTwice(d), d)
	}
	return aligner(plan).value(d, 1)
}

type aligner reply.Plan

func (a aligner) value(d *Draft, position int) *Draft {
	if position == 0 {
		return d
	}
	switch step := &a[position-1]; {
	case d.kind == impl.Array && step.Entries != nil:
		return each(d, func(pair *Draft) *Draft { return a.inside(pair, step.Entries.Value) })
	case d.kind == impl.Array:
		return a.inside(d, step.Items)
	case d.kind == impl.Object && step.Objects != nil:
		return a.object(d, step.Objects)
	}
	return d
}

// inside aligns what a list, or an entry of a map, holds.
func (a aligner) inside(holder *Draft, position int) *Draft {
	return each(holder, func(child *Draft) *Draft { return a.value(child, position) })
}

func each(holder *Draft, change func(*Draft) *Draft) *Draft {
	if !holder.isContainer() {
		return holder
	}
	entries := slices.Clone(holder.entries)
	for i, e := range entries {
		entries[i].value = change(e.value)
	}
	return holder.holding(entries)
}

func (a aligner) object(d *Draft, shapes []reply.Object) *Draft {
	names, namesakes := spellings{}, map[string][]reply.Member{}
	for _, shape := range shapes {
		for _, m := range shape.Members {
			names.add(m.Name)
			namesakes[m.Name] = append(namesakes[m.Name], m)
		}
	}
	entries := renamed(d, func(e entry) []string { return names.of(e.name.text) })
	for i, e := range entries {
		members := namesakes[e.name.text]
		switch {
		case members == nil || slices.ContainsFunc(members, func(m reply.Member) bool { return m.Step != members[0].Step }):
		case members[0].Absent == reply.Empty:
			entries[i].value = a.inside(e.value, members[0].Step)
		default:
			entries[i].value = a.value(e.value, members[0].Step)
		}
	}
	return d.holding(entries)
}
