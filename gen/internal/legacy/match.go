package legacy

import (
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/model"
	"github.com/schemagen-go/schemagen/gen/internal/naming"
)

// Names holds go-jsonschema's names for the parts of a model, as far as our code can bear them.
type Names struct {
	Types     map[*model.Decl]string
	Fields    map[*model.Field]string
	Constants map[*model.EnumValue]string
}

// Match walks go-jsonschema's types and ours side by side. homes gives the package of each unit.
func Match(m *model.Model, homes map[*model.Unit]*Package) Names {
	w := &walker{homes: homes, taken: map[named]bool{}, entered: map[visit]bool{}, Names: Names{
		Types: map[*model.Decl]string{}, Fields: map[*model.Field]string{}, Constants: map[*model.EnumValue]string{},
	}}
	// Roots and definitions have the first claim to their names. An alias has none in go-jsonschema.
	var tops []visit
	for _, aliases := range []bool{false, true} {
		for _, u := range m.Units {
			for _, d := range u.Decls {
				_, isAlias := d.Shape.(*model.Ref)
				name := homes[u].tops[top{d.Node.Document, d.Node.IsDefinition, d.Node.Definition}]
				if depth := strings.Count(d.Node.Pointer, "/"); isAlias == aliases && name != "" && (depth == 0 || depth == 2 && d.Role == model.Definition) {
					w.nameType(named{homes[u], name}, d)
					tops = append(tops, visit{named{homes[u], name}, d})
				}
			}
		}
	}
	for _, v := range tops {
		w.enter(v.named, v.decl)
	}
	return w.Names
}

// named is a name in a package.
type named struct {
	in   *Package
	name string
}

type visit struct {
	named
	decl *model.Decl
}

type walker struct {
	Names
	homes   map[*model.Unit]*Package
	taken   map[named]bool
	entered map[visit]bool
}

// claim takes a name for a part of d, if it is free and in d's package.
func (w *walker) claim(n named, d *model.Decl) bool {
	free := !w.taken[n] && w.homes[d.Unit] == n.in && naming.IsExported(n.name) && IsPlaced(d)
	w.taken[n] = w.taken[n] || free
	return free
}

// IsPlaced reports whether a config can point at a type: it has a schema of its own, in a file.
func IsPlaced(d *model.Decl) bool {
	return d.Node.Document != nil && d.Node.Document.Path != "" && (d.Role != model.Inline || d.Site.Parent.Node != d.Node)
}

func (w *walker) nameType(n named, d *model.Decl) {
	if w.Types[d] == "" && w.claim(n, d) {
		w.Types[d] = n.name
	}
}

// enter matches what is inside one of their types with what is inside one of ours.
func (w *walker) enter(n named, d *model.Decl) {
	if v := (visit{n, d}); !w.entered[v] {
		w.entered[v] = true
		if enum, ok := d.Shape.(*model.Enum); ok {
			w.nameConstants(n, d, enum)
		}
		w.match(n.in, n.in.underlying(n.name), d.Shape)
	}
}

func (w *walker) match(in *Package, x ast.Expr, shape model.Shape) {
	x = unstar(x)
	n, isNamed := w.resolve(in, x)
	switch s := shape.(type) {
	case *model.Ref:
		if isNamed {
			w.nameType(n, s.Decl)
			w.enter(n, s.Decl)
		} else {
			w.match(in, x, s.Decl.Shape)
		}
		return
	case *model.List, *model.Map:
		if isNamed {
			in, x = n.in, unstar(n.in.underlying(n.name))
		}
	}
	switch s := shape.(type) {
	case *model.List:
		if list, ok := x.(*ast.ArrayType); ok {
			w.match(in, list.Elt, s.Item.Shape)
		}
	case *model.Map:
		if members, ok := x.(*ast.MapType); ok {
			w.match(in, members.Value, s.Value.Shape)
		}
	case *model.Struct:
		w.matchFields(in, fieldsOf(x), s)
	}
}

// resolve returns the generated type that an expression names, if it names one.
func (w *walker) resolve(in *Package, x ast.Expr) (named, bool) {
	switch x := x.(type) {
	case *ast.Ident:
		return named{in, x.Name}, in.types[x.Name] != nil
	case *ast.SelectorExpr:
		var found *Package
		for _, p := range w.homes {
			if qualifier, ok := x.X.(*ast.Ident); ok && p != in && p.Name == qualifier.Name && p.types[x.Sel.Name] != nil && (found == nil || p.Dir < found.Dir) {
				found = p
			}
		}
		return named{found, x.Sel.Name}, found != nil
	}
	return named{}, false
}

func (w *walker) matchFields(in *Package, theirs []field, s *model.Struct) {
	for _, f := range s.Fields {
		i := slices.IndexFunc(theirs, func(t field) bool { return t.member == f.Name })
		if i < 0 {
			continue
		}
		name := theirs[i].name
		isGetter := slices.ContainsFunc(theirs, func(t field) bool { return "Get"+t.name == name })
		if w.Fields[f] == "" && naming.IsExported(name) && !naming.IsReservedIn(s, name) && !isGetter {
			w.Fields[f] = name
		}
		w.match(in, theirs[i].typ, f.Use.Shape)
	}
}

func (w *walker) nameConstants(n named, d *model.Decl, enum *model.Enum) {
	for _, name := range slices.Sorted(maps.Keys(n.in.constants)) {
		if k := n.in.constants[name]; k.typ == n.name && n.in.types[name] == nil {
			i := slices.IndexFunc(enum.Values, func(v *model.EnumValue) bool { return v.Value.Text == k.value })
			if i >= 0 && w.Constants[enum.Values[i]] == "" && w.claim(named{n.in, name}, d) {
				w.Constants[enum.Values[i]] = name
			}
		}
	}
}
