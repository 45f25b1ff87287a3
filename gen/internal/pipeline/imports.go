package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// language is what the check of imports needs to know of Go or TypeScript.
type language struct {
	title        string
	dir          func(*config.Target) string // empty for a target without the language
	allowsCycles bool
}

var (
	goLanguage = language{title: "Go", dir: func(t *config.Target) string { return t.Go.Dir }}
	tsLanguage = language{title: "TypeScript", dir: func(t *config.Target) string { return t.TS.Dir }, allowsCycles: true}
)

// need is a reason why one target imports another.
type need struct {
	from, to   *config.Target
	user, used *model.Decl
}

// needs returns one reason for each unit of another target whose types t uses.
func (m *Modeled) needs(t *config.Target) []need {
	var all []need
	seen := map[*model.Unit]bool{}
	for _, d := range m.decls(t) {
		for _, used := range model.Named(d.Shape) {
			if seen[used.Unit] {
				continue
			}
			seen[used.Unit] = true
			if owner := m.targetOf(used.Unit); owner != t {
				all = append(all, need{from: t, to: owner, user: d, used: used})
			}
		}
	}
	return all
}

func (m *Modeled) targetOf(u *model.Unit) *config.Target {
	i := slices.IndexFunc(m.Targets, func(t *config.Target) bool { return slices.Contains(m.Units[t], u) })
	return m.Targets[i]
}

// checkImports refuses a run in which some target could not import the types that it uses.
func (n *Named) checkImports(lang language) error {
	done := map[*config.Target]bool{}
	var visit func(t *config.Target, path []need) error
	visit = func(t *config.Target, path []need) error {
		cycleStart := slices.IndexFunc(path, func(step need) bool { return step.from == t })
		if cycleStart >= 0 && !lang.allowsCycles {
			return n.explainCycle(path[cycleStart:], lang)
		}
		if done[t] {
			return nil
		}
		done[t] = true
		for _, step := range n.needs(t) {
			if lang.dir(step.to) == "" {
				return source.Errorf(step.user.Node.Pos, "%s uses %s, whose output has no %s; give that output a folder too",
					n.goName(step.user), n.goName(step.used), lang.title)
			}
			if err := visit(step.to, append(slices.Clip(path), step)); err != nil {
				return err
			}
		}
		return nil
	}
	for _, t := range n.Targets {
		if lang.dir(t) == "" {
			continue
		}
		if err := visit(t, nil); err != nil {
			return err
		}
	}
	return nil
}

func (n *Named) explainCycle(cycle []need, lang language) error {
	steps := make([]string, len(cycle))
	for i, step := range cycle {
		steps[i] = fmt.Sprintf("%s imports %s, since %s (%s) uses %s",
			lang.dir(step.from), lang.dir(step.to), n.goName(step.user), step.user.Node.Pos, n.goName(step.used))
	}
	return source.Errorf(cycle[0].user.Node.Pos,
		"import cycle: %s; list these schemas in one output, or move what they share to a schema of its own", strings.Join(steps, ", and "))
}
