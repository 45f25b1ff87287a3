package ts

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// fitsJSON reports whether the compiler takes a member's type for a JsonValue.
func (w typeWriter) fitsJSON(f *model.Field) bool {
	return !mayBeInherited(f) && w.namesOnlyJSON(f.Use.Shape)
}

// namesOnlyJSON reports whether the compiler takes each declared type in a shape for a JsonValue.
func (w typeWriter) namesOnlyJSON(shape model.Shape) bool {
	if w.unlikeJSON == nil {
		w.unlikeJSON = findUnlikeJSON(model.Reachable(w.unit.Decls...))
	}
	return !slices.ContainsFunc(model.Named(shape), func(d *model.Decl) bool { return w.unlikeJSON[d] })
}

// findUnlikeJSON returns the types that allow more than JSON does, and all that use them. An optional toString may
// be the inherited function. In edition 1 an interface may be extended, and an optional item of a tuple be undefined.
func findUnlikeJSON(all []*model.Decl) map[*model.Decl]bool {
	var unlike []*model.Decl
	users := map[*model.Decl][]*model.Decl{}
	for _, d := range all {
		for _, used := range model.Named(d.Shape) {
			users[used] = append(users[used], d)
		}
		switch s := d.Shape.(type) {
		case *model.Struct:
			if !d.Edition.TypeAliases || slices.ContainsFunc(s.Fields, mayBeInherited) {
				unlike = append(unlike, d)
			}
		case *model.Tuple:
			if !d.Edition.TypeAliases && slices.ContainsFunc(s.Items, func(f *model.Field) bool { return !f.Required }) {
				unlike = append(unlike, d)
			}
		}
	}
	found := map[*model.Decl]bool{}
	for _, d := range digraph.PreOrder(unlike, func(d *model.Decl) []*model.Decl { return users[d] }) {
		found[d] = true
	}
	return found
}

func mayBeInherited(f *model.Field) bool { return !f.Required && inherited[f.Name] }
