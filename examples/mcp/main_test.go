package main

import (
	"context"
	"encoding/json"
	"log"
	"reflect"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

func Example() {
	if err := demonstrate(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// AOS-1 needs_approval
	// The JSON document is not valid:
	// - /contactEmail: must be an email address, like "ada@example.com"; got "ops"
	// - /requestedOutcome: must have at least 10 characters; got 6
	// - /deliveryType: must be one of "pull_request", "patch", "report"; got "fax"
	// Send the whole corrected JSON document, and nothing else.
}

func open(t *testing.T) *mcp.ClientSession {
	session, err := connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Error(err)
		}
	})
	return session
}

func call(t *testing.T, arguments any) *mcp.CallToolResult {
	result, err := open(t).CallTool(t.Context(), &mcp.CallToolParams{Name: toolName, Arguments: arguments})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestToolListsBothSchemas(t *testing.T) {
	list, err := open(t).ListTools(t.Context(), nil)
	if err != nil || len(list.Tools) != 1 {
		t.Fatal(list, err)
	}
	for schema, got := range map[string]any{
		string(workorder.WorkOrder{}.JSONSchema()):          list.Tools[0].InputSchema,
		string(deliverable.AgentDeliverable{}.JSONSchema()): list.Tools[0].OutputSchema,
	} {
		var want any
		if err := json.Unmarshal([]byte(schema), &want); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %s (%v)", got, schema, err)
		}
	}
}

func TestHTMLEscapesDoNotCountAgainstTheLimit(t *testing.T) {
	order := workorder.WorkOrder{ContactEmail: "ops@example.com", RequestedOutcome: strings.Repeat("<", 4000)}
	d, err := deliverableIn(call(t, order))
	if err != nil || !strings.HasSuffix(d.Deliverables[0].Ref, order.RequestedOutcome) {
		t.Error(err)
	}
}

func TestBadCallGetsEveryViolation(t *testing.T) {
	many := map[string]any{"contactEmail": "ops@example.com", "requestedOutcome": "Fix the footer links", "allowedActions": make([]int, 100)}
	for _, arguments := range []any{nil, many} {
		result := call(t, arguments)
		got, _ := result.Meta["violations"].([]any)
		if want := violationsOf(t, arguments); !result.IsError || len(got) != want || want < 2 {
			t.Errorf("got %d violations, want %d: %+v", len(got), want, result)
		}
	}
}

func violationsOf(t *testing.T, arguments any) int {
	body, err := json.Marshal(arguments)
	if err != nil {
		t.Fatal(err)
	}
	if arguments == nil {
		body = []byte("{}")
	}
	_, err = workorder.ParseWorkOrder(body)
	return len(envelope.Violations(err))
}
