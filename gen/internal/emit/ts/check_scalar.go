package ts

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// fewValues is how many comparisons are faster than a look-up.
const fewValues = 10

// simple says that s is of one of the kinds, and passes a guard's tests for strings and numbers.
func (w *checkWriter) simple(g *checks.Guard, kinds graph.Kinds, s subject) condition {
	if g.Values != nil {
		return w.among(g.Values, s)
	}
	v := s.code
	isString := compare("typeof "+v, "===", `"string"`)
	asString := and(w.conditions(g.Strings, s.again().as(impl.String))...)
	asNumber := w.numberTests(g.Numbers, s.again().as(impl.Number))
	if kinds == impl.AnyKind {
		isNumber := compare("typeof "+v, "===", `"number"`)
		return and(s.isJSON(), or(isString.not(), asString), or(isNumber.not(), asNumber))
	}

	var terms []condition
	if kinds&impl.String != 0 {
		terms = append(terms, and(isString, asString))
	}
	switch kinds & impl.Number {
	case impl.Number:
		terms = append(terms, and(call("guard.isNumber", v), asNumber))
	case impl.Integer:
		terms = append(terms, and(call("guard.isInteger", v), asNumber))
	case impl.Fraction:
		terms = append(terms, and(call("guard.isNumber", v), compare(v+" % 1", "!==", 0), asNumber))
	}
	isArray, isObject := call("guard.isJsonArray", v, s.depth), call("guard.isJsonObject", v, s.depth)
	if s.skims {
		isArray, isObject = w.isList(s), w.isObject(&checks.ObjectGuard{}, subject{code: v, depth: uncounted})
	}
	for _, other := range []struct {
		kind graph.Kinds
		test condition
	}{
		{impl.Boolean, compare("typeof "+v, "===", `"boolean"`)},
		{impl.Null, compare(v, "===", "null")},
		{impl.Array, isArray},
		{impl.Object, isObject},
	} {
		if kinds&other.kind != 0 {
			terms = append(terms, other.test)
		}
	}
	return or(terms...)
}

// numberTests prints two bounds that meet as one comparison, since linters take them for a mistake.
func (w *checkWriter) numberTests(tests []checks.Test, s subject) condition {
	terms := w.conditions(tests, s)
	for i, t := range tests {
		least, ok := t.(checks.Compare)
		if !ok || least.Operator != checks.AtLeast {
			continue
		}
		if most := slices.Index(terms, compare(s.code, "<=", number(least.Literal))); most >= 0 {
			terms[most] = always
			terms[i] = compare(s.code, "===", number(least.Literal))
			break
		}
	}
	return and(terms...)
}

// onKind prints a test on one kind of value, which s is known to have. ok is false if that takes statements.
func (w *checkWriter) onKind(t checks.Test, s subject) (c condition, ok bool) {
	switch t := t.(type) {
	case checks.Size:
		if t.Of == impl.String {
			return length(t, s.code), true
		}
		return compare(s.code+".length", string(t.Operator), t.N), t.Of == impl.Array
	case checks.Matches:
		return call(w.matcher(t.Pattern, w.labels.of(s.schema))+".test", s.code), true
	case checks.HasFormat:
		return call(w.format(t.Format), s.code), true
	case checks.Compare:
		return compare(s.code, string(t.Operator), number(t.Literal)), true
	case checks.MultipleOf:
		return call("guard.isMultipleOf", s.code, quote(t.Literal)), true
	case checks.OnlyDigits:
		return always, true // JSON.parse does not keep how a number was written
	case checks.Unique:
		return call("guard.isUnique", s.code), true
	case checks.UniqueBy:
		return call("guard.isUniqueBy", s.code, "["+strings.Join(quoteAll(t.Names), ", ")+"]"), true
	case checks.Has:
		return has(s, t.Name), true
	case checks.Member:
		return has(s, t.Name).not(), t.Test == checks.Fail
	default:
		return never, false
	}
}

func length(t checks.Size, text string) condition {
	switch {
	case t.Operator == checks.AtMost:
		return call("guard.maxLength", text, strconv.Itoa(t.N))
	case t.N == 1:
		return compare(text+".length", ">", 0)
	default:
		return call("guard.minLength", text, strconv.Itoa(t.N))
	}
}

// among says that s equals one of the values.
func (w *checkWriter) among(values []*source.Value, s subject) condition {
	var scalars []string
	var containers []condition
	for _, v := range values {
		if v.Kind == source.Array || v.Kind == source.Object {
			containers = append(containers, call("guard.equal", s.code, literal(v)))
		} else {
			scalars = append(scalars, literal(v))
		}
	}
	var terms []condition
	if len(scalars) > fewValues {
		terms = append(terms, call(w.set(scalars, s.schema)+".has", s.code))
	} else {
		for _, code := range scalars {
			terms = append(terms, compare(s.code, "===", code))
		}
	}
	return or(or(terms...), and(s.isAllJSON(), or(containers...)))
}

// set names the constant that holds the values of a long enum.
func (w *checkWriter) set(values []string, n *graph.Node) string {
	list := array(values)
	if w.sets[list] == "" {
		code := list
		if name := w.enumOf(n, values); name != "" {
			code = "/* @__PURE__ */ Object.values(" + name + ")"
		}
		name := w.private.unique("values$" + w.labels.of(n))
		w.sets[list] = w.offerConstant(name, "/* @__PURE__ */ guard.setOf("+code+")")
	}
	return w.sets[list]
}

// asParsed drops a fraction of zeros, which draft 4 would hold against an integer but JSON.parse
// does not keep.
func asParsed(v *source.Value) *source.Value {
	if v.Kind != source.Number || !wholeNumber.MatchString(v.Text) {
		return v
	}
	return &source.Value{Kind: source.Number, Text: wholeNumber.ReplaceAllString(v.Text, "$1")}
}

var wholeNumber = regexp.MustCompile(`^(-?\d+)\.0+$`)
