package ts

import (
	"path"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
)

// tableWriter prints schemas as the rows that schema.ts describes. Each shared row is a function,
// so that rows can be cyclic, cost nothing at start-up, and are dropped by bundlers if unused.
type tableWriter struct {
	*scope
	*analysis
	compiled *table.Table
	seen     map[*graph.Node]bool
	files    map[*graph.Document]string
	pending  []*graph.Node
}

// named returns the function that gives a schema's row.
func (w *tableWriter) named(n *graph.Node) string {
	n = n.ReferentOrSecret()
	if !w.seen[n] {
		w.seen[n] = true
		w.pending = append(w.pending, n)
	}
	if n.Forwards() != nil {
		return "schema$" + w.labels.ofSecretReference(n)
	}
	return "schema$" + w.labels.of(n)
}

// functions prints the rows that have been named, and those that they name in turn.
func (w *tableWriter) functions() []binding {
	var all []binding
	for i := 0; i < len(w.pending); i++ {
		n := w.pending[i]
		all = append(all, binding{Name: w.named(n), Value: indent(w.row(n, ""))})
	}
	return all
}

// link refers to a schema from another's row: by its function if it is shared, or else in place. implied is
// the location that the runtime assumes for it there, which the row then need not state.
func (w *tableWriter) link(n *graph.Node, implied string) string {
	n = n.ReferentOrSecret()
	if n.Forwards() != nil {
		return w.row(n, implied) // it only marks its target as secret
	}
	facts := w.guards.Of(n)
	if facts.Entry || facts.Uses > 1 || n.IsDefinition {
		return w.named(n)
	}
	return w.row(n, implied)
}

// reachesSecret reports whether a value of a schema may be a secret, or hold one.
func (w *tableWriter) reachesSecret(n *graph.Node) bool {
	compiled := w.compiled.Schema(n)
	return compiled.Secret || compiled.HasSecret
}

// location spells out a file's name once, however many rows start with it.
func (w *tableWriter) location(n *graph.Node) string {
	if n.Document == nil {
		return `""`
	}
	if w.files[n.Document] == "" {
		stem, _, _ := strings.Cut(path.Base(n.Document.Name), ".")
		w.files[n.Document] = w.constant(binding{Name: "file$" + word(stem), Value: quote(n.Document.Name + "#")})
	}
	if n.Pointer == "" {
		return w.files[n.Document]
	}
	return w.files[n.Document] + " + " + quote(n.Pointer)
}

// row collects the members of one row.
type row struct {
	*tableWriter
	node    *graph.Node
	at      string
	members []string
}

func (r *row) add(key, value string) { r.members = append(r.members, key+": "+value) }

func (r *row) flag(key string, set bool) {
	if set {
		r.add(key, "true")
	}
}

func (r *row) text(key, text string) {
	if text != "" {
		r.add(key, quote(text))
	}
}

func (r *row) least(key string, n int) {
	if n > 0 {
		r.add(key, strconv.Itoa(n))
	}
}

func (r *row) count(key string, n *int) {
	if n != nil {
		r.add(key, strconv.Itoa(*n))
	}
}

func (r *row) schema(key string, n *graph.Node) { r.renamed(key, key, n) }

// renamed adds a schema whose key in the row is not its keyword.
func (r *row) renamed(key, keyword string, n *graph.Node) {
	if n != nil {
		r.add(key, r.link(n, r.at+"/"+keyword))
	}
}

func (r *row) schemas(key string, nodes []*graph.Node) {
	links := make([]string, len(nodes))
	for i, n := range nodes {
		links[i] = r.link(n, r.at+"/"+key+"/"+strconv.Itoa(i))
	}
	r.list(key, links)
}

func (r *row) list(key string, items []string) {
	if len(items) > 0 {
		r.add(key, array(items))
	}
}

func patternRow(p *pattern.Pattern, matcher string) string {
	return "[" + quote(p.Source) + ", " + matcher + "]"
}

