package export

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// use returns what stands where a node is used: a reference to it, or the node itself.
func (b *bundler) use(n *graph.Node) *source.Value {
	if n == nil {
		return nil
	}
	if ref := b.refs[n]; ref != "" {
		return single("$ref", text(ref))
	}
	return b.body(n)
}

func (b *bundler) useAll(nodes []*graph.Node) []*source.Value {
	var values []*source.Value
	for _, n := range nodes {
		values = append(values, b.use(n))
	}
	return values
}

func (b *bundler) body(n *graph.Node) *source.Value {
	if isBoolean(n) && b.header(n) == nil {
		return &source.Value{Kind: source.Bool, Bool: !n.Never}
	}
	var out object
	b.write(&out, n, false)
	return out.value()
}

func (b *bundler) write(out *object, n *graph.Node, isTop bool) {
	writeAnnotations(out, withKeysDescribed(n))
	out.set(headerKeyword, b.header(n))
	if n.Never {
		out.set("not", object{}.value())
		return
	}
	// What has no room beside the node's own keywords joins its allOf.
	var allOf []*source.Value
	for i, target := range n.Refs {
		if ref := b.refs[target]; i == 0 && ref != "" && !isTop {
			out.set("$ref", text(ref))
		} else {
			allOf = append(allOf, b.use(target))
		}
	}
	allOf = append(allOf, b.useAll(n.AllOf)...)
	writeScalars(out, n)
	allOf = append(allOf, b.writeArray(out, &n.Array)...)
	b.stateItems(out, n)
	allOf = append(allOf, b.writeObject(out, &n.Object)...)
	out.setList("allOf", allOf)
	out.setList("anyOf", b.useAll(n.AnyOf))
	out.setList("oneOf", b.useAll(n.OneOf))
	out.set("not", b.use(n.Not))
	out.set("if", b.use(n.If))
	out.set("then", b.use(n.Then))
	out.set("else", b.use(n.Else))
	out.set("default", n.Default)
	out.setList("examples", n.Examples)
}

// withKeysDescribed says the keys of a list in words, since JSON Schema has no keyword for them.
func withKeysDescribed(n *graph.Node) *graph.Node {
	if len(n.Array.UniqueBy) == 0 {
		return n
	}
	described := *n
	described.Description = prose(n.Description, keysSentence(n.Array.UniqueBy))
	return &described
}

// writeAnnotations writes those that read best before the constraints.
func writeAnnotations(out *object, n *graph.Node) {
	out.setText("title", n.Title)
	out.setText("description", n.Description)
	out.setFlag("deprecated", n.Deprecated)
	out.setFlag("readOnly", n.ReadOnly)
	out.setFlag("writeOnly", n.WriteOnly)
	out.setLeast("x-maxRequestBodyBytes", n.MaxBodyBytes)
}

func writeScalars(out *object, n *graph.Node) {
	if types := typeNames(n.Types); len(types) == 1 {
		out.set("type", text(types[0]))
	} else {
		out.setList("type", texts(types))
	}
	out.set("const", n.Const)
	if n.Enum != nil {
		out.set("enum", &source.Value{Kind: source.Array, Items: n.Enum})
	}
	out.setNumber("minimum", n.Number.Minimum)
	out.setNumber("exclusiveMinimum", n.Number.ExclusiveMinimum)
	out.setNumber("maximum", n.Number.Maximum)
	out.setNumber("exclusiveMaximum", n.Number.ExclusiveMaximum)
	out.setNumber("multipleOf", n.Number.MultipleOf)
	out.setLeast("minLength", n.String.MinLength)
	out.setCount("maxLength", n.String.MaxLength)
	if p := n.String.Pattern; p != nil {
		out.set("pattern", text(p.Source))
	}
	out.setText("format", n.Format)
}

func (b *bundler) writeArray(out *object, r *graph.ArrayRules) (allOf []*source.Value) {
	out.setList("prefixItems", b.useAll(r.Prefix))
	out.set("items", b.use(r.Items))
	out.setLeast("minItems", r.MinItems)
	out.setCount("maxItems", r.MaxItems)
	out.setFlag("uniqueItems", r.Unique)
	var contains object
	contains.set("contains", b.use(r.Contains))
	contains.setCount("minContains", r.MinContains)
	contains.setCount("maxContains", r.MaxContains)
	if r.Contains != nil && !r.ContainsEvaluates && b.countsItems {
		// Two negations keep the verdict, and hide the matched items from unevaluatedItems.
		allOf = append(allOf, single("not", single("not", contains.value())))
	} else {
		*out = append(*out, contains...)
	}
	out.set("unevaluatedItems", b.use(r.Unevaluated))
	return allOf
}

func (b *bundler) writeObject(out *object, r *graph.ObjectRules) (allOf []*source.Value) {
	var properties, patterns object
	for _, p := range r.Properties {
		properties.set(p.Name, b.use(p.Schema))
	}
	for _, p := range r.Patterns {
		patterns.set(p.Pattern.Source, b.use(p.Schema))
	}
	out.setObject("properties", properties)
	out.setList("required", texts(r.Required))
	out.setObject("patternProperties", patterns)
	out.set("additionalProperties", b.use(r.Additional))
	out.set("propertyNames", b.use(r.Names))
	out.setLeast("minProperties", r.MinProperties)
	out.setCount("maxProperties", r.MaxProperties)

	var required, schemas object
	taken := map[[2]string]bool{}
	for _, d := range r.Dependencies {
		keyword, into, value := "dependentSchemas", &schemas, b.use(d.Schema)
		if d.Schema == nil {
			keyword, into, value = "dependentRequired", &required, &source.Value{Kind: source.Array, Items: texts(d.Required)}
		}
		// "dependencies" and its successor may both name a member.
		if key := [2]string{keyword, d.Name}; taken[key] {
			allOf = append(allOf, single(keyword, single(d.Name, value)))
		} else {
			taken[key] = true
			into.set(d.Name, value)
		}
	}
	out.setObject("dependentRequired", required)
	out.setObject("dependentSchemas", schemas)
	out.set("unevaluatedProperties", b.use(r.Unevaluated))
	return allOf
}

// typeNames returns the values of the type keyword for a set of kinds.
func typeNames(kinds graph.Kinds) []string {
	return slices.DeleteFunc(graph.KindNames(kinds), func(name string) bool { return name == "fraction" })
}
