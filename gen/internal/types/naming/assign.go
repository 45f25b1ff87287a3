package naming

import (
	"go/token"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// Options holds what the user has said about names.
type Options struct {
	// Types has the names given to types, by the schema that each is written as.
	Types map[*graph.Node]string
	// Fields returns the Go name given to the member that a schema declares, or "". It may be nil.
	Fields func(*graph.Node) string
	// SuggestedTypes and SuggestedFields are like those two, and come after them. A name that is taken gets a suffix.
	SuggestedTypes, SuggestedFields map[*graph.Node]string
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
	spellers map[*Policy]speller
	language conventions
	names    *Names
	problems source.Diagnostics

	// The package that is being named, and its top level.
	pkg   Package
	scope *scope
	// titled has the inline types that are named after their titles.
	titled map[*model.Decl]bool
	// fillers has the word, Item or Value, that ends the name of an inline type for want of a singular.
	fillers map[*model.Decl]string
}

// Assign names all that the packages declare.
func Assign(packages []Package, language Language, o Options) (*Names, error) {
	n := newNamer(languages[language], o)
	// Variants are named after types that may lie in other packages, so all types come first.
	scopes := make([]*scope, len(packages))
	for i, p := range packages {
		scopes[i] = newScope(n.language.runtimeNames...)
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
		n.nameAliasConstants()
		n.nameHelpers()
		n.nameExports()
	}
	if n.problems != nil {
		return nil, n.problems
	}
	return n.names, nil
}

func newNamer(language conventions, o Options) *namer {
	n := &namer{Options: o, language: language, spellers: map[*Policy]speller{}, fillers: map[*model.Decl]string{}}
	if language.keepsCapitals {
		for _, p := range []*Policy{firstPolicy, tidyPolicy} {
			n.spellers[p] = newSpeller(p.initialisms, o.Initialisms)
		}
	}
	n.names = &Names{
		Types:          map[*model.Decl]*Type{},
		Fields:         map[*model.Field]*Member{},
		Extras:         map[*model.Extra]*Member{},
		Variants:       map[*model.Variant]*Member{},
		Constants:      map[*model.EnumValue]string{},
		AliasConstants: map[*model.Decl][]string{},
	}
	return n
}

// spell spells a text for the name of a type, or of a part of it.
func (n *namer) spell(d *model.Decl, text string, how detail) string {
	return n.spellers[policyOf(d)].spell(text, how)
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
	isForeign := func(r rune) bool { return r != '_' && !isWordPart(r) }
	return token.IsIdentifier(name) && token.IsExported(name) && !strings.ContainsFunc(name, isForeign)
}
