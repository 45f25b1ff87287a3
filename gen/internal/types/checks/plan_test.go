package checks_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Each case is a schema and the checks of its root's type, parted by semicolons. The notation is:
//
//	a       the field a is there, and "no a" that it is not
//	a{T}    it is there, and passes T
//	a?{T}   it passes T if it is there
//	[a]     the same for an entry of a map or an extra member, and <a> for a variant
//	T else engine(K)   a value that fails T is left to the engine, which evaluates the keyword K
var cases = []struct{ rule, schema, want string }{
	{"a type vouches for its kind", `{"type": "string"}`, ``},
	{"the bounds of a scalar are left", `{"type": "string", "minLength": 1, "pattern": "^a"}`, `size >= 1; /^a/`},
	{"a keyword for another kind is dropped", `{"type": "integer", "minimum": 1, "minLength": 1}`, `>= 1`},
	{"a rule that is written twice is checked once", `{"type": "string", "allOf": [{"maxLength": 2}, {"maxLength": 2}]}`, `size <= 2`},
	{"an enum has only valid values", `{"enum": ["a", "bb"], "minLength": 2}`, ``},
	{"a pattern that may run out of steps falls back on the engine", `{"type": "string", "pattern": "^(a*)\\1$"}`, `/^(a*)\1$/ else engine(all)`},
	{"the only branch of a kind counts as the schema's own", `{"type": "string", "anyOf": [{"type": "null"}, {"maxLength": 2}]}`, `size <= 2`},

	{"a struct vouches for its members", object(`"required": ["a"], "additionalProperties": false`), ``},
	{"a count is a test", object(`"minProperties": 1`), `size >= 1`},
	{"unless the required members reach it", object(`"required": ["a"], "minProperties": 1`), ``},
	{"or a closed struct cannot pass it", object(`"additionalProperties": false, "maxProperties": 3`), ``},
	{"a dependency is a test on presence", object(`"dependentRequired": {"a": ["b"]}`), `any(no a, b)`},
	{"one on a required member is met", object(`"required": ["b"], "dependentRequired": {"a": ["b"]}`), ``},
	{"anyOf over required", object(`"anyOf": [{"required": ["a"]}, {"required": ["b"]}]`), `any(a, b)`},
	{"oneOf over required", object(`"oneOf": [{"required": ["a"]}, {"required": ["b"]}]`), `one(a, b)`},
	{"not over required", object(`"not": {"required": ["a", "b"]}`), `any(no a, no b)`},
	{"a member without a field is looked for among the extra ones", object(`"not": {"required": ["z"]}`), `no [z]`},
	{"a closed struct cannot have it", object(`"additionalProperties": false, "not": {"required": ["z"]}`), ``},
	{"a condition on a tag tests the field", object(`"if": {"properties": {"kind": {"const": "x"}}}, "then": {"required": ["a"]}`), `any(kind{not "x"}, a)`},
	{"a branch may constrain a field further", object(`"if": {"required": ["a"]}, "then": {"properties": {"b": {"minimum": 1}}}`), `any(no a, b?{>= 1})`},
	{"a member of a branch is extra only if it does not fit", object(`"if": {"required": ["a"]}, "then": {"properties": {"z": {"type": "string"}}}`), `any(no a, no [z])`},
	{"what a branch may have evaluated is left to the engine",
		object(`"if": {"required": ["a"]}, "then": {"properties": {"z": true}}, "unevaluatedProperties": false`), `no z else engine(all)`},

	{"a map is asked for its entries", `{"type": "object", "additionalProperties": {"type": "integer"}, "not": {"required": ["a"]}}`, `no [a]`},
	{"scalars are compared as they are", `{"type": "array", "items": {"type": "string"}, "uniqueItems": true}`, `unique`},
	{"objects are compared by their text", `{"type": "array", "items": {"type": "object"}, "uniqueItems": true}`, `size <= 1 else engine(uniqueItems)`},
	{"contains counts the items", `{"type": "array", "items": {"type": "integer"}, "contains": {"minimum": 5}}`, `count(>= 5) >= 1`},

	{"a tag settles its oneOf", `{"oneOf": [` + tagged("x") + `,` + tagged("y") + `]}`, ``},
	{"any variant satisfies an anyOf", `{"anyOf": [` + shape("a", true) + `,` + shape("b", true) + `]}`, ``},
	{"closed variants of a oneOf rule each other out", `{"oneOf": [` + shape("a", false) + `,` + shape("b", false) + `]}`, ``},
	{"an open one must lack what the other requires", `{"oneOf": [` + shape("a", true) + `,` + shape("b", true) + `]}`, `all(<a>?{any(no [b], [b]{not string})}, <b>?{any(no [a], [a]{not string})})`},
}

// object has the optional members a, b and kind, and some more keywords.
func object(keywords string) string {
	return `{"type": "object", "properties": {"a": {"type": "string"}, "b": {"type": "integer"}, "kind": {"enum": ["x", "y"]}}, ` + keywords + `}`
}

