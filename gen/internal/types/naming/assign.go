package naming

import (
	"go/token"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// Language is the language to name things in.
type Language uint8

// The languages.
const (
	Go Language = iota
	TypeScript
)

// Options holds what the user has said about names.
type Options struct {
	// Types has the names given to types, by the schema that each is written as.
	Types map[*graph.Node]string
	// Fields returns the Go name given to the member that a schema declares, or "". It may be nil.
	Fields func(*graph.Node) string
	// Constants has the Go names given to the values of enums, by schema and by the value's text.
	Constants map[*graph.Node]map[string]string
	// Initialisms are written as given, in addition to Go's usual ones.
	Initialisms []string
}

// Package is the units that share a Go package or a TypeScript folder.
type Package struct {
	Units []*model.Unit
	// Prefix starts the names of a root's inline types with the root's.
	Prefix bool
	// Exports lists the titles of the APIs that the roots are exported for.
	Exports []string
}

type namer struct {
	Options
	speller
	language Language
	names    *Names
	problems source.Diagnostics

	pkg   Package
	scope *scope
}

// Assign names all that the packages declare.
func Assign(packages []Package, language Language, o Options) (*Names, error) {
	n := &namer{Options: o, language: language, speller: newSpeller(), names: &Names{
		Types: map[*model.Decl]*Type{}, Fields: map[*model.Field]*Member{}, Extras: map[*model.Extra]*Member{},
		Variants: map[*model.Variant]*Member{}, Constants: map[*model.EnumValue]string{},
	}}
	if language == Go {
		n.speller = newSpeller(goInitialisms, o.Initialisms)
	}
	// Variants are named after types that may lie in other packages, so all types come first.
	scopes := make([]*scope, len(packages))
	for i, p := range packages {
		if scopes[i] = newScope(); language == TypeScript {
			scopes[i] = newScope("ValidationError", "LimitError", "ExtractError", "Violation", "JsonValue", "Object")
		}
		n.pkg, n.scope = p, scopes[i]
		n.grantGivenConstants()
		n.nameTypes()
	}
	for i, p := range packages {
		n.pkg, n.scope = p, scopes[i]
		for _, d := range p.decls() {
			n.nameMembers(d)
		}
		n.nameConstants()
		n.nameHelpers()
		n.nameExports()
	}
	if n.problems != nil {
		return nil, n.problems
	}
	return n.names, nil
}

func (p Package) decls() []*model.Decl {
	var all []*model.Decl
	for _, u := range p.Units {
		all = append(all, u.Decls...)
	}
	return all
}

// IsExported reports whether a name that the user gave can be that of a type or a field.
func IsExported(name string) bool {
	return token.IsIdentifier(name) && token.IsExported(name) && !strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !isWordPart(r) })
}

func (n *namer) nameConstants() {
	var claims []*claim
	var done []func()
	for _, d := range n.pkg.decls() {
		enum, ok := d.Shape.(*model.Enum)
		if !ok {
			continue
		}
		prefix := n.names.Types[d].Name
		var own []*claim
		for _, value := range enum.Values {
			if n.names.Constants[value] != "" {
				continue
			}
			text := value.Value.Text
			if value.Value.Kind == source.Number {
				if text = numberText(text); model.IsShortTitle(value.Doc.Title) {
					text = value.Doc.Title
				}
			}
			c := &claim{rank: rankConstant, text: text, suffix: "Value", place: prefix + " " + value.Value.Text, result: new(string)}
			c.spell = func(d detail) string {
				if n.language == Go {
					return join(prefix, n.spell(text, d))
				}
				return objectKey(n.spell(text, d))
			}
			own = append(own, c)
			done = append(done, func() { n.names.Constants[value] = *c.result })
		}
		if n.language == Go {
			claims = append(claims, own...)
		} else {
			newScope().grant(own)
		}
	}
	n.scope.grant(claims)
	for _, f := range done {
		f()
	}
}

// objectKey makes a spelling fit to follow a dot.
func objectKey(name string) string {
	if !token.IsIdentifier(name) {
		return "_" + name
	}
	return name
}

func (n *namer) nameHelpers() {
	var claims []*claim
	add := func(result *string, name, suffix string, owner *Type) {
		claims = append(claims, &claim{rank: rankHelper, text: name, spell: fixed(name), suffix: suffix, place: owner.Name, result: result})
	}
	for _, d := range n.pkg.decls() {
		t := n.names.Types[d]
		shape := d.Shape
		if alias, ok := shape.(*model.Ref); ok {
			shape = alias.Decl.Shape
		}
		_, isStruct := shape.(*model.Struct)
		_, isEnum := shape.(*model.Enum)
		union, isUnion := d.Shape.(*model.Union)
		if _, aliased := shape.(*model.Union); isStruct || aliased && n.language == Go {
			add(&t.Builder, t.Name+"Builder", "Type", t)
			add(&t.New, map[Language]string{Go: "New", TypeScript: "new"}[n.language]+t.Name, "Builder", t)
		}
		if n.language == TypeScript {
			add(&t.Parse, "parse"+t.Name, "Json", t)
			add(&t.Is, "is"+t.Name, "Value", t)
			add(&t.Validate, "validate"+t.Name, "Value", t)
			add(&t.Schema, t.Name+"Schema", "Object", t)
			continue
		}
		if d.Role != model.Inline || n.given(d) != "" {
			add(&t.Parse, "Parse"+t.Name, "JSON", t)
		}
		if isEnum {
			add(&t.Values, t.Name+"Values", "List", t)
		}
		if isUnion {
			add(&t.VariantType, t.Name+"Variant", "Kind", t)
			for _, v := range union.Variants {
				m := n.names.Variants[v]
				add(&m.Constant, t.Name+"Variant"+m.Field, "Kind", t)
			}
		}
	}
	n.scope.grant(claims)
}
