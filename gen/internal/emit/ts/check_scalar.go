package ts

import (
	"regexp"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// plain says that v is of one of the kinds, and obeys the keywords for strings and numbers.
func (w *checkWriter) plain(n *graph.Node, kinds graph.Kinds, v, depth string) condition {
	if kinds != 0 && checks.Listed(n) != nil {
		return w.enum(n).condition(v, depth)
	}
	isString := compare("typeof "+v, "===", `"string"`)
	if kinds == impl.AnyKind {
		isNumber := compare("typeof "+v, "===", `"number"`)
		return and(isJSON(v, depth), or(isString.not(), w.stringRules(n.String, v)), or(isNumber.not(), numberRules(n.Number, v)))
	}
	var terms []condition
	if kinds&impl.String != 0 {
		terms = append(terms, and(isString, w.stringRules(n.String, v)))
	}
	switch isNumber, isInteger := call("guard.isNumber", v), call("guard.isInteger", v); kinds & impl.Number {
	case impl.Number:
		terms = append(terms, and(isNumber, numberRules(n.Number, v)))
	case impl.Integer:
		terms = append(terms, and(isInteger, numberRules(n.Number, v)))
	case impl.Fraction:
		terms = append(terms, and(isNumber, compare(v+" % 1", "!==", 0), numberRules(n.Number, v)))
	}
	for _, other := range []struct {
		kind graph.Kinds
		test condition
	}{
		{impl.Boolean, compare("typeof "+v, "===", `"boolean"`)},
		{impl.Null, compare(v, "===", "null")},
		{impl.Array, call("guard.isJsonArray", v, depth)},
		{impl.Object, call("guard.isJsonObject", v, depth)},
	} {
		if kinds&other.kind != 0 {
			terms = append(terms, other.test)
		}
	}
	return or(terms...)
}

func (w *checkWriter) stringRules(r graph.StringRules, v string) condition {
	var terms []condition
	if r.MinLength == 1 {
		terms = append(terms, compare(v+".length", ">", 0))
	} else if r.MinLength > 1 {
		terms = append(terms, call("guard.minLength", v, strconv.Itoa(r.MinLength)))
	}
	if r.MaxLength != nil {
		terms = append(terms, call("guard.maxLength", v, strconv.Itoa(*r.MaxLength)))
	}
	if r.Pattern != nil {
		terms = append(terms, call(w.matcher(r.Pattern)+".test", v))
	}
	if r.Format != nil {
		terms = append(terms, call(w.format(r.Format), v))
	}
	return and(terms...)
}

func numberRules(r graph.NumberRules, v string) condition {
	var terms []condition
	if r.Minimum != "" && r.Maximum != "" && number(r.Minimum) == number(r.Maximum) {
		terms = append(terms, compare(v, "===", number(r.Minimum)))
		r.Minimum, r.Maximum = "", ""
	}
	for _, bound := range [][2]string{{">=", r.Minimum}, {">", r.ExclusiveMinimum}, {"<=", r.Maximum}, {"<", r.ExclusiveMaximum}} {
		if bound[1] != "" {
			terms = append(terms, compare(v, bound[0], number(bound[1])))
		}
	}
	if r.MultipleOf != "" {
		terms = append(terms, call("guard.isMultipleOf", v, quote(r.MultipleOf)))
	}
	return and(terms...)
}

// enum is the values of a const or an enum that obey the rest of their schema, as code.
type enum struct {
	scalars, containers []string
	set                 string // stands for the scalars where they are many
}

// fewValues is how many comparisons are faster than a look-up.
const fewValues = 10

func (w *checkWriter) enum(n *graph.Node) *enum {
	if e := w.enums[n]; e != nil {
		return e
	}
	e, seen := &enum{}, map[string]bool{}
	for _, v := range checks.Listed(n) {
		code := literal(v)
		if seen[code] || !w.oracle.Accepts(n, asParsed(v)) {
			continue
		}
		if seen[code] = true; v.Kind == source.Array || v.Kind == source.Object {
			e.containers = append(e.containers, code)
		} else {
			e.scalars = append(e.scalars, code)
		}
	}
	if len(e.scalars) > fewValues {
		name, value := "values$"+w.labels.of(n), "/* @__PURE__ */ guard.setOf("+array(e.scalars)+")"
		e.set = w.offer(name, func() { w.constants = append(w.constants, binding{Name: name, Value: w.finish(value)}) })
		e.scalars = nil
	}
	w.enums[n] = e
	return e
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

func (e *enum) condition(v, depth string) condition {
	var scalars, containers []condition
	if e.set != "" {
		scalars = append(scalars, call(e.set+".has", v))
	}
	for _, code := range e.scalars {
		scalars = append(scalars, compare(v, "===", code))
	}
	for _, code := range e.containers {
		containers = append(containers, call("guard.equal", v, code))
	}
	return or(append(scalars, and(isJSON(v, depth), or(containers...)))...)
}
