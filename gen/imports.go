package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// need is a reason why one output imports another.
type need struct {
	from, to   *target
	user, used *model.Decl
}

func (r *run) needs(t *target) []need {
	var all []need
	owners := map[*model.Unit]*target{}
	for _, u := range t.units {
		for _, d := range u.Decls {
			for _, used := range model.Named(d.Shape) {
				if owners[used.Unit] == nil {
					other := r.targetOf(used.Unit)
					if owners[used.Unit] = other; other != t {
						all = append(all, need{t, other, d, used})
					}
				}
			}
		}
	}
	return all
}

// checkImports sees to it that each output can import the types that it uses. dir returns an
// output's folder in the language.
func (r *run) checkImports(language string, dir func(*target) string, refuseCycles bool) error {
	done := map[*target]bool{}
	var visit func(t *target, path []need) error
	visit = func(t *target, path []need) error {
		if i := slices.IndexFunc(path, func(n need) bool { return n.from == t }); i >= 0 && refuseCycles {
			return r.explainCycle(path[i:], dir)
		}
		if done[t] {
			return nil
		}
		done[t] = true
		for _, n := range r.needs(t) {
			if dir(n.to) == "" {
				return source.Errorf(n.user.Node.Pos, "%s uses %s, whose output has no %s; give that output a folder too",
					r.goNames.Types[n.user].Name, r.goNames.Types[n.used].Name, language)
			}
			if err := visit(n.to, append(slices.Clip(path), n)); err != nil {
				return err
			}
		}
		return nil
	}
	for _, t := range r.targets {
		if dir(t) != "" {
			if err := visit(t, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) explainCycle(cycle []need, dir func(*target) string) error {
	steps := make([]string, len(cycle))
	for i, n := range cycle {
		steps[i] = fmt.Sprintf("%s imports %s, since %s (%s) uses %s",
			dir(n.from), dir(n.to), r.goNames.Types[n.user].Name, n.user.Node.Pos, r.goNames.Types[n.used].Name)
	}
	return source.Errorf(cycle[0].user.Node.Pos,
		"import cycle: %s; list these schemas in one output, or move what they share to a schema of its own", strings.Join(steps, ", and "))
}
