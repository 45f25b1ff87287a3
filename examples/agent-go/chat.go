package main

import (
	"context"
	"errors"
	"io"
	"log"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

const (
	instructions = "Carry out this work order with the tools. Answer with a deliverable for the task AOS-7."
	maxTurns     = 10
)

// chat is one conversation by the Chat Completions API.
type chat struct {
	client openai.Client
	log    *log.Logger

	request openai.ChatCompletionNewParams
	options []option.RequestOption
	turns   int
}

func newChat(client openai.Client, model string, order workorder.WorkOrder, logger *log.Logger) (*chat, error) {
	text, err := order.MarshalJSON()
	messages := []openai.ChatCompletionMessageParamUnion{openai.DeveloperMessage(instructions), openai.UserMessage(string(text))}
	return &chat{client: client, log: logger, request: openai.ChatCompletionNewParams{Model: model, Messages: messages}}, err
}

// offer sets the tools, and the schema of the answer.
func (c *chat) offer(tools []envelope.ToolDefinition, schema map[string]any) {
	format := openai.ResponseFormatJSONSchemaJSONSchemaParam{Name: "deliverable", Schema: schema, Strict: openai.Bool(true)}
	c.request.ResponseFormat.OfJSONSchema = &openai.ResponseFormatJSONSchemaParam{JSONSchema: format}
	c.options = []option.RequestOption{option.WithJSONSet("tools", tools)}
}

// say adds a message of the user's, unless it is empty.
func (c *chat) say(text string) {
	if text != "" {
		c.log.Println("user:", text)
		c.request.Messages = append(c.request.Messages, openai.UserMessage(text))
	}
}

// report gives the model the text of a tool's result. The error is for the log alone.
func (c *chat) report(callID string, result envelope.ToolResult) {
	if result.Err != nil {
		c.log.Println("error:", result.Err)
	}
	c.log.Println("tool:", result.Text)
	c.request.Messages = append(c.request.Messages, openai.ToolMessage(result.Text, callID))
}

// complete gets the model's next message. It writes each piece of the text to w, and calls written if w takes it.
func (c *chat) complete(ctx context.Context, w io.StringWriter, written func()) (reply openai.ChatCompletionMessage, err error) {
	c.turns++
	if c.turns > maxTurns {
		return reply, errors.New("the model has used up its turns")
	}
	chunks := c.client.Chat.Completions.NewStreaming(ctx, c.request, c.options...)
	defer chunks.Close()
	var whole openai.ChatCompletionAccumulator
	for chunks.Next() {
		whole.AddChunk(chunks.Current())
		for _, choice := range chunks.Current().Choices {
			if _, err := w.WriteString(choice.Delta.Content); err == nil {
				written()
			}
		}
	}
	if chunks.Err() != nil || len(whole.Choices) == 0 {
		return reply, errors.Join(errors.New("the model gave no reply"), chunks.Err())
	}
	reply = whole.Choices[0].Message
	c.request.Messages = append(c.request.Messages, reply.ToParam())
	return reply, nil
}
