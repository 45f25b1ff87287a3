package envelope_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

func plan(_ context.Context, order workorder.WorkOrder) (deliverable.AgentDeliverable, error) {
	return deliverable.NewAgentDeliverable().
		WithTaskID("AOS-42").WithAgent("planner").WithStatus(deliverable.StatusNeedsApproval).
		AddOpenQuestion("Shall I start on this? " + order.RequestedOutcome).
		Build()
}

func ExampleTools() {
	ctx := context.Background()

	tools, err := envelope.Tools(
		envelope.Tool("plan", plan).Describe("Plan the work for an order."),
	).For(envelope.Anthropic)
	if err != nil {
		log.Fatal(err)
	}

	planned := tools.Call(ctx, "plan", []byte(`{"contactEmail": "ada@example.com", "requestedOutcome": "Fix the footer"}`))
	fmt.Println(planned.Text)

	result := tools.Call(ctx, "plan", []byte(`{"contactEmail": "ada", "requestedOutcome": "Fix the footer"}`))
	fmt.Println(result.Text)
	// Output:
	// {"task_id":"AOS-42","agent":"planner","status":"needs_approval","open_questions":["Shall I start on this? Fix the footer"]}
	// The arguments are not valid:
	// - /contactEmail: must be an email address, like "ada@example.com"; got "ada"
	// Call the tool again with corrected arguments.
}

func ExampleToolbox_Definitions() {
	tools, err := envelope.Tools(envelope.Tool("plan", plan).Describe("Plan the work for an order.")).For(envelope.OpenAIChatStrict)
	if err != nil {
		log.Fatal(err)
	}

	request, err := json.Marshal(map[string]any{"tools": tools.Definitions()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.92s…\n", request)
	// Output: {"tools":[{"function":{"description":"Plan the work for an order.","name":"plan","parameters…
}

func ExampleToolError() {
	ctx := context.Background()
	arguments := []byte(`{"contactEmail": "ada@example.com", "requestedOutcome": "Fix the footer"}`)

	queue := func(_ context.Context, order workorder.WorkOrder) (d deliverable.AgentDeliverable, err error) {
		if order.RepositoryURL == nil {
			return d, envelope.ToolError("Ask the customer for the repository's URL.")
		}
		return d, errors.New("queue: wrong password for db-7")
	}

	tools, err := envelope.Tools(envelope.Tool("queue", queue)).For(envelope.MCP)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tools.Call(ctx, "queue", arguments).Text)

	arguments = []byte(`{"contactEmail": "ada@example.com", "requestedOutcome": "Fix the footer", "repositoryUrl": "https://example.com/shop"}`)
	result := tools.Call(ctx, "queue", arguments)
	fmt.Println("for the model:", result.Text)
	fmt.Println("for the log:", result.Err)
	// Output:
	// Ask the customer for the repository's URL.
	// for the model: The tool "queue" failed, through no fault of the arguments. Go on without it, or try again later.
	// for the log: tool "queue": queue: wrong password for db-7
}

func ExampleSchema() {
	schema := envelope.Schema[deliverable.AgentDeliverableForOpenAI]()

	fmt.Println(schema["type"])
	fmt.Printf("%.53s…\n", schema["properties"])
	// Output:
	// object
	// {"task_id":{"type":"string","pattern":"^AOS-\\d+$"},"…
}

func Example_history() {
	d := deliverable.AgentDeliverable{TaskID: "AOS-42", Agent: "planner", Status: deliverable.StatusDone}

	reply, err := json.Marshal(deliverable.AgentDeliverableForOpenAI{Value: d})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(reply))
	// Output: {"task_id":"AOS-42","agent":"planner","status":"done","deliverables":null,"open_questions":null,"risks":null,"cost":null,"review_verdict":null}
}
