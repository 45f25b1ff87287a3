package export

import (
	"slices"

	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// planOf returns how to turn a reply into a document. It has a step only for the forms that need one.
func planOf(t *Target, root *form) (plan reply.Plan) {
	changed := changedForms(t, root)
	forms := slices.DeleteFunc(reachable(root), func(f *form) bool { return !changed[f] })
	positions := map[*form]int{}
	for i, f := range forms {
		positions[f] = i + 1
	}
	for _, f := range forms {
		step := reply.Step{Words: foldedWords(t, f), Originals: f.originals}
		objects := slices.DeleteFunc(slices.Clone(f.variants), func(v *variant) bool { return v.typ != "object" })
		for _, v := range objects {
			step.Objects = append(step.Objects, objectPlan(v, positions, len(objects) > 1))
		}
		for _, v := range f.variants {
			step.Text = step.Text || v.text
			if v.entries != nil {
				step.Entries = &reply.Entries{Key: positions[v.entries.key.form], Value: positions[v.entries.value.form]}
			} else if v.items != nil {
				step.Items = positions[v.items.form]
			}
		}
		plan = append(plan, step)
	}
	return plan
}

// objectPlan lists the members that change, or all of them where the object has rivals.
func objectPlan(v *variant, positions map[*form]int, hasRivals bool) reply.Object {
	o := reply.Object{Box: v.box, Members: []reply.Member{}}
	for _, m := range v.members {
		planned := reply.Member{Name: m.name, Original: m.original, Step: positions[m.form], Absent: m.absent, Spread: m.spread}
		if hasRivals {
			planned.Tags = m.tags()
		}
		if hasRivals || v.box || planned.Step != 0 || m.isRespelled() {
			o.Members = append(o.Members, planned)
		}
	}
	return o
}
