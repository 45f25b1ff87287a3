package impl

import "slices"

// draft is a JSON value that layers and defaults may still change.
type draft struct {
	kind Kinds
	// scalar is the JSON of a value that is no array or object.
	scalar string
	// children has the items, or the members in the order that they came.
	children []*draft
	// name is that of the member whose value this is.
	name string
	// layer is the last one that has the value, and nil for a default.
	layer *layer

	filling
}

// draftOf reads a JSON text.
func draftOf(text []byte, from *layer) (*draft, error) {
	if len(text) > maxDocumentBytes {
		return nil, tooLong()
	}
	var x index
	if err := x.readDocument(padded(text)); err != nil {
		return nil, err
	}
	return x.draft(0, from), nil
}

func (x *index) draft(v ref, from *layer) *draft {
	d := &draft{kind: x.tokens[v].kind, layer: from}
	switch d.kind {
	case Array:
		for _, item := range x.items(v) {
			d.children = append(d.children, x.draft(item, from))
		}
	case Object:
		for _, key := range x.members(v) {
			child := x.draft(key+1, from)
			child.name = x.text(key)
			d.children = append(d.children, child)
		}
	default:
		d.scalar = x.raw(v)
	}
	return d
}

// positions returns where each member of an object is among its children.
func (d *draft) positions() map[string]int {
	positions := make(map[string]int, len(d.children))
	for i, child := range d.children {
		positions[child.name] = i
	}
	return positions
}

// patched is the MergePatch of RFC 7386, section 2. It uses up both values, of which the target may be nil.
func patched(target, patch *draft) *draft {
	if patch.kind != Object {
		return patch
	}
	if target == nil || target.kind != Object {
		target = &draft{kind: Object, name: patch.name}
	}
	target.layer = patch.layer
	positions := target.positions()
	for _, change := range patch.children {
		i, isPresent := positions[change.name]
		switch {
		case change.kind == Null && isPresent:
			target.children[i] = nil
		case change.kind == Null:
		case isPresent:
			target.children[i] = patched(target.children[i], change)
		default:
			target.children = append(target.children, patched(nil, change))
		}
	}
	target.children = slices.DeleteFunc(target.children, func(child *draft) bool { return child == nil })
	return target
}

func (d *draft) appendJSON(dst []byte) []byte {
	switch d.kind {
	case Array:
		dst = append(dst, '[')
		for _, item := range d.children {
			dst = item.appendJSON(separate(dst, '['))
		}
		return append(dst, ']')
	case Object:
		dst = append(dst, '{')
		for _, child := range d.children {
			dst = append(AppendQuoted(separate(dst, '{'), child.name), ':')
			dst = child.appendJSON(dst)
		}
		return append(dst, '}')
	default:
		return append(dst, d.scalar...)
	}
}