func tagged(tag string) string {
	return fmt.Sprintf(`{"type": "object", "required": ["kind"], "properties": {"kind": {"const": %q}}}`, tag)
}

// shape is an object that requires one member.
func shape(name string, isOpen bool) string {
	return fmt.Sprintf(`{"type": "object", "required": [%q], "properties": {%[1]q: {"type": "string"}}, "additionalProperties": %v}`, name, isOpen)
}

func TestPlan(t *testing.T) {
	for _, c := range cases {
		m := modelOf(t, c.schema)
		plan := checks.NewPlan(m, func(*model.Field) bool { return false })
		if got := describeChecks(plan.OfDecl(m.Units[0].Root)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.rule, got, c.want)
		}
	}
}

// There are too many branches to show of each that it fails.
func TestOptionalTagSettlesItsOneOf(t *testing.T) {
	var branches []string
	for i := range 20 {
		branches = append(branches, fmt.Sprintf(`{"properties": {"kind": {"const": "k%d"}, "m%[1]d": {"type": "string"}}}`, i))
	}
	m := modelOf(t, `{"type": "object", "oneOf": [`+strings.Join(branches, ",")+`]}`)
	plan := checks.NewPlan(m, func(*model.Field) bool { return false })
	got := describeChecks(plan.OfDecl(m.Units[0].Root))
	if strings.Count(got, "{kind}") != len(branches) || !strings.HasSuffix(got, "else engine(oneOf)") {
		t.Errorf("each variant should pass if it has its tag; got %s", got)
	}
}

func TestFieldThatCannotShowAbsence(t *testing.T) {
	m := modelOf(t, object(`"not": {"required": ["a"]}, "dependentRequired": {"b": ["a"]}`))
	plan := checks.NewPlan(m, func(f *model.Field) bool { return f.Name == "a" })
	const want = `no b else engine(all); fail else engine(not)`
	if got := describeChecks(plan.OfDecl(m.Units[0].Root)); got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

var partNames = map[impl.Keywords]string{
	impl.AllKeywords: "all", impl.AnyOf: "anyOf", impl.OneOf: "oneOf", impl.Not: "not",
	impl.IfThenElse: "if", impl.UniqueItems: "uniqueItems", impl.Contains: "contains",
}

func describeChecks(all []checks.Check) string {
	texts := make([]string, len(all))
	for i, c := range all {
		texts[i] = describe(c.Sure)
		if !c.Exact {
			texts[i] += " else engine(" + partNames[c.Part] + ")"
		}
	}
	return strings.Join(texts, "; ")
}

func describeEach(name string, tests []checks.Test) string {
	texts := make([]string, len(tests))
	for i, t := range tests {
		texts[i] = describe(t)
	}
	return name + "(" + strings.Join(texts, ", ") + ")"
}

func describe(t checks.Test) string {
	switch t := t.(type) {
	case checks.Verdict:
		return [...]string{checks.Fail: "fail", checks.Pass: "pass", checks.Unknown: "unknown"}[t]
	case checks.All:
		return describeEach("all", t)
	case checks.Any:
		return describeEach("any", t)
	case checks.One:
		return describeEach("one", t)
	case checks.Not:
		return "not " + describe(t.Test)
	case checks.Within:
		return describeWithin(t)
	case checks.Among:
		texts := make([]string, len(t.Values))
		for i, v := range t.Values {
			texts[i] = string(v.JSON())
		}
		return strings.Join(texts, "|")
	case checks.OfKind:
		return strings.Join(graph.KindNames(t.Kinds), "|")
	case checks.Size:
		return fmt.Sprint("size ", t.Operator, " ", t.N)
	case checks.Compare:
		return string(t.Operator) + " " + t.Literal
	case checks.Matches:
		return "/" + t.Pattern.Source + "/"
	case checks.CountItems:
		return fmt.Sprintf("count(%s) %s %d", describe(t.Test), t.Operator, t.N)
	case checks.EachEntry:
		return fmt.Sprintf("each(%s: %s)", describe(t.Key), describe(t.Test))
	case checks.Unique:
		return "unique"
	default:
		return fmt.Sprintf("%T", t)
	}
}

func describeWithin(t checks.Within) string {
	var part string
	switch step := t.Step.(type) {
	case checks.ToField:
		part = step.Field.Name
	case checks.ToEntry:
		part = "[" + step.Name + "]"
	case checks.ToVariant:
		part = "<" + strings.Join(step.Variant.Members, ",") + ">"
	default:
		part = fmt.Sprintf("%T", step)
	}
	switch {
	case t.Needed && t.Test == checks.Pass:
		return part
	case t.Needed:
		return part + "{" + describe(t.Test) + "}"
	case t.Test == checks.Fail:
		return "no " + part
	default:
		return part + "?{" + describe(t.Test) + "}"
	}
}
