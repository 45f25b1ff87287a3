package envelope_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

func ExampleExtract() {
	reply := `All set! {"task_id": "AOS-42", "agent": "reviewer", "status": "done"} Anything else?`

	d, err := envelope.Extract[deliverable.AgentDeliverable](reply)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.TaskID, d.Status)
	// Output: AOS-42 done
}

func ExampleFeedback() {
	_, err := envelope.Extract[deliverable.AgentDeliverable](`{"task_id": "42", "agent": "reviewer", "status": "ok"}`)
	fmt.Println(envelope.Feedback(err))
	// Output:
	// The JSON document is not valid:
	// - /task_id: must match the pattern ^AOS-\d+$; got "42"
	// - /status: must be one of "done", "blocked", "needs_review", "needs_approval", "failed"; got "ok"
	// Send the whole corrected JSON document, and nothing else.
}

// complete stands in for a model that needs to be told twice.
func complete(_ context.Context, messages []string) (string, error) {
	if len(messages) == 1 {
		return `{"task_id": "AOS-42", "agent": "reviewer", "status": "ok"}`, nil
	}
	return `{"task_id": "AOS-42", "agent": "reviewer", "status": "done"}`, nil
}

func ExampleRetry() {
	ctx := context.Background()

	schema := deliverable.AgentDeliverable{}.JSONSchema()
	messages := []string{"Review AOS-42. Answer in JSON that fits this schema: " + string(schema)}

	d, err := envelope.Retry[deliverable.AgentDeliverable](ctx, 3,
		func(ctx context.Context, feedback string) (string, error) {
			if feedback != "" {
				messages = append(messages, feedback)
			}
			reply, err := complete(ctx, messages) // your model's API
			messages = append(messages, reply)
			return reply, err
		})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Status, "after", len(messages)/2, "replies")
	// Output: done after 2 replies
}

func ExampleHandler() {
	ctx := context.Background()

	handler := envelope.Handler(func(_ context.Context, order workorder.WorkOrder) (deliverable.AgentDeliverable, error) {
		return deliverable.NewAgentDeliverable().
			WithTaskID("AOS-1").WithAgent("builder").WithStatus(deliverable.StatusBlocked).
			AddOpenQuestion("Which page? You wrote: " + order.RequestedOutcome).
			Build()
	})
	server := httptest.NewServer(handler)
	defer server.Close()

	order := workorder.WorkOrder{ContactEmail: "ops@example.com", RequestedOutcome: "Fix the footer"}
	d, err := envelope.Call[deliverable.AgentDeliverable](ctx, server.Client(), server.URL, order)
	if problem := new(envelope.Problem); errors.As(err, &problem) {
		log.Fatal(problem.Status, problem.Violations)
	} else if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.OpenQuestions[0])
	// Output: Which page? You wrote: Fix the footer
}

func ExampleReadLines() {
	stream := strings.NewReader(`{"task_id": "AOS-1", "agent": "builder", "status": "done"}
{"task_id": "AOS-2", "agent": "builder"}
{"task_id": "AOS-3", "agent": "builder", "status": "failed"}`)

	var kept []deliverable.AgentDeliverable
	for line, err := range envelope.ReadLines[deliverable.AgentDeliverable](stream) {
		if err != nil {
			fmt.Println("skipped line", line.Number)
			continue
		}
		kept = append(kept, line.Value)
	}
	if err := envelope.WriteLines(os.Stdout, slices.Values(kept)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// skipped line 2
	// {"task_id":"AOS-1","agent":"builder","status":"done"}
	// {"task_id":"AOS-3","agent":"builder","status":"failed"}
}

func ExampleExtract_exportedSchema() {
	// In OpenAI's strict mode every member is present, and null stands for absent.
	reply := `{"task_id": "AOS-42", "agent": "reviewer", "status": "done", "deliverables": null,
		"open_questions": null, "risks": null, "cost": {"tokens": 1200, "eur": null}, "review_verdict": null}`

	found, err := envelope.Extract[deliverable.AgentDeliverableForOpenAI](reply)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Value.Cost.GetTokens()) // Value is an AgentDeliverable
	// Output: 1200
}

func ExampleNewStream() {
	deltas := slices.Values([]string{`{"task_id": "AOS-42", "open_questions": ["Which`, ` page?"], "status": "o`, `k"}`})
	show := func(questions []string) { fmt.Println(questions) }

	s := envelope.NewStream[deliverable.AgentDeliverable]()
	for delta := range deltas {
		if _, err := s.WriteString(delta); err != nil {
			break // cancel the request
		}
		show(s.Partial().OpenQuestions)
	}
	d, err := s.Close()
	fmt.Printf("%q %s\n", d.TaskID, envelope.Violations(err)[0].Pointer)
	// Output:
	// [Which]
	// "" /status
}
