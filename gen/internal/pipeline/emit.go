package pipeline

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// Emitted is the files of a run, which are yet to be written.
type Emitted struct {
	output.Set
	// Warnings has those of all the steps.
	Warnings []*source.Diagnostic
}

// Emit prints the code of every target, and adds the runtimes that it needs. record, which may be
// nil, lists the files of earlier runs that this one may replace.
func Emit(n *Named, record *output.Record) (*Emitted, error) {
	if err := checkTypesExist(n.Modeled); err != nil {
		return nil, err
	}
	if err := checkGoTypesFit(n.Modeled); err != nil {
		return nil, err
	}
	exports, err := exportRoots(n.Modeled)
	if err != nil {
		return nil, err
	}
	e := newEmission(n, exports, record)
	if err := e.emitGo(); err != nil {
		return nil, err
	}
	if err := e.emitTS(); err != nil {
		return nil, err
	}
	return e.out, nil
}

// PreviewGo prints only the Go code, without exports, for a caller that will read it and not write it.
func PreviewGo(n *Named) (*Emitted, error) {
	e := newEmission(n, nil, nil)
	if err := e.emitGo(); err != nil {
		return nil, err
	}
	return e.out, nil
}

// emission is what the two languages share while they are printed.
type emission struct {
	*Named
	exports exportsByUnit
	out     *Emitted
}

func newEmission(n *Named, exports exportsByUnit, record *output.Record) *emission {
	out := &Emitted{Set: output.Set{Record: record}, Warnings: slices.Concat(n.Warnings, n.Overrides.Warnings)}
	return &emission{Named: n, exports: exports, out: out}
}

// checkTypesExist refuses an output that would be empty.
func checkTypesExist(m *Modeled) error {
	for _, t := range m.Targets {
		if len(m.decls(t)) == 0 {
			return t.Written.Get("schemas").Blame(source.Problem(t.Schemas[0], "this gives no type; point at a schema, or at an object of named schemas"))
		}
	}
	return nil
}

// checkGoTypesFit refuses a type of the user's that can read no value of a place that has it.
func checkGoTypesFit(m *Modeled) error {
	uses := map[*model.GoType][]model.Use{}
	replaced := m.Model.Replaced()
	for _, t := range m.Targets.WithGo() {
		for _, d := range m.decls(t) {
			if replaced[d] {
				continue
			}
			for _, u := range model.CustomUses(d.Shape) {
				uses[u.Custom] = append(uses[u.Custom], u)
			}
		}
	}
	for _, t := range m.Targets {
		if err := m.Overrides.CheckFit(t, uses); err != nil {
			return err
		}
	}
	return nil
}

// GoRuntimeDir returns the folder of the Go runtime, or config.RuntimeImport. Some target must have Go.
func (l *Loaded) GoRuntimeDir() string {
	return cmp.Or(l.Config.GoRuntime, filepath.Join(runtimeHost(l.Targets.WithGo()).Go.Dir, "schemart"))
}

// TSRuntimeDir returns the folder of the TypeScript runtime. Some target must have TypeScript.
func (l *Loaded) TSRuntimeDir() string {
	return cmp.Or(l.Config.TSRuntime, filepath.Join(runtimeHost(l.Targets.WithTS()).TS.Dir, "schemart"))
}

// runtimeHost returns the target in whose folder a runtime lies by default: the first that needs one, if any does.
func runtimeHost(targets config.Targets) *config.Target {
	for _, t := range targets {
		if !t.TypesOnly {
			return t
		}
	}
	return targets[0]
}

// sourcesOf returns how the headers of generated files name a target's schemas.
func sourcesOf(t *config.Target) []output.Source {
	sources := make([]output.Source, len(t.Roots))
	for i, root := range t.Roots {
		sources[i] = sourceOf(root)
	}
	return sources
}

func sourceOf(root *graph.Root) output.Source {
	s := output.Source{Path: root.Document.Path}
	if root.Node != nil {
		s.Pointer = root.Node.Pointer
	}
	return s
}
