// Command mcp is an MCP server whose tool takes a WorkOrder and returns an AgentDeliverable. It calls
// that tool in memory, once well and once badly. With -stdio it serves an MCP host instead.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

func main() {
	stdio := flag.Bool("stdio", false, "serve on standard input and output")
	flag.Parse()

	var err error
	if *stdio {
		err = newServer().Run(context.Background(), &mcp.StdioTransport{})
	} else {
		err = demonstrate(context.Background())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func demonstrate(ctx context.Context) (err error) {
	session, err := connect(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()

	order := workorder.WorkOrder{ContactEmail: "ops@example.com", RequestedOutcome: "Fix the footer links"}
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: toolName, Arguments: order})
	if err != nil {
		return err
	}
	d, err := deliverableIn(result)
	if err != nil {
		return err
	}
	fmt.Println(d.TaskID, d.Status)

	bad := json.RawMessage(`{"contactEmail": "ops", "requestedOutcome": "Fix it", "deliveryType": "fax"}`)
	if result, err = session.CallTool(ctx, &mcp.CallToolParams{Name: toolName, Arguments: bad}); err != nil {
		return err
	}
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			fmt.Println(text.Text)
		}
	}
	return nil
}

// connect joins the SDK's client to a new server. Closing the session ends both.
func connect(ctx context.Context) (*mcp.ClientSession, error) {
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := newServer().Connect(ctx, serverEnd, nil); err != nil {
		return nil, err
	}
	return mcp.NewClient(&mcp.Implementation{Name: "caller", Version: "1.0.0"}, nil).Connect(ctx, clientEnd, nil)
}

func deliverableIn(result *mcp.CallToolResult) (d deliverable.AgentDeliverable, err error) {
	if result.IsError {
		return d, errors.New("the tool refused the call")
	}
	body, err := json.Marshal(result.StructuredContent)
	if err == nil {
		err = json.Unmarshal(body, &d)
	}
	return d, err
}
