package property

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
)

type object = map[string]any

// The vocabulary is small, so that separate parts of a schema often speak of the same member or value.
var (
	plainNames = []string{"a", "b", "c", "kind"}
	oddNames   = []string{
		"", "A", "a_b", "a-b", "aB", "x-1", "1", "$id", "a/b~", "é", "名前", "type", "func", "default", "extra", "validate", "build", "value",
		"string", "variant", "getA", "items", "item", "constructor", "toString", "__proto__", "a b", "`\"\\", "*/", "a\nb", "-", "a,b",
	}
	definitionNames = []string{"node", "base", "leaf", "Node", "error", "parseError", "a", "kind", "string", "Object", "nodeBuilder", "1 st", "schema"}
	texts           = []any{"", "a", "b", "c", "ab", "A", "a-b", "x-1", "abcde", "é😀", "2024-02-29T12:00:00Z", "10.0.0.1"}
	numbers         = []any{json.Number("0"), json.Number("1"), json.Number("2"), json.Number("3"), json.Number("-1"), json.Number("10"), json.Number("0.5"), json.Number("2.5")}
	hardNumbers     = []any{
		json.Number("9007199254740993"), json.Number("9223372036854775807"), json.Number("-9223372036854775808"), json.Number("9223372036854775808"),
		json.Number("1e19"), json.Number("-1e400"), json.Number("1e-400"), json.Number("0.1"), json.Number("0.99999999999999999999"), json.Number("-0.0"),
	}
	patterns  = []string{"^a", "b", "^x-", "^[a-c]+$", "^.{2}$", "^(?!a)"}
	typeNames = []string{"string", "integer", "number", "boolean", "null", "array", "object"}
	drafts    = map[int]string{
		4: "http://json-schema.org/draft-04/schema#", 6: "http://json-schema.org/draft-06/schema#", 7: "http://json-schema.org/draft-07/schema#",
		2019: "https://json-schema.org/draft/2019-09/schema", 2020: "https://json-schema.org/draft/2020-12/schema",
	}
)

// dice makes the random choices for one seed.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, from []T) T { return from[d.IntN(len(from))] }

// some picks between one and most different things.
func some[T any](d dice, from []T, most int) []T {
	var picked []T
	for _, i := range d.Perm(len(from))[:1+d.IntN(min(most, len(from)))] {
		picked = append(picked, from[i])
	}
	return picked
}

func keys(o object) []string { return slices.Sorted(maps.Keys(o)) }

// author writes one random schema.
type author struct {
	dice
	draft       int
	names       []string
	definitions []string
	container   string
	numbers     []any
	// One subschema in refRate is a reference.
	refRate int
}

// place is where a subschema stands.
type place struct {
	depth int // how many more levels may follow
	// firstRef is the first definition that may be referred to, or -1 for the root too. Without a step
	// into the value, references only lead onward, so that no cycle stays on one value.
	firstRef int
}

func (p place) beside() place { return place{p.depth - 1, p.firstRef} }
func (p place) inside() place { return place{p.depth - 1, -1} }

func randomSchema(d dice) object {
	a := &author{dice: d, draft: pick(d, []int{4, 6, 7, 2019, 2020, 2020, 2020}), names: plainNames, container: "$defs", numbers: numbers, refRate: pick(d, []int{2, 5})}
	if d.oneIn(5) {
		a.numbers = slices.Concat(numbers[1:3], hardNumbers) // 0 would repeat -0.0 in an enum
	}
	if a.draft < 2019 {
		a.container = "definitions"
	}
	if d.oneIn(3) {
		a.names = slices.Concat(plainNames[:2], some(d, oddNames, 4))
	}
	if !d.oneIn(4) {
		a.definitions = some(d, definitionNames, 7-a.refRate)
	}
	root := a.annotate(a.composite(place{depth: 2 + d.IntN(2)}))
	root["$schema"] = drafts[a.draft]
	definitions := object{}
	for i, name := range a.definitions {
		p := place{1 + d.IntN(2), i + 1}
		definitions[name], root[a.container] = a.schema(p), definitions
		if d.oneIn(a.refRate) {
			definitions[name] = a.tagged(a.object(p), texts[1+i])
		}
	}
	if a.draft == 2020 && d.oneIn(4) {
		root["$dynamicAnchor"], root["additionalProperties"] = "self", object{"$dynamicRef": "#self"}
	} else if a.draft == 2019 && d.oneIn(4) {
		root["$recursiveAnchor"], root["additionalProperties"] = true, object{"$recursiveRef": "#"}
	}
	return root
}

