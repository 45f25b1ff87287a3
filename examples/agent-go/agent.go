package main

import (
	"context"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

// answer is a deliverable as OpenAI's strict mode has it.
type answer = deliverable.AgentDeliverableForOpenAI

// work has the model carry out the order that a chat starts with. show gets the deliverable so far, after each piece of it.
func work(ctx context.Context, c *chat, show func(deliverable.AgentDeliverable)) (deliverable.AgentDeliverable, error) {
	tools, err := envelope.Tools(envelope.Tool("check_links", checkLinks), envelope.Tool("fix_links", fixLinks)).For(envelope.OpenAIChatStrict)
	if err != nil {
		return deliverable.AgentDeliverable{}, err
	}
	c.offer(tools.Definitions(), envelope.Schema[answer]())
	final, err := envelope.Retry[answer](ctx, 3, func(ctx context.Context, feedback string) (string, error) {
		c.say(feedback)
		for {
			stream := envelope.NewStream[answer]()
			reply, err := c.complete(ctx, stream, func() { show(stream.Partial().Value) })
			if err != nil || len(reply.ToolCalls) == 0 {
				return reply.Content, err
			}
			for _, call := range reply.ToolCalls {
				c.report(call.ID, tools.Call(ctx, call.Function.Name, []byte(call.Function.Arguments)))
			}
		}
	})
	return final.Value, err
}
