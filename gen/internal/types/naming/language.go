package naming

import (
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// Language is the language to name things in.
type Language uint8

// The languages.
const (
	Go Language = iota
	TypeScript
)

// conventions is all that naming knows of one language.
type conventions struct {
	// keepsCapitals says that initialisms stay in one case, as in UserID and CIDR, and not UserId and Cidr.
	keepsCapitals bool
	// runtimeNames are taken in every package.
	runtimeNames []string

	// renamesMembers says that a member becomes a field with a getter, which the user may name. Otherwise
	// it keeps its JSON name, and only its setters are named here.
	renamesMembers bool
	// methods are taken in every struct.
	methods []string
	// verb spells the word that a function's name starts with.
	verb func(string) string

	// hasConstants says that an enum's values are constants of the package, which the user may name.
	// Otherwise they are keys of an object for that enum.
	hasConstants bool
	// buildsUnions says that unions have builders, as structs do. Otherwise only those do that set tags.
	buildsUnions bool
	// typeHelpers lists what is declared beside a type, apart from its builder.
	typeHelpers func(*namer, *model.Decl) []helper
	// parsesExports says that an export has a parse function beside it, and not as a method.
	parsesExports bool
}

var languages = [...]conventions{
	Go: {
		keepsCapitals:  true,
		renamesMembers: true,
		methods:        structMethods,
		verb:           func(word string) string { return word },
		hasConstants:   true,
		buildsUnions:   true,
		typeHelpers:    (*namer).goHelpers,
		parsesExports:  true,
	},
	TypeScript: {
		runtimeNames: []string{"ValidationError", "LimitError", "ExtractError", "Violation", "JsonValue", "Object"},
		verb:         strings.ToLower,
		typeHelpers:  (*namer).typeScriptHelpers,
	},
}

func (n *namer) goHelpers(d *model.Decl) []helper {
	t := n.names.Types[d]
	var helpers []helper
	if d.Role != model.Inline || n.given(d) != "" {
		helpers = append(helpers, helper{&t.Parse, "Parse" + t.Name, "JSON"})
	}
	if model.Values(throughAlias(d)) != nil {
		helpers = append(helpers, helper{&t.Values, t.Name + "Values", "List"})
	}
	if union, ok := throughAlias(d).(*model.Union); ok && union.OfScalars() {
		t.From = make([]string, len(union.Variants))
		for i, v := range union.Variants {
			helpers = append(helpers, helper{&t.From[i], t.Name + "From" + n.variantWord(d, v), "Value"})
		}
	}
	if union, ok := d.Shape.(*model.Union); ok && !union.IsByKind() {
		helpers = append(helpers, helper{&t.VariantType, t.Name + Variant, "Kind"})
		for _, v := range union.Variants {
			m := n.names.Variants[v]
			helpers = append(helpers, helper{&m.Constant, t.Name + Variant + m.Field, "Kind"})
		}
	}
	return helpers
}

func (n *namer) typeScriptHelpers(d *model.Decl) []helper {
	t := n.names.Types[d]
	return []helper{
		{&t.Parse, "parse" + t.Name, "Json"},
		{&t.Is, "is" + t.Name, "Value"},
		{&t.Validate, "validate" + t.Name, "Value"},
		{&t.Schema, t.Name + "Schema", "Object"},
		{&t.Redact, "redact" + t.Name, "Value"},
	}
}