func (a *author) schema(p place) any {
	switch {
	case a.oneIn(a.refRate) && p.firstRef < len(a.definitions):
		return a.reference(p)
	case a.oneIn(25) && a.draft > 4:
		return a.oneIn(2)
	case p.depth <= 0 || a.oneIn(4):
		return a.annotate(a.scalar())
	}
	return a.annotate(a.composite(p))
}

func (a *author) reference(p place) object {
	if i := p.firstRef + a.IntN(len(a.definitions)-p.firstRef); i >= 0 {
		return object{"$ref": "#/" + a.container + "/" + url.PathEscape(a.definitions[i])}
	}
	return object{"$ref": "#"}
}

func (a *author) annotate(s object) object {
	if a.oneIn(10) {
		s["title"] = pick(a.dice, slices.Concat(oddNames, definitionNames))
	}
	if a.oneIn(10) {
		s["description"] = pick(a.dice, oddNames)
	}
	if a.oneIn(6) {
		s["default"] = (&writer{dice: a.dice}).document(s, 2)
	}
	return s
}

// typed gives a schema its type, often with null or another beside it, and sometimes none.
func (a *author) typed(name string) object {
	switch other := pick(a.dice, typeNames); {
	case a.oneIn(5):
		return object{}
	case a.oneIn(6):
		return object{"type": []string{name, "null"}}
	case a.oneIn(10) && other != name:
		return object{"type": []string{name, other}}
	}
	return object{"type": name}
}

// maybe sets each keyword to its value one time in n.
func (a *author) maybe(s object, n int, keywords object) object {
	for _, keyword := range keys(keywords) {
		if a.oneIn(n) {
			s[keyword] = keywords[keyword]
		}
	}
	return s
}

func (a *author) constant(value any) object {
	if a.draft == 4 || a.oneIn(4) {
		return object{"enum": []any{value}}
	}
	return object{"const": value}
}

func (a *author) scalar() object {
	mixed := slices.Concat(texts[:4], numbers[:3], numbers[6:], []any{nil, true, false, []any{}, object{"a": numbers[1]}})
	switch a.IntN(9) {
	case 0, 1, 2:
		return a.maybe(a.typed("string"), 6, object{
			"minLength": a.IntN(3), "maxLength": a.IntN(4), "pattern": pick(a.dice, patterns), "format": pick(a.dice, []string{"date-time", "ipv4"}),
		})
	case 3, 4:
		s := a.maybe(a.typed(pick(a.dice, []string{"integer", "number"})), 5, object{
			"minimum": pick(a.dice, a.numbers), "maximum": pick(a.dice, a.numbers), "multipleOf": pick(a.dice, []any{2, 0.5, 1, 1.5, 0.1, 1e19}),
		})
		if a.draft > 4 {
			return a.maybe(s, 8, object{"exclusiveMinimum": pick(a.dice, a.numbers), "exclusiveMaximum": pick(a.dice, a.numbers)})
		} else if s["minimum"] != nil {
			s["exclusiveMinimum"] = a.oneIn(2)
		}
		return s
	case 5:
		return object{"type": some(a.dice, typeNames, 3)}
	case 6:
		return a.constant(pick(a.dice, mixed))
	case 7:
		return a.maybe(object{"enum": some(a.dice, pick(a.dice, [][]any{texts, a.numbers, mixed}), 4)}, 3, object{"type": some(a.dice, typeNames[:5], 4)})
	}
	return a.typed("boolean")
}

func (a *author) composite(p place) object {
	var s object
	switch a.IntN(8) {
	case 0, 1:
		s = a.array(p)
	case 2, 3:
		s = object{}
		a.combine(s, p)
	default:
		s = a.object(p)
	}
	if a.oneIn(3) {
		a.combine(s, p)
	}
	if a.draft >= 2019 && a.oneIn(6) {
		keyword := "unevaluatedProperties"
		if s["type"] == "array" || a.oneIn(5) {
			keyword = "unevaluatedItems"
		}
		s[keyword] = a.falseOr(p)
	}
	return s
}

func (a *author) falseOr(p place) any {
	if a.oneIn(2) {
		return false
	}
	return a.schema(p.inside())
}

func (a *author) list(p place, n int) []any {
	var all []any
	for range n {
		all = append(all, a.schema(p))
	}
	return all
}

