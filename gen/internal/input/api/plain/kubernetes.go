package plain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// celKeyword holds a CRD's rules in the Common Expression Language.
const celKeyword = "x-kubernetes-validations"

func intOrString(schema *source.Value) *source.Value {
	if !schema.IsSet("x-kubernetes-int-or-string") {
		return schema
	}
	// Kubernetes allows an anyOf that says the same.
	if anyOf := schema.Get("anyOf"); anyOf != nil && string(anyOf.JSON()) == `[{"type":"integer"},{"type":"string"}]` {
		schema = schema.Without("anyOf")
	}
	pos := schema.Get("x-kubernetes-int-or-string").Pos
	return schema.With("type", pos.NewArray(pos.NewString("integer"), pos.NewString("string")))
}

func setList(schema *source.Value) *source.Value {
	if schema.TextOf("x-kubernetes-list-type") != "set" {
		return schema
	}
	return schema.With("uniqueItems", schema.Get("x-kubernetes-list-type").Pos.NewBool(true))
}

// embeddedResource adds the members that every resource has.
func embeddedResource(schema *source.Value) *source.Value {
	if !schema.IsSet("x-kubernetes-embedded-resource") {
		return schema
	}
	pos := schema.Get("x-kubernetes-embedded-resource").Pos
	properties := cmp.Or(schema.Get("properties"), pos.NewObject())
	required := slices.Clone(schema.ItemsOf("required"))
	for _, member := range []struct{ name, kind string }{{"apiVersion", "string"}, {"kind", "string"}, {"metadata", "object"}} {
		if properties.Get(member.name) == nil {
			properties = properties.With(member.name, pos.NewObject().With("type", pos.NewString(member.kind)))
		}
		isRequired := slices.ContainsFunc(required, func(name *source.Value) bool { return name.Text == member.name })
		if !isRequired && member.name != "metadata" {
			required = append(required, pos.NewString(member.name))
		}
	}
	return schema.With("type", pos.NewString("object")).With("properties", properties).With("required", pos.NewArray(required...))
}

// celRules adds the rules to the description, since nothing here runs them.
func celRules(schema *source.Value) *source.Value {
	rules := schema.ItemsOf(celKeyword)
	if len(rules) == 0 {
		return schema
	}
	lines := []string{"The cluster also checks these rules, which are not checked here:"}
	for _, rule := range rules {
		line := "  - " + strings.Join(strings.Fields(rule.TextOf("rule")), " ")
		if message := rule.TextOf("message"); message != "" {
			line += " (" + strings.Join(strings.Fields(message), " ") + ")"
		}
		lines = append(lines, line)
	}
	description := strings.TrimSpace(strings.TrimSpace(schema.TextOf("description")) + "\n\n" + strings.Join(lines, "\n"))
	return schema.With("description", rules[0].Pos.NewString(description))
}

// keyList makes a list of type map unique by its keys.
func keyList(n *graph.Node) {
	if n.Source.TextOf("x-kubernetes-list-type") != "map" {
		return
	}
	n.Array.UniqueBy = nil
	for _, key := range n.Source.ItemsOf(graph.ListMapKeys) {
		n.Array.UniqueBy = append(n.Array.UniqueBy, key.Text)
	}
}

// countRules returns one warning for all the CEL rules of some schemas, or nil if they have none.
func countRules(nodes []*graph.Node) *source.Diagnostic {
	var first *source.Value
	counted := map[*source.Value]bool{}
	for _, n := range nodes {
		for _, rule := range n.Source.ItemsOf(celKeyword) {
			first = cmp.Or(first, rule)
			counted[rule] = true
		}
	}
	switch len(counted) {
	case 0:
		return nil
	case 1:
		return source.Errorf(first.Pos, "this CEL rule is not run, so a cluster may refuse what passes here")
	}
	return source.Errorf(first.Pos, "this CEL rule and %d more are not run, so a cluster may refuse what passes here", len(counted)-1)
}
