package impl

import (
	"slices"

	"github.com/schemagen-go/schemagen/schemart"
)

// FillDefaults returns a JSON text with the defaults of a schema filled in. It does not validate the result.
func FillDefaults(s *Schema, text []byte) ([]byte, error) {
	d, err := draftOf(text, nil)
	if err != nil {
		return nil, err
	}
	if err := d.fillDefaults(s); err != nil {
		return nil, err
	}
	return d.appendJSON(nil), nil
}

func (d *draft) fillDefaults(s *Schema) error {
	f := filler{engine: newEngine(), defaults: map[*Schema][]*draft{}}
	defer f.engine.release()
	f.fill(d, []*Schema{s}, 0)
	return f.err
}

// filler fills in defaults. templates/runtime/layers/defaults.ts takes the same steps, in the same order.
type filler struct {
	engine *engine
	// defaults has those that have been read, by the schema of their object. Only copies of them are filled in.
	defaults map[*Schema][]*draft
	// made counts the values of defaults and of copies.
	made int
	err  error
}

// filling is what a filler keeps with each value.
type filling struct {
	// applied has the schemas whose defaults the value has been given. None is applied twice.
	applied []*Schema
	// isDefault says that the value is a whole default, which a more specific one may replace.
	isDefault bool
	// inside has the defaults that the value is a part of. None is filled in within itself, which ends recursion.
	inside []defaultKey
}

type defaultKey struct {
	owner *Schema
	name  string
}

// fill applies schemas to a value. The defaults that always hold come first, also those further down, since a
// condition may depend on them. Then come those of the branches that apply.
func (f *filler) fill(v *draft, schemas []*Schema, depth int) {
	if v.kind&(Array|Object) == 0 || f.err != nil {
		return
	}
	if depth >= maxDepth {
		f.err = tooDeep()
		return
	}
	known := len(v.applied)
	v.applied = withParts(v.applied, schemas...)
	fresh := v.applied[known:]
	if len(fresh) == 0 {
		return
	}
	if v.kind == Object {
		f.addMembers(v, fresh, depth)
	}
	for i, child := range v.children {
		f.fill(child, f.childSchemas(v.applied, v.kind, child.name, i), depth+1)
	}
	for _, s := range fresh {
		f.fillBranches(v, s, depth)
	}
	for _, s := range fresh {
		f.fillUnevaluated(v, s.unevaluated(v.kind), depth)
	}
}

// withParts adds the schemas that a list lacks, each after the parts of its allOf. So the more specific come later.
func withParts(list []*Schema, schemas ...*Schema) []*Schema {
	for _, s := range schemas {
		s = s.target()
		if slices.Contains(list, s) {
			continue
		}
		if s.Logic != nil {
			list = withParts(list, s.Logic.AllOf...)
		}
		list = append(list, s)
	}
	return list
}

// addMembers gives each absent member its most specific default among some schemas. It passes over a default
// that any schema applied so far refuses.
func (f *filler) addMembers(v *draft, schemas []*Schema, depth int) {
	positions, isSettled := v.positions(), map[string]bool{}
	for _, s := range slices.Backward(schemas) {
		for _, value := range f.defaultsOf(s) {
			key := defaultKey{s, value.name}
			i, isPresent := positions[value.name]
			isGiven := isPresent && !v.children[i].isDefault
			if isGiven || isSettled[value.name] || slices.Contains(v.inside, key) {
				continue
			}
			value = f.copy(value, append(slices.Clip(v.inside), key))
			if !f.suits(value, f.childSchemas(v.applied, Object, value.name, 0), depth+1) {
				continue
			}
			value.isDefault, isSettled[value.name] = true, true
			if isPresent {
				v.children[i] = value
			} else {
				v.children = append(v.children, value)
			}
		}
	}
}

func (f *filler) defaultsOf(s *Schema) []*draft {
	if s.Object == nil || s.Object.Defaults == "" || f.err != nil {
		return nil
	}
	if known, isRead := f.defaults[s]; isRead {
		return known
	}
	defaults, err := draftOf([]byte(s.Object.Defaults), nil)
	if err != nil {
		f.err = err
		return nil
	}
	f.defaults[s] = defaults.children
	return defaults.children
}

// suits reports whether a default is valid as it is, or else once its own defaults are filled in.
func (f *filler) suits(value *draft, schemas []*Schema, depth int) bool {
	all := &Schema{Logic: &Logic{AllOf: schemas}}
	if f.accepts(all, value) {
		return true
	}
	f.fill(value, schemas, depth)
	return f.accepts(all, value)
}

// copy returns a deep copy. If inside is not nil, the copy is a part of those defaults.
func (f *filler) copy(v *draft, inside []defaultKey) *draft {
	f.made++
	if f.made > maxFilledValues {
		f.err = &schemart.LimitError{Limit: "values made for defaults", Max: maxFilledValues}
	}
	c := *v
	c.applied, c.children = slices.Clip(v.applied), make([]*draft, len(v.children))
	if inside != nil {
		c.inside = inside
	}
	for i, child := range v.children {
		c.children[i] = f.copy(child, inside)
	}
	return &c
}

// childSchemas returns what schemas apply to the member with a name, or to the item at a position.
func (f *filler) childSchemas(schemas []*Schema, kind Kinds, name string, position int) (found []*Schema) {
	for _, s := range schemas {
		switch {
		case kind == Object && s.Object != nil:
			found = append(found, f.memberSchemas(s.Object, name)...)
		case kind == Object || s.Array == nil:
		case position < len(s.Array.Prefix):
			found = append(found, s.Array.Prefix[position])
		case s.Array.Items != nil:
			found = append(found, s.Array.Items)
		}
	}
	return found
}

func (f *filler) memberSchemas(r *ObjectRules, name string) (found []*Schema) {
	for _, p := range r.Patterns {
		if p.Pattern.Match(name) {
			found = append(found, p.Schema)
		}
	}
	if declared := r.property(name); declared != nil {
		found = append(found, declared)
	}
	if found == nil && r.Additional != nil {
		found = append(found, r.Additional)
	}
	return found
}

// fillUnevaluated applies rest, which may be nil, to the children that no other schema describes.
func (f *filler) fillUnevaluated(v *draft, rest *Schema, depth int) {
	if rest == nil {
		return
	}
	for i, child := range v.children {
		if f.childSchemas(v.applied, v.kind, child.name, i) == nil {
			f.fill(child, []*Schema{rest}, depth+1)
		}
	}
}

// read gives a value to the engine, and reports whether all is still well.
func (f *filler) read(v *draft) bool {
	if f.err == nil {
		f.engine.forget()
		f.err = f.engine.readDocument(padded(v.appendJSON(nil)))
	}
	return f.err == nil
}

func (f *filler) accepts(s *Schema, v *draft) bool { return f.read(v) && f.test(s) }

// test gives the verdict on the value that was read last.
func (f *filler) test(s *Schema) bool {
	valid := f.engine.test(s, 0, nil)
	if f.engine.undecided {
		f.err = &schemart.LimitError{Limit: "pattern steps"}
	}
	return valid
}
