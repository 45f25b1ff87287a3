package impl

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/schemart"
)

// fault is a violation before it is put into words, which most faults never are.
type fault struct {
	schema  *Schema
	keyword string
	value   ref // for a member that is refused by its name, the key

	// What follows serves some keywords only.
	owner         ref       // the object that has an unknown member
	name, trigger string    // a missing member, and the member that demands it
	count, other  int       // how many there are and should be, or two positions
	kinds         Kinds     // what a union admits
	never         *Schema   // the false schema that a keyword applied
	tags          []*Values // what the branches of a union allow for their tag
	causes        []fault
}

// violations puts the faults of a report into words, in document order and each once.
func (e *engine) violations(most int) []schemart.Violation {
	found, cut := e.found, len(e.found) > most
	if len(found) > 1 {
		slices.SortStableFunc(found, func(a, b fault) int { return cmp.Compare(a.value, b.value) })
	}
	found = found[:min(len(found), most)]

	e.suggestionBudget = suggestionBudget
	list := make([]schemart.Violation, 0, len(found))
	where := locator{doc: &e.index, path: e.path[:0]}
	var pointer string
	var first, pointerBytes int // first is where the violations of the current value begin
	for i := range found {
		f := &found[i]
		if i == 0 || f.value != found[i-1].value {
			pointer, first = where.pointer(f.value), len(list)
		}
		pointerBytes += len(pointer)
		if pointerBytes > maxPointerBytes && i > 0 {
			cut = true
			break
		}
		v := schemart.Violation{Pointer: pointer, Keyword: f.keyword, SchemaLocation: f.location(), Message: e.message(f)}
		same := func(w schemart.Violation) bool { return w.Keyword == v.Keyword && w.Message == v.Message }
		if !slices.ContainsFunc(list[first:], same) {
			list = append(list, v)
		}
	}
	e.path = where.path
	if cut {
		list = append(list, schemart.Violation{Keyword: "limit", Message: "has more violations than are listed"})
	}
	return list
}

func (f *fault) location() string {
	switch {
	case f.never != nil:
		return f.never.At
	case f.keyword == "false" || f.schema.At == "":
		return f.schema.At
	default:
		return f.schema.At + "/" + f.keyword
	}
}
