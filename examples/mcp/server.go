package main

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

const toolName = "submit_work_order"

func newServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "planner", Version: "1.0.0"}, nil)
	// The method hands over the raw arguments. The function mcp.AddTool would validate them first,
	// stop at one fault, and ignore formats.
	server.AddTool(&mcp.Tool{
		Name:         toolName,
		Description:  "Submit a work order, and get a plan for it.",
		InputSchema:  json.RawMessage(workorder.WorkOrder{}.JSONSchema()),
		OutputSchema: json.RawMessage(deliverable.AgentDeliverable{}.JSONSchema()),
	}, submit)
	return server
}

func submit(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	arguments := request.Params.Arguments
	if len(arguments) == 0 {
		arguments = json.RawMessage("{}")
	}
	// Not ParseWorkOrder, which limits the raw bytes: the SDK has encoded the arguments again, with
	// HTML escapes that can make them six times as long.
	var order workorder.WorkOrder
	if err := order.UnmarshalJSON(arguments); err != nil {
		return refuse(err), nil
	}

	var body []byte
	result, err := plan(order)
	if err == nil {
		body, err = result.AppendJSON(nil)
	}
	if err != nil {
		slog.ErrorContext(ctx, "planning failed", "error", err)
		return nil, errors.New("internal error")
	}
	return &mcp.CallToolResult{
		StructuredContent: json.RawMessage(body),
		Content:           []mcp.Content{&mcp.TextContent{Text: string(body)}},
	}, nil
}

// refuse answers with a result rather than a protocol error, so that the model gets to read it. The
// text is bounded. Programs find every violation in _meta, since structured content would have to fit
// the output schema.
func refuse(err error) *mcp.CallToolResult {
	return &mcp.CallToolResult{
		IsError: true,
		Content: []mcp.Content{&mcp.TextContent{Text: envelope.Feedback(err)}},
		Meta:    mcp.Meta{"violations": envelope.Violations(err)},
	}
}

// plan is where the agent's work goes. Build validates the result.
func plan(order workorder.WorkOrder) (deliverable.AgentDeliverable, error) {
	return deliverable.NewAgentDeliverable().
		WithTaskID("AOS-1").WithAgent("planner").WithStatus(deliverable.StatusNeedsApproval).
		AddDeliverable(deliverable.NewArtifact().WithKind(deliverable.ArtifactKindInline).WithRef("Plan: " + order.RequestedOutcome)).
		Build()
}
