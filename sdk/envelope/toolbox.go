package envelope

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/schemagen-go/schemagen/schemart"
)

// Toolbox is a set of tools that is bound to one API. Many goroutines may use it at once.
type Toolbox struct {
	api   API
	tools []boundTool
}

// ToolResult is what came of a call.
type ToolResult struct {
	// Text is for the model: the tool's result as JSON, or else what went wrong. It is never empty.
	Text string
	// Err is nil for a result. Otherwise it is the cause, for a log and not for the model, and the API's flag for an
	// error is to be set.
	Err error
}

// Definitions returns new definitions of all the tools.
func (b *Toolbox) Definitions() []ToolDefinition {
	definitions := make([]ToolDefinition, len(b.tools))
	for i, tool := range b.tools {
		input := keywordsOf([]byte(tool.input.schema))
		ofSchema, _ := input["description"].(string)
		definitions[i] = ToolDefinition{
			API: b.api, Name: tool.name, Description: cmp.Or(tool.description, ofSchema),
			InputSchema: input, Strict: rulesByAPI[b.api].isStrict,
		}
		if tool.output.schema != "" {
			definitions[i].OutputSchema = keywordsOf([]byte(tool.output.schema))
		}
	}
	return definitions
}

// Call runs a tool with the arguments that a model wrote. No arguments stand for {}.
//
// Whatever happens, the result has a text from which the model can go on. That lists the faults of bad arguments, and
// the tools that there are if the name is unknown. Of a tool's error, a panic or an invalid result it says only that the
// tool failed, unless the error is a [ToolError].
func (b *Toolbox) Call(ctx context.Context, name string, arguments []byte) (result ToolResult) {
	defer func() {
		if cause := recover(); cause != nil {
			result = failed(name, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
		if result.Err != nil {
			result.Err = fmt.Errorf("tool %q: %w", clip(name, maxPointerBytes), result.Err)
		}
	}()
	tool := b.find(name)
	if tool == nil {
		return ToolResult{b.unknown(name), ErrUnknownTool}
	}
	run, err := tool.read(arguments)
	if err != nil {
		return ToolResult{argumentFeedback(err), err}
	}
	if err := ctx.Err(); err != nil {
		return failed(name, err)
	}
	out, err := run(ctx)
	if told, _ := as[ToolError](err); told != "" {
		return ToolResult{string(told), err}
	}
	if err != nil {
		return failed(name, err)
	}
	text, err := tool.write(out)
	if err != nil {
		return failed(name, fmt.Errorf("the result was not sent: %w", err))
	}
	return ToolResult{Text: text}
}

func (b *Toolbox) find(name string) *boundTool {
	for i := range b.tools {
		if b.tools[i].name == name {
			return &b.tools[i]
		}
	}
	return nil
}

func (t *boundTool) read(arguments []byte) (func(context.Context) (Document, error), error) {
	if len(arguments) > t.maxBytes {
		return nil, &schemart.LimitError{Limit: "document size", Max: t.maxBytes}
	}
	if len(bytes.TrimSpace(arguments)) == 0 {
		arguments = []byte("{}")
	}
	return t.parse(t.input.plan, arguments)
}

func (t *boundTool) write(out Document) (string, error) {
	text, err := encode(nil, out)
	if isBoxed := t.output.schema != "" && t.output.plan != plainPlan; isBoxed {
		return `{"value":` + string(text) + "}", err
	}
	return string(text), err
}

const callAgain = "Call the tool again with corrected arguments."

func argumentFeedback(err error) string {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return "The arguments were cut off before their end. Call the tool again, with shorter ones if need be."
	}
	if violations := Violations(err); len(violations) > 0 {
		return listViolations("The arguments are not valid:", violations, callAgain)
	}
	return "The arguments were not accepted: " + clip(printable(err.Error()), maxMessageBytes) + "\n" + callAgain
}

func (b *Toolbox) unknown(name string) string {
	text := `There is no tool "` + clip(printable(name), maxPointerBytes) + `".`
	if len(b.tools) == 0 {
		return text
	}
	names := make([]string, len(b.tools))
	for i, tool := range b.tools {
		names[i] = tool.name
	}
	return clip(text+" Call one of these: "+strings.Join(names, ", ")+".", maxFeedbackBytes)
}

func failed(name string, cause error) ToolResult {
	return ToolResult{`The tool "` + name + `" failed, through no fault of the arguments. Go on without it, or try again later.`, cause}
}
