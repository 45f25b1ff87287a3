package envelope

import (
	"encoding/json"
	"fmt"
	"regexp"
)

// API is a way to offer tools to a model.
type API string

// The APIs. A strict one needs the export for its provider, and MCP that for mcp. The others need the export for tool,
// and make do with that for mcp; Gemini prefers its own, if that is for an object.
const (
	OpenAIChat            API = "openai-chat"
	OpenAIChatStrict      API = "openai-chat-strict"
	OpenAIResponses       API = "openai-responses"
	OpenAIResponsesStrict API = "openai-responses-strict"
	Anthropic             API = "anthropic"
	AnthropicStrict       API = "anthropic-strict"
	Gemini                API = "gemini"
	MCP                   API = "mcp"
)

type apiRules struct {
	names nameRule
	// targets are the exports that serve, the best first.
	targets  []string
	isStrict bool
}

type nameRule struct {
	pattern *regexp.Regexp
	inWords string
}

var (
	plainNames  = nameRule{regexp.MustCompile(`^[\w-]{1,64}$`), "1 to 64 letters, digits, _ and -"}
	geminiNames = nameRule{regexp.MustCompile(`^[A-Za-z_][\w.-]{0,63}$`), "1 to 64 letters, digits, _, . and -, and starts with a letter or _"}
	mcpNames    = nameRule{regexp.MustCompile(`^[\w.-]{1,128}$`), "1 to 128 letters, digits, _, . and -"}
)

var rulesByAPI = map[API]apiRules{
	OpenAIChat:            {names: plainNames, targets: []string{"tool", "mcp"}},
	OpenAIChatStrict:      {names: plainNames, targets: []string{"openai"}, isStrict: true},
	OpenAIResponses:       {names: plainNames, targets: []string{"tool", "mcp"}},
	OpenAIResponsesStrict: {names: plainNames, targets: []string{"openai"}, isStrict: true},
	Anthropic:             {names: plainNames, targets: []string{"tool", "mcp"}},
	AnthropicStrict:       {names: plainNames, targets: []string{"anthropic"}, isStrict: true},
	Gemini:                {names: geminiNames, targets: []string{"gemini", "tool", "mcp"}},
	MCP:                   {names: mcpNames, targets: []string{"mcp"}},
}

// ToolDefinition tells a model of one tool. It marshals to what its API takes, and its fields go into an SDK's own types.
type ToolDefinition struct {
	API               API
	Name, Description string
	// InputSchema and OutputSchema have the form that [Schema] gives. OutputSchema is nil except for MCP, where Out has
	// the export for mcp.
	InputSchema, OutputSchema map[string]any
	Strict                    bool
}

// MarshalJSON writes an item of a request's "tools", or for Gemini of "functionDeclarations".
func (d ToolDefinition) MarshalJSON() ([]byte, error) {
	type object = map[string]any
	tool := object{"name": d.Name}
	if d.Description != "" {
		tool["description"] = d.Description
	}
	switch d.API {
	case OpenAIChat, OpenAIChatStrict:
		tool["parameters"], tool["strict"] = d.InputSchema, d.Strict
		tool = object{"type": "function", "function": tool}
	case OpenAIResponses, OpenAIResponsesStrict:
		tool["type"], tool["parameters"], tool["strict"] = "function", d.InputSchema, d.Strict
	case Anthropic, AnthropicStrict:
		tool["input_schema"] = d.InputSchema
		if d.Strict {
			tool["strict"] = true
		}
	case Gemini:
		tool["parametersJsonSchema"] = d.InputSchema
	case MCP:
		tool["inputSchema"] = d.InputSchema
		if d.OutputSchema != nil {
			tool["outputSchema"] = d.OutputSchema
		}
	default:
		return nil, fmt.Errorf("envelope.ToolDefinition: there is no API %q", d.API)
	}
	return json.Marshal(tool)
}
