package export

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

const defsPrefix = "#/$defs/"

var (
	unfit   = regexp.MustCompile(`[^\w-]+`)
	theNull = single("type", text("null"))
)

// writer prints forms as a schema. Each value has the position of its origin, for the limits.
type writer struct {
	*Target
	names map[*form]string // of those under $defs
}

func write(t *Target, root use) *source.Value {
	w := &writer{Target: t, names: map[*form]string{}}
	forms, uses := reachable(root.form), map[*form]int{root.form: 1}
	for _, f := range forms {
		for _, child := range f.children() {
			uses[child]++
		}
	}
	forms = slices.DeleteFunc(forms, func(f *form) bool {
		hasEnum := slices.ContainsFunc(f.variants, func(v *variant) bool { return v.enum != nil })
		isSmall := len(f.children()) == 0 && !hasEnum
		return uses[f] == 1 || isSmall
	})
	taken := map[string]bool{}
	for _, f := range forms {
		own := cmp.Or(unfit.ReplaceAllString(ownName(f.origin), "_"), "schema")
		name := own
		for n := 2; taken[name]; n++ {
			name = own + "_" + strconv.Itoa(n)
		}
		taken[name], w.names[f] = true, name
	}
	var out, defs object
	if root.origin.Description != "" {
		out.setText("title", root.origin.Title)
	}
	out = append(out, w.body(root.form, prose(root.description, root.remark)).Members...)
	for _, f := range forms {
		defs.set(w.names[f], w.body(f, f.description))
	}
	out.setObject("$defs", defs)
	return &source.Value{Kind: source.Object, Pos: root.origin.Pos, Members: out}
}

// use prints a form in a place, with further alternatives if any.
func (w *writer) use(u use, more ...*source.Value) *source.Value {
	name := w.names[u.form]
	if name == "" {
		return w.body(u.form, prose(u.remark, u.description), more...)
	}
	out := object{}
	out.setText("description", u.remark)
	if ref := single("$ref", text(defsPrefix+name)); more == nil && (u.remark == "" || w.annotatesRefs) {
		out = append(out, ref.Members...)
	} else {
		out.setList("anyOf", append([]*source.Value{ref}, more...))
	}
	return &source.Value{Kind: source.Object, Pos: u.origin.Pos, Members: out}
}

func (w *writer) body(f *form, description string, more ...*source.Value) *source.Value {
	var branches []*source.Value
	seen := map[string]bool{}
	for _, v := range f.variants {
		branch := w.variant(v)
		branch.Pos = f.origin.Pos
		if len(f.variants) > 1 {
			if seen[spell(branch)] {
				continue
			}
			seen[spell(branch)] = true
		}
		branches = append(branches, branch)
	}
	if branches == nil {
		branches = append(branches, theNull) // a cycle that nothing satisfies; validating the reply refuses it
	}
	var out object
	branches = append(branches, more...)
	if len(branches) > 1 {
		out.setText("description", description)
		out.setList("anyOf", branches)
	} else if own := branches[0].Get("description"); own != nil {
		out.setText("description", prose(description, own.Text))
		out = append(out, branches[0].Members[1:]...)
	} else {
		out.setText("description", description)
		out = append(out, branches[0].Members...)
	}
	return &source.Value{Kind: source.Object, Pos: f.origin.Pos, Members: out}
}

func (w *writer) variant(v *variant) *source.Value {
	var out object
	out.setText("description", prose(v.notes...))
	out.setText("type", v.typ)
	out.setList("enum", v.enum)
	out = append(out, v.keywords...)
	var prefix []*source.Value
	for _, item := range v.prefix {
		prefix = append(prefix, w.use(item))
	}
	out.setList("prefixItems", prefix)
	switch {
	case v.items != nil:
		out.set("items", w.use(*v.items))
	case v.entries != nil:
		out.set("items", w.variant(&variant{typ: "object", members: []*member{
			{name: "key", use: v.entries.key}, {name: "value", use: v.entries.value},
		}}))
	case v.typ == "object":
		w.members(&out, v)
	}
	return out.value()
}

func (w *writer) members(out *object, v *variant) {
	var properties object
	var required []string
	for _, m := range v.members {
		switch m.absent {
		case reply.Null:
			properties.set(m.name, w.use(m.use, theNull))
		case reply.Empty:
			list := &variant{typ: "array", items: &m.use, notes: []string{"Optional: a list of one value, or an empty list to leave it out."}}
			properties.set(m.name, w.variant(list))
		default:
			properties.set(m.name, w.use(m.use))
		}
		if m.absent != reply.Omitted {
			required = append(required, m.name)
		}
	}
	if w.closed || properties != nil {
		out.set("properties", properties.value())
	}
	if w.closed || required != nil {
		out.set("required", &source.Value{Kind: source.Array, Items: texts(required)})
	}
	if v.rest != nil {
		out.set("additionalProperties", w.use(*v.rest))
	} else {
		out.set("additionalProperties", &source.Value{Kind: source.Bool, Bool: v.open})
	}
}
