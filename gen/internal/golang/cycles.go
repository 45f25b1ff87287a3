package golang

import "github.com/schemagen-go/schemagen/gen/internal/model"

// findCycles returns the fields that need a pointer because a struct would otherwise contain
// itself. It takes every such field of a cycle, so the result does not depend on where it starts.
func (e *emitter) findCycles(decls []*model.Decl) map[*model.Field]bool {
	e.indirect = map[*model.Field]bool{}
	// A pointer within a Nullable changes least. What is left after those is a cycle of required
	// members, which no document satisfies.
	for _, onlyBoxed := range [...]bool{true, false} {
		contains := func(f *model.Field) *model.Decl {
			if e.fieldSlot(f).pointer {
				return nil
			}
			return recordOf(f.Use)
		}
		component := components(decls, func(d *model.Decl) (next []*model.Decl) {
			for _, f := range fieldsOf(d) {
				if inner := contains(f); inner != nil {
					next = append(next, inner)
				}
			}
			return next
		})
		for _, d := range decls {
			for _, f := range fieldsOf(d) {
				if inner := contains(f); inner != nil && component[inner] == component[d] && (!onlyBoxed || e.fieldSlot(f).boxed) {
					e.indirect[f] = true
				}
			}
		}
	}
	return e.indirect
}

// components numbers the strongly connected components of a graph, by Tarjan's method.
func components(decls []*model.Decl, edges func(*model.Decl) []*model.Decl) map[*model.Decl]int {
	order, component := map[*model.Decl]int{}, map[*model.Decl]int{}
	var stack []*model.Decl
	var visit func(*model.Decl) int
	visit = func(d *model.Decl) int {
		order[d] = len(order) + 1
		low, height := order[d], len(stack)
		stack = append(stack, d)
		for _, next := range edges(d) {
			if order[next] == 0 {
				low = min(low, visit(next))
			} else if component[next] == 0 {
				low = min(low, order[next])
			}
		}
		if low == order[d] {
			for _, member := range stack[height:] {
				component[member] = low
			}
			stack = stack[:height]
		}
		return low
	}
	for _, d := range decls {
		if order[d] == 0 {
			visit(d)
		}
	}
	return component
}
