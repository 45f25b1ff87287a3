package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// The providers' rules are stated here once more, apart from the code that follows them.
var (
	publishedKeywords = map[string]string{
		"openai": "title description type enum anyOf $ref $defs properties required additionalProperties items " +
			"pattern format multipleOf minimum maximum exclusiveMinimum exclusiveMaximum minItems maxItems",
		"anthropic": "title description type enum anyOf $ref $defs properties required additionalProperties items pattern format minItems",
		"gemini": "title description type enum anyOf $ref $defs properties required additionalProperties items " +
			"prefixItems format minItems maxItems minimum maximum",
	}
	publishedFormats = map[string]string{
		"openai":    "date-time time date duration email hostname ipv4 ipv6 uuid",
		"anthropic": "date-time time date duration email hostname uri ipv4 ipv6 uuid",
		"gemini":    "date-time date time",
	}
	anthropicKey  = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)
	refusedSyntax = regexp.MustCompile(`(^|[^\\])(\(\?<?[=!]|\\[1-9bBk])`)
)

// checkPublished holds an export, which was loaded again as root, to its target's rules.
func checkPublished(t *testing.T, target string, root *graph.Node) {
	t.Helper()
	if target != "gemini" && (root.Source.Get("type") == nil || root.Source.Get("type").Text != "object" || root.Source.Get("$ref") != nil) {
		t.Error("the root is not plainly an object")
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf", "not"} {
		if target != "gemini" && root.Source.Get(keyword) != nil {
			t.Errorf("the root has %s", keyword)
		}
	}
	optional, unions := 0, 0
	for _, n := range graph.Reachable(root) {
		for _, broken := range brokenRules(target, n) {
			t.Errorf("%s: %s", n.Pointer, broken)
		}
		optional, unions = optional+len(n.Object.Properties)-len(n.Object.Required), unions+min(1, len(n.AnyOf))
	}
	if target == "openai" && optional > 0 || target == "anthropic" && (optional > 24 || unions > 16) {
		t.Errorf("%d optional members and %d unions", optional, unions)
	}
}

func brokenRules(target string, n *graph.Node) (broken []string) {
	need := func(ok bool, format string, args ...any) {
		if !ok {
			broken = append(broken, fmt.Sprintf(format, args...))
		}
	}
	if target == "mcp" {
		need(!isForeign(n.String.Pattern) && !slices.ContainsFunc(n.Object.Patterns, hasForeignKey), "a pattern that RE2 refuses")
		return broken
	}
	schema := n.Source
	if target == "tool" {
		typ, items := schema.Get("type"), schema.Get("items")
		isArray := typ != nil && strings.Contains(string(typ.JSON()), `"array"`)
		need(!isArray || items != nil && items.Kind == source.Object, "an array without items")
		for _, p := range n.Object.Properties {
			need(n.Pointer != "" || anthropicKey.MatchString(p.Name), "the key %q", p.Name)
		}
		return broken
	}
	if schema.Kind == source.Bool {
		need(strings.HasSuffix(n.Pointer, "/additionalProperties") && (target == "gemini" || !schema.Bool), "a boolean schema")
		return broken
	}
	for _, m := range schema.Members {
		need(slices.Contains(strings.Fields(publishedKeywords[target]), m.Name), "the keyword %s", m.Name)
		annotates := m.Name == "description"
		need(schema.Get("$ref") == nil || m.Name == "$ref" || annotates && target == "anthropic", "%s beside $ref", m.Name)
		need(schema.Get("anyOf") == nil || m.Name == "anyOf" || annotates || target == "gemini", "%s beside anyOf", m.Name)
	}
	need(n.Format == "" || slices.Contains(strings.Fields(publishedFormats[target]), n.Format), "the format %s", n.Format)
	need(n.String.Pattern == nil || !refusedSyntax.MatchString(n.String.Pattern.Source), "lookaround, a backreference or a boundary")
	for _, value := range n.Enum {
		need(value.Kind == source.String || value.Kind == source.Number || value.Kind == source.Bool && target != "gemini", "%s in an enum", value.JSON())
		need(target != "openai" || !strings.ContainsAny(value.Text, "\"\n"), "%s in an enum", value.JSON())
	}
	for _, p := range n.Object.Properties {
		need(target != "openai" || !strings.ContainsAny(p.Name, "\"\n"), "the key %q", p.Name)
		need(target != "anthropic" || anthropicKey.MatchString(p.Name), "the key %q", p.Name)
	}
	if target == "gemini" {
		for _, name := range n.Object.Required {
			need(!slices.Contains(graph.Reachable(n.Object.Property(name)), n), "the required member %s is recursive", name)
		}
		return broken
	}
	typ := schema.Get("type")
	need(typ != nil || n.AnyOf != nil || n.Refs != nil, "no type")
	need(typ == nil || typ.Text != "object" || n.Object.Additional != nil && n.Object.Additional.Never, "an open object")
	need(typ == nil || typ.Text != "array" || n.Array.Items != nil, "an array without items")
	if target == "anthropic" {
		need(n.Array.MinItems <= 1, "minItems above 1")
		need(n.Refs == nil || !slices.Contains(graph.Reachable(n.Refs...), n), "recursion")
	}
	return broken
}
