package impl

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// mostCauses bounds the alternatives or names that one message lists.
const mostCauses = 20

// message says what is wrong in the form "must be ...; got ...".
func (e *engine) message(f *fault) string {
	demand, got := e.explain(f)
	if got == "" || e.isSecret(f.value) {
		return demand
	}
	return demand + "; got " + got
}

// explain returns the two halves of a message. got is empty where it would add nothing.
func (e *engine) explain(f *fault) (demand, got string) {
	if f.never != nil || f.keyword == "false" {
		if r := f.schema.Array; r != nil && f.never == r.Items && f.never != nil {
			return "is not allowed; the array holds at most " + count(len(r.Prefix), "item"), ""
		}
		return "is not allowed", ""
	}
	s, v := f.schema, f.value
	size := strconv.Itoa(int(e.tokens[v].size))
	switch f.keyword {
	case "type":
		if s.StrictInteger && e.tokens[v].kind == Integer {
			return "must be an integer written without fraction or exponent", e.show(v)
		}
		return "must be " + s.Type.describe(), e.show(v)
	case "const":
		return "must be " + s.Const.Text, e.show(v)
	case "enum":
		if len(s.Enum.Strings)+len(s.Enum.Others) == 1 {
			return "must be " + s.Enum.Text, e.show(v)
		}
		return "must be one of " + s.Enum.Text, e.show(v)

	case "minimum":
		return "must be at least " + s.Number.Minimum, e.show(v)
	case "exclusiveMinimum":
		return "must be greater than " + s.Number.ExclusiveMinimum, e.show(v)
	case "maximum":
		return "must be at most " + s.Number.Maximum, e.show(v)
	case "exclusiveMaximum":
		return "must be less than " + s.Number.ExclusiveMaximum, e.show(v)
	case "multipleOf":
		return "must be a multiple of " + s.Number.MultipleOf, e.show(v)

	case "minLength":
		if s.String.MinLength == 1 {
			return "must not be empty", ""
		}
		return "must have at least " + count(s.String.MinLength, "character"), strconv.Itoa(utf8.RuneCountInString(e.text(v)))
	case "maxLength":
		return "must have at most " + count(s.String.MaxLength.N, "character"), strconv.Itoa(utf8.RuneCountInString(e.text(v)))
	case "pattern":
		return "must match the pattern " + printable(s.String.Pattern.Source), e.show(v)
	case "format":
		return "must be " + s.String.Format.Hint, e.show(v)

	case "minItems":
		return "must have at least " + count(s.Array.MinItems, "item"), size
	case "maxItems":
		return "must have at most " + count(s.Array.MaxItems.N, "item"), size
	case "uniqueItems":
		return "must not repeat an item; items " + strconv.Itoa(f.other) + " and " + strconv.Itoa(f.count) + " are equal", ""
	case listMapKeys:
		items := strconv.Itoa(f.other) + " and " + strconv.Itoa(f.count)
		return "must not repeat a key; items " + items + " have the same " + quoteAll(s.Array.UniqueBy), ""
	case "contains", "minContains":
		return "must have at least " + count(f.other, "item") + " of the kind that \"contains\" describes", strconv.Itoa(f.count)
	case "maxContains":
		return "must have at most " + count(s.Array.MaxContains.N, "item") + " of the kind that \"contains\" describes", strconv.Itoa(f.count)

	case "minProperties":
		return "must have at least " + count(s.Object.MinProperties, "member"), size
	case "maxProperties":
		return "must have at most " + count(s.Object.MaxProperties.N, "member"), size
	case "required":
		return missingMember(f.name), ""
	case "dependencies", "dependentRequired":
		return missingMember(f.name) + ", since it has " + quote(f.trigger), ""
	case "additionalProperties", "unevaluatedProperties":
		return e.unknownMember(f), ""
	case "propertyNames":
		demand, got = e.explain(&f.causes[0])
		return "its name " + demand, got

	case "not":
		return e.explainNot(s.Logic.Not.referent(), v), ""
	default:
		return e.explainUnion(f)
	}
}

func missingMember(name string) string { return "must have the member " + quote(name) }

func (e *engine) explainNot(not *Schema, v ref) string {
	switch {
	case not.Const != nil || not.Enum != nil:
		if e.isSecret(v) {
			return `must not be a value that "not" lists`
		}
		return "must not be " + e.show(v)
	case not.Object != nil && not.Object.Required != nil && not.Object.Properties == nil && e.tokens[v].kind == Object:
		if names := not.Object.Required; len(names) > 1 {
			return "must not have all of the members " + quoteAll(names)
		}
		return "must not have the member " + quote(not.Object.Required[0])
	case not.String != nil && not.String.Pattern != nil && e.tokens[v].kind == String:
		return "must not match the pattern " + printable(not.String.Pattern.Source)
	case *not == Schema{At: not.At, Type: not.Type} && not.Type != 0:
		return "must not be " + not.Type.describe()
	default:
		return `must not match the schema under "not"`
	}
}

func (e *engine) explainUnion(f *fault) (demand, got string) {
	switch {
	case f.count > 0: // two branches match, and other and count are their positions
		first, second := f.schema.Logic.OneOf[f.other], f.schema.Logic.OneOf[f.count]
		both := e.nameBranch(first, second, f.value) + " and " + e.nameBranch(second, first, f.value)
		return "must match exactly one alternative; it matches both " + both, ""
	case f.tags != nil:
		return e.explainTag(f)
	case f.kinds != 0:
		return "must be " + f.kinds.describe(), e.show(f.value)
	case f.causes == nil:
		return "must match one of its alternatives", ""
	}
	var values, demands []string
	for i := range f.causes {
		switch c := &f.causes[i]; {
		case c.value == f.value && c.keyword == "const":
			values = appendNew(values, c.schema.Const.Text)
		case c.value == f.value && c.keyword == "enum":
			values = appendNew(values, c.schema.Enum.Text)
		default:
			demand, _ = e.explain(c)
			demands = appendNew(demands, demand)
		}
	}
	if values != nil {
		demands = slices.Insert(demands, 0, "must be one of "+list(values, ", "))
	}
	if e.tokens[f.value].kind != Object {
		got = e.show(f.value)
	}
	return list(demands, ", or "), got
}

// show names a value briefly.
func (e *engine) show(v ref) string {
	switch kind := e.tokens[v].kind; kind {
	case String:
		return quote(e.text(v))
	case Array, Object:
		return kind.describe()
	default:
		const most = 60
		if raw := e.raw(v); len(raw) > most {
			return raw[:most] + "…"
		}
		return e.raw(v)
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func appendNew(texts []string, text string) []string {
	if len(texts) > mostCauses || slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}

func list(texts []string, separator string) string { return listFirst(texts, separator, mostCauses) }

func listFirst(texts []string, separator string, most int) string {
	if len(texts) > most {
		return strings.Join(texts[:most], separator) + separator + "…"
	}
	return strings.Join(texts, separator)
}

func quoteAll(names []string) string {
	quoted := make([]string, min(len(names), mostCauses+1))
	for i := range quoted {
		quoted[i] = quote(names[i])
	}
	return list(quoted, ", ")
}

// printable leaves a pattern as written, so that its backslashes are not doubled, unless it could
// steer a terminal.
func printable(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return spell(s)
	}
	return s
}
