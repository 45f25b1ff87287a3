package gen

import (
	"maps"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/golang"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// steering is what the user has said about single schemas.
type steering struct {
	typeNames   map[*graph.Node]string
	namedAt     map[*graph.Node]setting
	fieldNames  map[*graph.Node]string
	fields      map[*graph.Node]golang.FieldOptions
	goTypes     map[*graph.Node]*model.GoType
	formatTypes map[string]*model.GoType

	constantNames map[*graph.Node]map[string]string // filled by nameConstants
	fieldSchemas  map[*graph.Node]bool              // filled by isField
}

// steer finds the schemas that the config's places name.
func (r *run) steer() error {
	r.steering = steering{
		typeNames: map[*graph.Node]string{}, namedAt: map[*graph.Node]setting{},
		fieldNames: map[*graph.Node]string{}, fields: map[*graph.Node]golang.FieldOptions{},
		goTypes: map[*graph.Node]*model.GoType{}, formatTypes: map[string]*model.GoType{},
	}
	for _, t := range r.targets {
		if at := t.written.get("root"); t.Root != "" {
			if len(t.roots) != 1 || t.roots[0].Node == nil {
				return at.blame(problem(t.Schemas[0], "%s needs exactly one schema that is more than definitions; use %s instead",
					at.either("--root", "root"), at.either("--name FILE#POINTER=NAME", "names")))
			}
			if err := r.nameType([]*graph.Node{t.roots[0].Node}, t.Root, at); err != nil {
				return err
			}
		}
		if err := eachPlace(r, t, t.Names, t.written.get("names"), r.nameType); err != nil {
			return err
		}
	}
	return nil
}

// eachPlace calls use with the schemas at each place of a map, which was written at at.
func eachPlace[T any](r *run, t *target, places map[string]T, at setting, use func([]*graph.Node, T, setting) error) error {
	for _, place := range slices.Sorted(maps.Keys(places)) {
		nodes, err := r.find(t, place)
		if err != nil {
			return at.key(place).blame(err)
		}
		if err := use(nodes, places[place], at.get(place)); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) nameType(nodes []*graph.Node, name string, at setting) error {
	if !naming.IsExported(name) {
		return at.blame(problem("", "%q cannot name a type; use letters and digits, starting with a capital", name))
	}
	for _, n := range nodes {
		r.typeNames[n], r.namedAt[n] = name, at
	}
	return nil
}

// find returns the schema at a place, and any copies of it.
func (r *run) find(t *target, place string) ([]*graph.Node, error) {
	file, pointer, hasHash := strings.Cut(place, "#")
	if pointer = unescapeFragment(pointer); !hasHash || strings.HasPrefix(place, "/") && !strings.Contains(place, "#/") {
		file, pointer = "", place
	}
	doc, err := r.findDocument(t, file, place)
	if err != nil {
		return nil, err
	}
	var found []*graph.Node
	for _, n := range r.graph.Nodes {
		if n.Document == doc && n.Pointer == pointer {
			found = append(found, n)
		}
	}
	if found != nil {
		return found, nil
	}

	// Say where the pointer leaves the document.
	at, advice := doc.Value, "a pointer looks like /properties/items or /$defs/item"
	for _, token := range strings.Split(pointer, "/")[min(1, len(pointer)):] {
		next := at.Find("/" + token)
		if next == nil {
			var names []string
			for _, m := range at.Members {
				names = append(names, m.Name)
			}
			if nearest, ok := impl.Nearest(token, names); ok {
				advice = "did you mean " + nearest + " for " + token + "?"
			}
			break
		}
		at = next
	}
	return nil, source.Errorf(at.Pos, "there is no schema at %q; %s", place, advice)
}

func (r *run) findDocument(t *target, file, place string) (*graph.Document, error) {
	if file == "" {
		doc := t.roots[0].Document
		if slices.ContainsFunc(t.roots, func(root *graph.Root) bool { return root.Document != doc }) {
			return nil, problem("", "%q does not say which schema it points into; write it as %s#%s", place, doc.Name, strings.TrimPrefix(place, "#"))
		}
		return doc, nil
	}
	var byName []*graph.Document
	seen := map[*graph.Document]bool{}
	for _, n := range r.graph.Nodes {
		if doc := n.Document; doc != nil && !seen[doc] {
			if seen[doc] = true; samePath(doc.Path, t.written.resolve(file)) {
				return doc, nil
			} else if doc.Name == file {
				byName = append(byName, doc)
			}
		}
	}
	if len(byName) != 1 {
		return nil, problem(file, "%q must name one of the schemas, or a file that they refer to; give its path", place)
	}
	return byName[0], nil
}

func (r *run) modelOptions() model.Options {
	o := model.Options{ExactNumbers: r.ExactNumbers, Named: map[*graph.Node]bool{}, FormatTypes: r.formatTypes}
	for n := range r.typeNames {
		o.Named[n] = true
	}
	if len(r.goTypes) > 0 {
		o.Custom = func(n *graph.Node) *model.GoType { return r.goTypes[n] }
	}
	return o
}

func (r *run) namingOptions() naming.Options {
	return naming.Options{Types: r.typeNames, Constants: r.constantNames, Initialisms: r.Initialisms, Fields: func(n *graph.Node) string { return r.fieldNames[n] }}
}

// checkNamesUsed refuses a name that the user gave to a schema that has no type of its own.
func (r *run) checkNamesUsed() error {
	used := map[string]bool{}
	for d, t := range r.goNames.Types {
		used[d.Node.Location()+" "+t.Name] = true
	}
	for _, n := range r.graph.Nodes {
		if name := r.typeNames[n]; name != "" && !used[n.Location()+" "+name] {
			if target := n.Referent(); target != n {
				return r.namedAt[n].blame(source.Errorf(n.Pos, "this schema only refers to another, so it has no type to name %s; name #%s instead", name, target.Pointer))
			}
			return r.namedAt[n].blame(source.Errorf(n.Pos, "this schema has no type of its own to name %s; name the schema around it instead", name))
		}
	}
	return nil
}

// keepOnly drops the types that Output.Only does not ask for.
func (r *run) keepOnly() error {
	var wanted []*model.Decl
	for _, t := range r.targets {
		byName := map[string]*model.Decl{}
		for _, u := range t.units {
			for _, d := range u.Decls {
				if byName[r.goNames.Types[d].Name] = d; len(t.Only) == 0 {
					wanted = append(wanted, d)
				} else if d.Node.IsDefinition && byName[d.Node.Definition] == nil {
					byName[d.Node.Definition] = d
				}
			}
		}
		for i, name := range t.Only {
			if byName[name] == nil {
				at, advice := t.written.get("only").item(i), "give the name of a root or a definition"
				if nearest, ok := impl.Nearest(name, slices.Sorted(maps.Keys(byName))); ok {
					advice = "did you mean " + nearest + "?"
				}
				return at.blame(problem("", "%s names no type %q; %s", at.either("--only", "only"), name, advice))
			}
			wanted = append(wanted, byName[name])
		}
	}
	r.model.Keep(wanted)
	return nil
}
