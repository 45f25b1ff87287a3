package diff

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// succession says what became of the schemas and the targets of the old version. An heir is the new
// version of something.
type succession struct {
	roots   map[*graph.Root]*graph.Root
	targets map[int]int          // by index in Targets
	paired  map[*graph.Root]bool // of both versions
}

// pair finds the heirs. Schemas pair by their path, then by their path from each version's folder, such as
// that of its config, and then by their file's name. Last, if one schema has left a target and one has
// joined it, it was renamed.
func pair(before, after *pipeline.Loaded, oldFolder, newFolder string) *succession {
	folders := map[*pipeline.Loaded]string{before: oldFolder, after: newFolder}
	s := &succession{roots: map[*graph.Root]*graph.Root{}, targets: map[int]int{}, paired: map[*graph.Root]bool{}}
	s.pairBy(before, after, func(_ *pipeline.Loaded, doc *graph.Document) string { return paths.Absolute(doc.Path) })
	s.pairBy(before, after, func(version *pipeline.Loaded, doc *graph.Document) string {
		return paths.Relative(folders[version], doc.Path)
	})
	s.pairBy(before, after, func(_ *pipeline.Loaded, doc *graph.Document) string { return doc.Name })
	for i, old := range before.Targets {
		if heir := s.heirOf(old, after.Targets); heir >= 0 {
			s.targets[i] = heir
			s.pairIfSingle(s.unpaired(old.Roots), s.unpaired(after.Targets[heir].Roots))
		}
	}
	return s
}

// pairBy pairs the schemas that are left and have the same key and fragment.
func (s *succession) pairBy(before, after *pipeline.Loaded, keyOf func(*pipeline.Loaded, *graph.Document) string) {
	group := func(version *pipeline.Loaded) map[string][]*graph.Root {
		groups := map[string][]*graph.Root{}
		for _, root := range s.unpaired(version.Graph.Roots) {
			key := keyOf(version, root.Document) + fragmentOf(root)
			groups[key] = append(groups[key], root)
		}
		return groups
	}
	gone, added := group(before), group(after)
	for key := range gone {
		s.pairIfSingle(gone[key], added[key])
	}
}

func (s *succession) pairIfSingle(gone, added []*graph.Root) {
	if len(gone) == 1 && len(added) == 1 {
		s.roots[gone[0]] = added[0]
		s.paired[gone[0]] = true
		s.paired[added[0]] = true
	}
}

// currentNames maps the name of each old schema to that of its heir.
func (s *succession) currentNames() map[string]string {
	names := map[string]string{}
	for old, heir := range s.roots {
		names[inputName(old)] = inputName(heir)
	}
	return names
}

func (s *succession) unpaired(roots []*graph.Root) []*graph.Root {
	return slices.DeleteFunc(slices.Clone(roots), func(root *graph.Root) bool { return s.paired[root] })
}

// heirOf returns the index of the target that has old's Go folder, or else its TypeScript folder, or
// else its first schema. It returns -1 if there is none.
func (s *succession) heirOf(old *config.Target, targets config.Targets) int {
	tests := []func(*config.Target) bool{
		func(t *config.Target) bool { return old.SharesGoDir(t.Output) },
		func(t *config.Target) bool { return old.SharesTSDir(t.Output) },
		func(t *config.Target) bool { return slices.Contains(t.Roots, s.roots[old.Roots[0]]) },
	}
	for _, isHeir := range tests {
		if i := slices.IndexFunc(targets, isHeir); i >= 0 {
			return i
		}
	}
	return -1
}

// fragmentOf returns where in its file a root lies. For a set of definitions that is their parent.
func fragmentOf(root *graph.Root) string {
	switch {
	case root.Outline != nil:
		return ""
	case root.Node != nil:
		return "#" + root.Node.Pointer
	case len(root.Definitions) > 0:
		pointer := root.Definitions[0].Pointer
		return "#" + pointer[:max(0, strings.LastIndexByte(pointer, '/'))]
	}
	return ""
}