func (w *tableWriter) row(n *graph.Node, implied string) string {
	r := &row{tableWriter: w, node: n, at: n.Location()}
	if r.at != implied {
		r.add("at", w.location(n))
	}
	hasEmptyEnum := n.Enum != nil && len(n.Enum) == 0
	r.flag("never", n.Never || hasEmptyEnum)
	r.flag("secret", n.IsSecret())
	r.flag("hasSecret", w.compiled.Schema(n).HasSecret)
	if w.seen[n] && w.reachesSecret(n) { // a report starts only at a row that has a name
		r.add("markSecrets", "report.markSecrets")
	}
	if types := graph.KindNames(n.Types); len(types) == 1 {
		r.text("type", types[0])
	} else {
		r.list("type", quoteAll(types))
	}
	if n.Const != nil {
		r.add("const", literal(n.Const))
	}
	values := literals(n.Enum)
	if name := w.enumOf(n, values); name != "" {
		r.add("enum", "Object.values("+name+")")
	} else {
		r.list("enum", values)
	}

	r.text("minimum", n.Number.Minimum)
	r.text("exclusiveMinimum", n.Number.ExclusiveMinimum)
	r.text("maximum", n.Number.Maximum)
	r.text("exclusiveMaximum", n.Number.ExclusiveMaximum)
	if step := n.Number.MultipleOf; step != "" {
		r.add("multipleOf", "["+quote(step)+", "+w.namespace("guard")+".isMultipleOf]")
	}

	r.least("minLength", n.String.MinLength)
	r.count("maxLength", n.String.MaxLength)
	if p := n.String.Pattern; p != nil {
		r.add("pattern", patternRow(p, w.matcher(p, w.labels.of(n))))
	}
	if f := n.String.Format; f != nil {
		r.add("format", "["+quote(f.Hint)+", "+w.format(f)+"]")
	}
	r.arrayRules(n.Array)
	r.objectRules(n.Object)

	r.schemas("allOf", n.Parts())
	r.schemas("anyOf", n.AnyOf)
	r.schemas("oneOf", n.OneOf)
	r.schema("not", n.Not)
	r.renamed("condition", "if", n.If)
	r.renamed("consequence", "then", n.Then)
	r.renamed("alternative", "else", n.Else)
	r.list("steps", steps(n))
	return object(r.members)
}

// steps names the optional parts of the engine that a schema needs, in the order that they run.
func steps(n *graph.Node) []string {
	var names []string
	if len(n.Object.Dependencies) > 0 {
		names = append(names, "report.dependencies")
	}
	if n.Array.Contains != nil {
		names = append(names, "report.contains")
	}
	if len(n.Parts()) > 0 || n.HasChoice() {
		names = append(names, "report.logic")
	}
	if n.Object.Unevaluated != nil || n.Array.Unevaluated != nil {
		names = append(names, "report.unevaluated")
	}
	return names
}

func (r *row) arrayRules(rules graph.ArrayRules) {
	r.schemas("prefixItems", rules.Prefix)
	r.schema("items", rules.Items)
	r.text("itemsKeyword", rules.ItemsKeyword)
	r.least("minItems", rules.MinItems)
	r.count("maxItems", rules.MaxItems)
	r.flag("uniqueItems", rules.Unique)
	if len(rules.UniqueBy) > 0 {
		r.add("uniqueBy", "["+array(quoteAll(rules.UniqueBy))+", guard.firstRepeatedKey]")
	}
	if rules.Contains != nil {
		r.schema("contains", rules.Contains)
		r.count("minContains", rules.MinContains)
		r.count("maxContains", rules.MaxContains)
		r.flag("containsEvaluates", rules.ContainsEvaluates)
	}
	r.schema("unevaluatedItems", rules.Unevaluated)
}

func (r *row) objectRules(rules graph.ObjectRules) {
	r.list("required", quoteAll(rules.Required))
	var properties, patterns, dependencies []string
	for _, p := range rules.Properties {
		key := valueKey(p.Name)
		if inherited[p.Name] || p.Name == "then" {
			// Otherwise the compiler expects the inherited member's type, and linters see a promise.
			key = "[" + quote(p.Name) + " as string]"
		}
		properties = append(properties, key+": "+r.link(p.Schema, r.at+"/properties/"+source.EscapeToken(p.Name)))
	}
	if properties != nil {
		r.add("properties", object(properties))
	}
	if defaults := table.Defaults(rules); defaults != nil {
		r.add("defaults", quoteJSON(string(defaults.JSON())))
	}
	for _, p := range rules.Patterns {
		matcher := r.keyMatcher(p.Pattern, r.labels.of(r.node))
		patterns = append(patterns, array([]string{patternRow(p.Pattern, matcher), r.link(p.Schema, "")}))
	}
	r.list("patternProperties", patterns)
	if n := rules.Additional; n != nil && n.Referent().Never {
		r.add("additionalProperties", "report.never") // its violations are located at the keyword
	} else {
		r.schema("additionalProperties", n)
	}
	r.schema("propertyNames", rules.Names)
	r.least("minProperties", rules.MinProperties)
	r.count("maxProperties", rules.MaxProperties)
	for _, d := range rules.Dependencies {
		demand := array(quoteAll(d.Required))
		if d.Schema != nil {
			demand = r.link(d.Schema, "")
		}
		dependencies = append(dependencies, array([]string{quote(d.Keyword), quote(d.Name), demand}))
	}
	r.list("dependencies", dependencies)
	r.schema("unevaluatedProperties", rules.Unevaluated)
}