func (a *author) object(p place) object {
	s, properties := a.typed("object"), object{}
	if !a.oneIn(6) {
		for _, name := range some(a.dice, a.names, 3) {
			properties[name], s["properties"] = a.schema(p.inside()), properties
		}
	}
	if len(properties) > 0 && a.oneIn(2) {
		s["required"] = some(a.dice, keys(properties), 2)
	}
	if a.oneIn(3) {
		s["additionalProperties"] = a.falseOr(p)
	}
	if a.oneIn(6) {
		byPattern := object{}
		for _, pattern := range some(a.dice, patterns, 2) {
			byPattern[pattern], s["patternProperties"] = a.schema(p.inside()), byPattern
		}
	}
	requires, applies := "dependentRequired", "dependentSchemas"
	if a.draft < 2019 {
		requires, applies = "dependencies", "dependencies"
	}
	if a.oneIn(12) {
		s[applies] = object{pick(a.dice, a.names): a.object(p.beside())}
	}
	if a.draft > 4 && a.oneIn(10) {
		s["propertyNames"] = pick(a.dice, []object{{"enum": some(a.dice, a.names, 4)}, {"pattern": pick(a.dice, patterns)}, {"maxLength": 1}})
	}
	return a.maybe(s, 14, object{
		"required": some(a.dice, a.names, 2), "minProperties": a.IntN(3), "maxProperties": a.IntN(4),
		requires: object{pick(a.dice, a.names): some(a.dice, a.names, 2)},
	})
}

func (a *author) array(p place) object {
	s, prefix, rest := a.typed("array"), "prefixItems", "items"
	if a.draft < 2020 {
		prefix, rest = "items", "additionalItems"
	}
	if a.oneIn(3) {
		if s[prefix] = a.list(p.inside(), 1+a.IntN(2)); a.oneIn(2) {
			s[rest] = a.falseOr(p)
		}
	} else if !a.oneIn(6) {
		s["items"] = a.schema(p.inside())
	}
	if a.draft > 4 && a.oneIn(6) {
		if s["contains"] = a.scalar(); a.draft >= 2019 {
			a.maybe(s, 3, object{"minContains": a.IntN(3), "maxContains": a.IntN(3)})
		}
	}
	return a.maybe(s, 5, object{"minItems": a.IntN(3), "maxItems": a.IntN(4), "uniqueItems": true})
}

// combine adds a keyword that applies other schemas to the same value.
func (a *author) combine(s object, p place) {
	p = p.beside()
	choice := pick(a.dice, []string{"anyOf", "oneOf"})
	branch := func() any {
		if s["properties"] != nil && !a.oneIn(a.refRate) {
			return a.object(p)
		}
		return a.schema(p)
	}
	switch n := a.IntN(12); {
	case n == 0:
		s["not"] = branch()
	case n <= 2 && a.draft >= 7:
		s["if"], s["then"] = pick(a.dice, []any{branch(), a.tagged(object{}, "a")}), branch()
		a.maybe(s, 2, object{"else": branch()})
	case n == 3 && a.draft >= 2019 && p.firstRef < len(a.definitions):
		maps.Copy(s, a.reference(p))
	case n <= 5:
		s["allOf"] = []any{branch(), branch()}
	case n <= 7:
		var branches []any
		for _, tag := range some(a.dice, pick(a.dice, [][]any{texts[1:4], {"a", numbers[1], true, nil}}), 3) {
			branches = append(branches, a.tagged(a.object(p), tag))
		}
		s[choice] = branches
	case n == 8:
		s[choice] = []any{branch(), pick(a.dice, []object{{"type": "null"}, {"required": some(a.dice, a.names, 2)}})}
	default:
		s[choice] = []any{branch(), branch(), branch()}[:1+min(a.IntN(5), 1)+a.IntN(2)]
	}
}

func (a *author) tagged(s object, tag any) object {
	properties := object{}
	if own, ok := s["properties"].(object); ok {
		properties = own
	}
	properties["kind"], s["properties"] = a.constant(tag), properties
	if !a.oneIn(5) {
		s["required"] = []string{"kind"}
	}
	return s
}

// encode writes a value as JSON, with the members of its objects in a random order.
func encode(d dice, value any) []byte {
	var text []byte
	switch value := value.(type) {
	case object:
		names := keys(value)
		d.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		for _, name := range names {
			text = slices.Concat(text, []byte(","), encode(d, name), []byte(":"), encode(d, value[name]))
		}
		return slices.Concat([]byte("{"), text[min(1, len(text)):], []byte("}"))
	case []any:
		for _, item := range value {
			text = slices.Concat(text, []byte(","), encode(d, item))
		}
		return slices.Concat([]byte("["), text[min(1, len(text)):], []byte("]"))
	}
	text, _ = json.Marshal(value) // scalars and lists of strings always encode
	return text
}
