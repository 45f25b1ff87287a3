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

// Package is one Go package that the other generator makes.
type Package struct {
	API
	Name string
	Dir  string
	// Files lists where its code goes. "-" is standard output, for which Dir is a guess.
	Files     []string
	Documents []*graph.Document

	// tops has the names of the types of roots and definitions.
	tops map[top]string
	// branchName returns the name of the type for a branch that is written inside a union.
	branchName func(union, position string) string
}

// top is the root of a document, or one of its definitions.
type top struct {
	path         string
	isDefinition bool
	definition   string
}

func topOf(n *graph.Node) top { return top{n.Document.Path, n.IsDefinition, n.Definition} }

// Names holds the other generator's names for the parts of a model, as far as our code can bear them.
type Names struct {
	Types     map[*model.Decl]string
	Fields    map[*model.Field]string
	Constants map[*model.EnumValue]string
	// Maps has the names of maps to which the model gives no type of their own unless asked.
	Maps map[*graph.Node]string
}

func newNames() Names {
	return Names{
		Types: map[*model.Decl]string{}, Fields: map[*model.Field]string{}, Constants: map[*model.EnumValue]string{},
		Maps: map[*graph.Node]string{},
	}
}

// Match walks the other generator's types and ours side by side. homes gives the package of each unit.
func Match(m *model.Model, homes map[*model.Unit]*Package) Names {
	w := &walker{homes: homes, taken: map[named]bool{}, entered: map[visit]bool{}, open: map[*model.Decl]bool{}, Names: newNames()}
	// Roots and definitions have the first claim to their names. An alias has none in go-jsonschema.
	var tops []visit
	for _, aliases := range []bool{false, true} {
		for _, u := range m.Units {
			for _, d := range u.Decls {
				if !isPlaced(d) {
					continue
				}
				_, isAlias := d.Shape.(*model.Ref)
				name := homes[u].tops[topOf(d.Node)]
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
// An API description has its definitions at any depth.
func isTop(d *model.Decl) bool {
	depth := strings.Count(d.Node.Pointer, "/")
	isOwnDefinition := (depth == 2 || d.Node.Document.IsDescribed) && d.Role == model.Definition
	return depth == 0 || isOwnDefinition
}

// named is a name in a package.
type named struct {
	in   *Package
	name string
}

func (n named) add(suffix string) named { return named{n.in, n.name + suffix} }

func (n named) branch(position string) named { return named{n.in, n.in.branchName(n.name, position)} }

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
	if w.Types[d] != "" || sharesSchema || d.IsCommon {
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
		if values := model.Values(d.Shape); values != nil {
			w.nameConstants(n, d, values)
			// Where we have one enum for a union of enums and strings, they have the constants in its branches.
			for _, branch := range branchesOf(n, d.Node) {
				w.nameConstants(branch, d, values)
			}
		}
		w.match(n, n.in.underlying(n.name), model.Use{Shape: d.Shape})
	}
}

// match pairs one of their type expressions with a place of ours. scope is the start of the names
// that they give to the types within it.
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

// matchVariants finds the types that they declare for the branches of a union, such as T_0.
func (w *walker) matchVariants(scope named, s *model.Union) {
	for _, v := range s.Variants {
		d := v.Use.Decl()
		if d == nil || d.Role != model.Inline {
			continue
		}
		list, position := path.Split(d.Node.Pointer)
		isBranch := strings.HasSuffix(list, "/anyOf/") || strings.HasSuffix(list, "/oneOf/")
		if branch := scope.branch(position); isBranch && scope.in.types[branch.name] != nil {
			w.nameType(branch, d)
			w.enter(branch, d)
		}
		// The only variant of its kind has the union's schema. It cannot be named, but its parts can.
		for _, branch := range branchesOf(scope, d.Node) {
			w.enter(branch, d)
		}
	}
}

// branchesOf returns the types that they declare for the branches of a schema.
func branchesOf(union named, schema *graph.Node) (found []named) {
	for i := range max(len(schema.AnyOf), len(schema.OneOf)) {
		if branch := union.branch(strconv.Itoa(i)); union.in.types[branch.name] != nil {
			found = append(found, branch)
		}
	}
	return found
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
		isTaken := slices.ContainsFunc(s.Fields, func(other *model.Field) bool { return w.Fields[other] == name })
		if w.Fields[f] == "" && naming.IsExported(name) && !naming.IsReservedIn(s, name) && !isGetter && !isTaken {
			w.Fields[f] = name
		}
		w.match(scope.add(name), theirs[i].typ, f.Use)
	}
}

func (w *walker) nameConstants(n named, d *model.Decl, values []*model.EnumValue) {
	for _, name := range slices.Sorted(maps.Keys(n.in.constants)) {
		if k := n.in.constants[name]; k.typ == n.name && n.in.types[name] == nil {
			i := slices.IndexFunc(values, func(v *model.EnumValue) bool { return v.Value.Text == k.value })
			if i < 0 || w.Constants[values[i]] != "" {
				continue
			}
			if claimed := w.claim(named{n.in, name}, d); claimed {
				w.Constants[values[i]] = name
			}
		}
	}
}
