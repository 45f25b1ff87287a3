package migrate

import (
	"go/ast"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Names holds go-jsonschema's names for the parts of a model, as far as our code can bear them.
type Names struct {
	Types     map[*model.Decl]string
	Fields    map[*model.Field]string
	Constants map[*model.EnumValue]string
	// Maps has the names of maps to which the model gives no type of their own unless asked.
	Maps map[*graph.Node]string
}

// Match walks go-jsonschema's types and ours side by side. homes gives the package of each unit.
func Match(m *model.Model, homes map[*model.Unit]*Package) Names {
	w := &walker{homes: homes, taken: map[named]bool{}, entered: map[visit]bool{}, open: map[*model.Decl]bool{}, Names: Names{
		Types: map[*model.Decl]string{}, Fields: map[*model.Field]string{}, Constants: map[*model.EnumValue]string{},
		Maps: map[*graph.Node]string{},
	}}
	// Roots and definitions have the first claim to their names. An alias has none in go-jsonschema.
	var tops []visit
	for _, aliases := range []bool{false, true} {
		for _, u := range m.Units {
			for _, d := range u.Decls {
				if !isPlaced(d) {
					continue
				}
				_, isAlias := d.Shape.(*model.Ref)
				name := homes[u].tops[top{d.Node.Document.Path, d.Node.IsDefinition, d.Node.Definition}]
				if isAlias == aliases && name != "" && isTop(d) {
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

// isTop reports whether a type is that of a whole file, or of a definition such as /$defs/item.
func isTop(d *model.Decl) bool {
	depth := strings.Count(d.Node.Pointer, "/")
	isOwnDefinition := depth == 2 && d.Role == model.Definition
	return depth == 0 || isOwnDefinition
}

// named is a name in a package.
type named struct {
	in   *Package
	name string
}

func (n named) add(suffix string) named { return named{n.in, n.name + suffix} }

type visit struct {
	named
	decl *model.Decl
}

type walker struct {
	Names
	homes   map[*model.Unit]*Package
	taken   map[named]bool
	entered map[visit]bool
	open    map[*model.Decl]bool // being matched with a type that has no name
}

// claim takes a name for a part of d, if it is free and in d's package.
func (w *walker) claim(n named, d *model.Decl) bool {
	free := !w.taken[n] && w.homes[d.Unit] == n.in && naming.IsExported(n.name) && isPlaced(d)
	w.taken[n] = w.taken[n] || free
	return free
}

// isPlaced reports whether a config can point at a type's schema.
func isPlaced(d *model.Decl) bool { return d.Node.Document != nil && d.Node.Document.Path != "" }

func (w *walker) nameType(n named, d *model.Decl) {
	sharesSchema := d.Role == model.Inline && d.Site.Parent.Node == d.Node
	if w.Types[d] != "" || sharesSchema {
		return
	}
	if claimed := w.claim(n, d); claimed {
		w.Types[d] = n.name
	}
}

func (w *walker) nameMap(n named, schema *graph.Node) {
	if schema.Document == nil || w.taken[n] || w.Maps[schema] != "" || !naming.IsExported(n.name) {
		return
	}
	if slices.ContainsFunc(n.in.Documents, func(doc *graph.Document) bool { return doc.Path == schema.Document.Path }) {
		w.Maps[schema], w.taken[n] = n.name, true
	}
}

// enter matches what is inside one of their types with what is inside one of ours.
func (w *walker) enter(n named, d *model.Decl) {
	if v := (visit{n, d}); !w.entered[v] {
		w.entered[v] = true
		if enum, ok := d.Shape.(*model.Enum); ok {
			w.nameConstants(n, d, enum)
		}
		w.match(n, n.in.underlying(n.name), model.Use{Shape: d.Shape})
	}
}

// match pairs one of their type expressions with a place of ours. scope is the start of the names
// that go-jsonschema gives to the types within it.
func (w *walker) match(scope named, x ast.Expr, use model.Use) {
	x = unstar(x)
	n, isNamed := w.resolve(scope.in, x)
	if d := use.Decl(); d != nil && isNamed {
		w.nameType(n, d)
		w.enter(n, d)
		return
	} else if d != nil {
		if !w.open[d] {
			w.open[d] = true
			w.match(scope, x, model.Use{Shape: d.Shape})
			w.open[d] = false
		}
		return
	}
	if isNamed {
		scope, x = n, unstar(n.in.underlying(n.name))
	}
	switch s := use.Shape.(type) {
	case *model.List:
		if list, ok := x.(*ast.ArrayType); ok {
			w.match(scope.add("Elem"), list.Elt, s.Item)
		}
	case *model.Map:
		if members, ok := x.(*ast.MapType); ok {
			if isNamed && use.Schema != nil && use.Custom == nil {
				w.nameMap(n, use.Schema)
			}
			w.match(scope.add("Value"), members.Value, s.Value)
		}
	case *model.Struct:
		w.matchFields(scope, fieldsOf(x), s)
	case *model.Union:
		w.matchVariants(scope, s)
	}
}

// matchVariants finds the types that go-jsonschema declares for the branches of an anyOf, such as T_0.
func (w *walker) matchVariants(scope named, s *model.Union) {
	for _, v := range s.Variants {
		d := v.Use.Decl()
		if d == nil || d.Role != model.Inline {
			continue
		}
		list, position := path.Split(d.Node.Pointer)
		if branch := scope.add("_" + position); strings.HasSuffix(list, "/anyOf/") && scope.in.types[branch.name] != nil {
			w.nameType(branch, d)
			w.enter(branch, d)
		}
		// The only variant of its kind has the union's schema. It cannot be named, but its parts can.
		for i := range d.Node.AnyOf {
			if branch := scope.add("_" + strconv.Itoa(i)); scope.in.types[branch.name] != nil {
				w.enter(branch, d)
			}
		}
	}
}

// resolve returns the generated type that an expression names, if it names one.
func (w *walker) resolve(in *Package, x ast.Expr) (named, bool) {
	switch x := x.(type) {
	case *ast.Ident:
		return named{in, x.Name}, in.types[x.Name] != nil
	case *ast.SelectorExpr:
		qualifier, ok := x.X.(*ast.Ident)
		if !ok {
			break
		}
		var found *Package
		for _, p := range w.homes {
			declares := p != in && p.Name == qualifier.Name && p.types[x.Sel.Name] != nil
			comesFirst := found == nil || p.Dir < found.Dir
			if declares && comesFirst {
				found = p
			}
		}
		return named{found, x.Sel.Name}, found != nil
	}
	return named{}, false
}

func (w *walker) matchFields(scope named, theirs []field, s *model.Struct) {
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
		w.match(scope.add(name), theirs[i].typ, f.Use)
	}
}

func (w *walker) nameConstants(n named, d *model.Decl, enum *model.Enum) {
	for _, name := range slices.Sorted(maps.Keys(n.in.constants)) {
		if k := n.in.constants[name]; k.typ == n.name && n.in.types[name] == nil {
			i := slices.IndexFunc(enum.Values, func(v *model.EnumValue) bool { return v.Value.Text == k.value })
			if i < 0 || w.Constants[enum.Values[i]] != "" {
				continue
			}
			if claimed := w.claim(named{n.in, name}, d); claimed {
				w.Constants[enum.Values[i]] = name
			}
		}
	}
}
