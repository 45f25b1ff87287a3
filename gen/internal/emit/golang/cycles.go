package golang

import (
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// findCycles marks the fields that need a pointer because a struct would otherwise contain itself. It
// takes every such field of a cycle, so the result does not depend on where it starts.
func (e *emitter) findCycles(decls []*model.Decl) {
	// A pointer within a Nullable changes least. What is left after those is a cycle of required
	// members, which no document satisfies.
	e.breakCycles(decls, func(f *model.Field) bool { return e.fieldSlot(f).boxed })
	e.breakCycles(decls, func(*model.Field) bool { return true })
}

func (e *emitter) breakCycles(decls []*model.Decl, mayBreakAt func(*model.Field) bool) {
	for _, cycle := range digraph.Cycles(decls, e.containedBy) {
		onCycle := map[*model.Decl]bool{}
		for _, d := range cycle {
			onCycle[d] = true
		}
		for _, d := range cycle {
			for _, f := range fieldsOf(d) {
				if onCycle[e.heldByValue(f)] && mayBreakAt(f) {
					e.indirect[f] = true
				}
			}
		}
	}
}

// containedBy returns the structs that a type holds by value.
func (e *emitter) containedBy(d *model.Decl) []*model.Decl {
	var contained []*model.Decl
	for _, f := range fieldsOf(d) {
		if inner := e.heldByValue(f); inner != nil {
			contained = append(contained, inner)
		}
	}
	return contained
}

// heldByValue returns the struct that a field holds without a pointer, or nil.
func (e *emitter) heldByValue(f *model.Field) *model.Decl {
	if e.fieldSlot(f).pointer {
		return nil
	}
	return recordOf(f.Use)
}
