package envelope

import (
	"context"
	"errors"
	"fmt"

	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// TypedTool is a function with a name, by which a model can call it.
type TypedTool struct {
	name, description string
	// in and out are zero values, which tell their exports.
	in, out Document
	// parse restores the arguments by a plan, and returns the call that is to be made.
	parse func(plan string, arguments []byte) (func(context.Context) (Document, error), error)
	limit func(limits) int
}

// Tool makes a tool of f. Only a valid In reaches f, and only a valid Out reaches the model.
//
// In is the root of a schema, not one of its wrappers, and is generated with the export that the [API] needs.
func Tool[In, Out Document, P Pointer[In]](name string, f func(context.Context, In) (Out, error)) TypedTool {
	parse := func(plan string, arguments []byte) (func(context.Context) (Document, error), error) {
		in, err := restore[In, P](plan, arguments)
		return func(ctx context.Context) (Document, error) { return f(ctx, in) }, err
	}
	return TypedTool{name: name, in: zero[In](), out: zero[Out](), parse: parse, limit: textLimit[In]}
}

// Describe returns the tool with a description, in place of that of In's schema.
func (t TypedTool) Describe(description string) TypedTool {
	t.description = description
	return t
}

// ToolError is an error that the model may read, such as ToolError("There is no such order."). A tool returns it as it
// is or wrapped; the words of what wraps it are kept from the model, like those of any other error.
type ToolError string

// Error returns the text.
func (e ToolError) Error() string { return string(e) }

// ErrUnknownTool says that a model has called a tool that is not in the set. An MCP server answers it with error -32602.
var ErrUnknownTool = errors.New("unknown tool")

// ToolSet is a list of tools that is not yet bound to an API.
type ToolSet []TypedTool

// Tools makes a set. Its definitions keep the order of the tools.
func Tools(tools ...TypedTool) ToolSet { return tools }

// For binds the tools to an API. It fails for a name that the API refuses or that two tools have, and for a type that
// lacks the export which the API needs. [MaxBytes] limits the arguments of a call.
func (s ToolSet) For(api API, options ...Option) (*Toolbox, error) {
	rules, isKnown := rulesByAPI[api]
	if !isKnown {
		return nil, fmt.Errorf("envelope.Tools: there is no API %q", api)
	}
	l := newLimits(options)
	if l.repairs || l.tolerates {
		return nil, errors.New("envelope.Tools: arguments are neither repaired nor tolerated; the model is told what is wrong with them")
	}
	box := &Toolbox{api: api}
	for _, tool := range s {
		bound, err := tool.bind(api, rules, l)
		if err == nil && box.find(tool.name) != nil {
			err = errors.New("two tools have this name")
		}
		if err != nil {
			return nil, fmt.Errorf("envelope.Tools: tool %q: %w", tool.name, err)
		}
		box.tools = append(box.tools, bound)
	}
	return box, nil
}

// boundTool is a tool with its exports for one API.
type boundTool struct {
	TypedTool
	// output is empty unless the API takes a schema for results, and Out has that export.
	input, output export
	maxBytes      int
}

func (t TypedTool) bind(api API, rules apiRules, l limits) (boundTool, error) {
	if !rules.names.pattern.MatchString(t.name) {
		return boundTool{}, fmt.Errorf("a name for %s has %s", api, rules.names.inWords)
	}
	bound := boundTool{TypedTool: t, input: exportOf(t.in, rules.targets...), maxBytes: t.limit(l)}
	if bound.input.schema == "" {
		return boundTool{}, fmt.Errorf("%T has no schema for %s; take the root of a schema that is generated with --export %s", t.in, api, rules.targets[0])
	}
	if api == MCP {
		bound.output = exportOf(t.out, "mcp")
	}
	return bound, nil
}

// export is a root's schema for one target, and the plan that leads from a reply to a document.
type export struct{ schema, plan string }

// plainPlan is that of an export whose replies are written just as the documents are.
const plainPlan = "[]"

// exportOf returns the first export that a root has and that is for an object, or else nothing.
func exportOf(root Document, targets ...string) export {
	exported, hasExports := root.(interface {
		JSONSchemaFor(target string) (schema, plan string)
	})
	if !hasExports {
		return export{}
	}
	for _, target := range targets {
		schema, plan := exported.JSONSchemaFor(target)
		if keywordsOf([]byte(schema))["type"] == "object" {
			return export{schema, plan}
		}
	}
	return export{}
}

func restore[T any, P Pointer[T]](plan string, data []byte) (T, error) {
	if plan == plainPlan {
		return decode[T, P](data)
	}
	return reply.Parse[T, P](plan, data)
}
