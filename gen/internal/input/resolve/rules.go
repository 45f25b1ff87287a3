package resolve

import (
	"math"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// builder gives a node the 2020-12 meaning of its keywords.
type builder struct {
	*loader
	place *place
	node  *graph.Node
	// schema holds the keywords that are in force and passed the metaschema.
	schema *source.Value
}

func (b builder) annotations() {
	a := &b.node.Annotations
	a.Title, a.Description = b.text("title", source.String), b.text("description", source.String)
	a.Format = b.text("format", source.String)
	a.Default = b.schema.Get("default")
	if examples := b.schema.Get("examples"); examples != nil {
		a.Examples = examples.Items
	}
	a.Deprecated, a.ReadOnly, a.WriteOnly = b.flag("deprecated"), b.flag("readOnly"), b.flag("writeOnly")

	if v := b.schema.Get(maxBodyKeyword); v != nil {
		size, err := strconv.ParseFloat(v.Text, 64)
		if v.Kind != source.Number || err != nil || size < 1 || size != math.Trunc(size) {
			b.errorf(v.Pos, "%s must be a positive integer; give the limit in bytes, such as 1048576", maxBodyKeyword)
			return
		}
		b.node.MaxBodyBytes = int(min(size, math.MaxInt32))
	}
}

var kindsByName = map[string]graph.Kinds{
	"null": impl.Null, "boolean": impl.Boolean, "integer": impl.Integer, "number": impl.Number,
	"string": impl.String, "array": impl.Array, "object": impl.Object,
}

func (b builder) values() {
	n := b.node
	n.Const = b.schema.Get("const")
	if enum := b.schema.Get("enum"); enum != nil {
		n.Enum = distinct(enum.Items)
	}
	if types := b.schema.Get("type"); types != nil {
		n.Types = kindsByName[types.Text]
		for _, name := range types.Items {
			n.Types |= kindsByName[name.Text]
		}
	} else if b.options.AssumeObjects && b.schema.Get("properties") != nil && !b.place.doc.embedded() {
		n.Types = impl.Object
	}
	n.StrictInteger = b.place.dialect.draft == Draft4 && n.Types&impl.Number == impl.Integer
}

func (b builder) numbers() {
	r := &b.node.Number
	r.MultipleOf = b.text("multipleOf", source.Number)
	r.Minimum, r.ExclusiveMinimum = b.bound("minimum", "exclusiveMinimum")
	r.Maximum, r.ExclusiveMaximum = b.bound("maximum", "exclusiveMaximum")
}

func (b builder) bound(keyword, exclusiveKeyword string) (inclusive, exclusive string) {
	if b.flag(exclusiveKeyword) { // draft 4
		return "", b.text(keyword, source.Number)
	}
	return b.text(keyword, source.Number), b.text(exclusiveKeyword, source.Number)
}

func (b builder) strings() {
	r := &b.node.String
	r.MinLength, r.MaxLength = b.least("minLength"), b.count("maxLength")
	if v := b.schema.Get("pattern"); v != nil {
		r.Pattern = b.pattern(v.Text, v.Pos)
	}
	name := b.schema.Get("format")
	demanded := b.place.dialect.vocabularies&formatAssertion != 0
	asserted := demanded || !b.options.AnnotateFormats
	if name == nil || !asserted {
		return
	}
	if host := b.place.doc.host; host != nil && host.description.Redefines(name.Text) {
		return
	}
	known := formats.Lookup(name.Text, int(b.place.dialect.draft))
	if known != nil && (!known.OnlyInAPIs || b.place.dialect.lenient) {
		r.Format = known
		return
	}
	if demanded {
		b.errorf(name.Pos, "the metaschema demands that formats be asserted, but %q is unknown; correct or remove it", name.Text)
	} else if !b.place.doc.embedded() {
		b.lintFormat(name)
	}
}

func (b builder) pattern(text string, pos source.Pos) *pattern.Pattern {
	p := b.patterns[text]
	if p == nil {
		var err error
		p, err = pattern.Compile(text)
		if err != nil {
			b.errorf(pos, "invalid pattern %.80q: %v; write it as a JavaScript regular expression", text, err)
			return nil
		}
		b.patterns[text] = p
	}
	if p.Legacy {
		b.warnf(pos, "the pattern %.80q is valid only without the u flag, and is read that way; remove needless backslashes, and escape literal brackets and braces", text)
	}
	return p
}

func (b builder) arrays() {
	r := &b.node.Array
	if items := b.schema.Get("items"); items != nil && items.Kind == source.Array {
		r.Prefix = b.list("items")
		r.Items = b.one("additionalItems")
		if r.Items != nil {
			r.ItemsKeyword = "additionalItems"
		}
	} else {
		r.Prefix, r.Items = b.list("prefixItems"), b.one("items")
	}
	r.MinItems, r.MaxItems, r.Unique = b.least("minItems"), b.count("maxItems"), b.flag("uniqueItems")
	r.Contains = b.one("contains")
	if r.Contains != nil {
		r.MinContains, r.MaxContains = b.count("minContains"), b.count("maxContains")
		r.ContainsEvaluates = b.place.dialect.draft >= Draft2020
	}
	r.Unevaluated = b.one("unevaluatedItems")
}

func (b builder) objects() {
	r := &b.node.Object
	for _, m := range b.members("properties") {
		r.Properties = append(r.Properties, graph.Property{Name: m.Name, Schema: b.child(m.Value)})
	}
	for _, m := range b.members("patternProperties") {
		r.Patterns = append(r.Patterns, graph.PatternProperty{Pattern: b.pattern(m.Name, m.Pos), Schema: b.child(m.Value)})
	}
	r.Additional, r.Names = b.one("additionalProperties"), b.one("propertyNames")
	r.Required = names(b.schema.Get("required"))
	r.MinProperties, r.MaxProperties = b.least("minProperties"), b.count("maxProperties")
	for _, keyword := range []string{"dependencies", "dependentRequired", "dependentSchemas"} {
		for _, m := range b.members(keyword) {
			d := graph.Dependency{Keyword: keyword, Name: m.Name, Required: names(m.Value), Schema: b.child(m.Value)}
			if d.Required != nil || d.Schema != nil {
				r.Dependencies = append(r.Dependencies, d)
			}
		}
	}
	r.Unevaluated = b.one("unevaluatedProperties")
}

func (b builder) logic() {
	n := b.node
	for _, keyword := range []string{"$ref", "$dynamicRef", "$recursiveRef"} {
		if v := b.schema.Get(keyword); v != nil {
			b.links = append(b.links, link{b.place, len(n.Refs), keyword, v})
			n.Refs = append(n.Refs, nil)
		}
	}
	n.AllOf, n.AnyOf, n.OneOf, n.Not = b.list("allOf"), b.list("anyOf"), b.list("oneOf"), b.one("not")
	n.If = b.one("if")
	if n.If != nil {
		n.Then, n.Else = b.one("then"), b.one("else")
	}
}

// child returns the node of a subschema, or nil if v is none.
func (b builder) child(v *source.Value) *graph.Node {
	if p := b.places[v]; p != nil {
		return b.reach(p)
	}
	return nil
}

func (b builder) one(keyword string) *graph.Node { return b.child(b.schema.Get(keyword)) }

func (b builder) list(keyword string) []*graph.Node {
	var nodes []*graph.Node
	if v := b.schema.Get(keyword); v != nil {
		for _, item := range v.Items {
			nodes = append(nodes, b.child(item))
		}
	}
	return nodes
}

func (b builder) members(keyword string) []source.Member {
	if v := b.schema.Get(keyword); v != nil {
		return v.Members
	}
	return nil
}

func (b builder) text(keyword string, kind source.Kind) string {
	if v := b.schema.Get(keyword); v != nil && v.Kind == kind {
		return v.Text
	}
	return ""
}

func (b builder) flag(keyword string) bool { return isTrue(b.schema.Get(keyword)) }

func (b builder) count(keyword string) *int {
	literal := b.text(keyword, source.Number)
	if literal == "" {
		return nil
	}
	n := math.MaxInt32
	if f, err := strconv.ParseFloat(literal, 64); err == nil && f < math.MaxInt32 {
		n = int(f)
	}
	return &n
}

func (b builder) least(keyword string) int {
	if n := b.count(keyword); n != nil {
		return *n
	}
	return 0
}

// names returns the strings of an array, each once.
func names(array *source.Value) []string {
	if array == nil {
		return nil
	}
	var list []string
	for _, item := range distinct(array.Items) {
		list = append(list, item.Text)
	}
	return list
}

// distinct drops the values that are written like an earlier one. The result is not nil.
func distinct(values []*source.Value) []*source.Value {
	type spelling struct {
		isString bool
		text     string
	}
	seen := make(map[spelling]bool, len(values))
	kept := make([]*source.Value, 0, len(values))
	for _, v := range values {
		s := spelling{true, v.Text}
		if v.Kind != source.String {
			s = spelling{false, string(v.JSON())}
		}
		if !seen[s] {
			seen[s] = true
			kept = append(kept, v)
		}
	}
	return kept
}
