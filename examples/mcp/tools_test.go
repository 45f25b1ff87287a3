package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

func addTools(server *mcp.Server, tools *envelope.Toolbox) {
	for _, d := range tools.Definitions() {
		tool := &mcp.Tool{Name: d.Name, Description: d.Description, InputSchema: d.InputSchema}
		if d.OutputSchema != nil {
			tool.OutputSchema = d.OutputSchema
		}
		server.AddTool(tool, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			result := tools.Call(ctx, d.Name, request.Params.Arguments)
			answer := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: result.Text}}, IsError: result.Err != nil}
			if result.Err == nil && d.OutputSchema != nil {
				answer.StructuredContent = json.RawMessage(result.Text)
			}
			return answer, nil
		})
	}
}

// A set of typed tools is served without a handler for each.
func Example_tools() {
	ctx := context.Background()
	tools, err := envelope.Tools(envelope.Tool("plan", func(_ context.Context, order workorder.WorkOrder) (deliverable.AgentDeliverable, error) {
		return plan(order)
	})).For(envelope.MCP)
	if err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "planner", Version: "1.0.0"}, nil)
	addTools(server, tools)

	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, serverEnd, nil); err != nil {
		log.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "host", Version: "1.0.0"}, nil).Connect(ctx, clientEnd, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	for _, email := range []string{"ops@example.com", "ops"} {
		order := workorder.WorkOrder{ContactEmail: email, RequestedOutcome: "Fix the footer"}
		result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "plan", Arguments: order})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.IsError, result.StructuredContent != nil, result.Content[0].(*mcp.TextContent).Text)
	}
	// Output:
	// false true {"task_id":"AOS-1","agent":"planner","status":"needs_approval","deliverables":[{"kind":"inline","ref":"Plan: Fix the footer"}]}
	// true false The arguments are not valid:
	// - /contactEmail: must be an email address, like "ada@example.com"; got "ops"
	// Call the tool again with corrected arguments.
}
