package override

import (
	"maps"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gotype"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// typeWish is a Go type that the user has asked for. A target's wishes are collected and then looked
// up together, since each lookup runs the go command.
type typeWish struct {
	expr *gotype.Expr
	at   config.Setting
	// grant puts the type where it was asked for.
	grant   func(*model.GoType)
	granted *model.GoType
	// wayOut ends each error, where the type may be that of somebody else's file.
	wayOut string
}

func (s *Set) wish(t *config.Target, text string, at config.Setting, grant func(*model.GoType)) error {
	expr, err := gotype.Parse(text)
	if err != nil {
		return at.Errorf("%v", err)
	}
	s.wishes[t] = append(s.wishes[t], &typeWish{expr: expr, at: at, grant: grant})
	return nil
}

// readFormatTypes reads go.formatTypes. They serve every target, and are looked up from the first.
func (s *Set) readFormatTypes(c config.Config, g *graph.Graph, first *config.Target) error {
	used := map[string]bool{}
	for _, n := range g.Nodes {
		used[n.Format] = true
	}
	at := c.Written.Get("go", "formatTypes")
	for _, format := range slices.Sorted(maps.Keys(c.GoFormatTypes)) {
		nearest, isNear := impl.Nearest(format, slices.Sorted(maps.Keys(used)))
		looksMisspelt := !used[format] && isNear && c.GoFormatTypes[nearest] == ""
		if looksMisspelt {
			s.warn(at.Key(format), "no schema has the format %q; did you mean %q?", format, nearest)
		}
		grant := func(goType *model.GoType) { s.FormatTypes[format] = goType }
		if err := s.wish(first, c.GoFormatTypes[format], at.Get(format), grant); err != nil {
			return err
		}
	}
	return nil
}

// readTypes reads go.types.
func (s *Set) readTypes(t *config.Target) error {
	read := func(nodes []*graph.Node, text string, at config.Setting) error {
		isRoot := slices.ContainsFunc(t.Roots, func(root *graph.Root) bool { return root.Node == nodes[0] })
		if isRoot && !nodes[0].IsDefinition {
			return at.Errorf("the schema as a whole cannot have the type %s, which would have no parser; give it to a part", text)
		}
		return s.wish(t, text, at, func(goType *model.GoType) {
			for _, n := range nodes {
				s.GoTypes[n] = goType
			}
		})
	}
	return config.EachPlace(t, t.Go.Types, t.Written.Get("go", "types"), read)
}

// grantWishes looks up all the types that a target has been given.
func (s *Set) grantWishes(t *config.Target) error {
	wishes := s.wishes[t]
	if len(wishes) == 0 {
		return nil
	}
	home, err := gomodule.ImportPath(t.Go.Dir)
	if err != nil {
		return t.Written.Get("go", "dir").Blame(err)
	}
	exprs := make([]*gotype.Expr, len(wishes))
	for i, w := range wishes {
		exprs[i] = w.expr
	}
	scope, err := gotype.Load(paths.Existing(t.Go.Dir), home, exprs)
	if err != nil {
		return wishes[0].at.Errorf("%v%s", err, wishes[0].wayOut)
	}
	s.scopes[t] = scope
	for _, w := range wishes {
		w.granted, err = scope.Resolve(w.expr)
		if err != nil {
			return w.at.Errorf("%v%s", err, w.wayOut)
		}
		w.grant(w.granted)
	}
	return nil
}

// Declares reports whether the hand-written files in a target's Go folder are known to declare a
// name. They are read only where the target has a type of the user's.
func (s *Set) Declares(t *config.Target, name string) bool {
	scope := s.scopes[t]
	return scope != nil && scope.Declares(name)
}

// CheckFit refuses a type of the user's, among those given to a target, that can read no value of
// one of its uses.
func (s *Set) CheckFit(t *config.Target, uses map[*model.GoType][]model.Use) error {
	for _, w := range s.wishes[t] {
		for _, u := range uses[w.granted] {
			if err := s.scopes[t].CheckFit(u); err != nil {
				return w.at.Blame(source.Errorf(u.Schema.Pos, "%v%s", err, w.wayOut))
			}
		}
	}
	return nil
}

// ForgetPackages drops what is known of the Go folders, for a caller whose output is to replace the
// files there. Declares then finds nothing, and CheckFit has nothing to check.
func (s *Set) ForgetPackages() {
	clear(s.scopes)
	clear(s.wishes)
}
