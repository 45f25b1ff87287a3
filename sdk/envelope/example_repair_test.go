package envelope_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

func ExampleRepair() {
	reply := `Here it is: {"taskId": "AOS-42", "agent": 'reviewer', "status": "Needs Review", "cost": {"tokens": "512"},}`

	d, fixes, err := envelope.Repair[deliverable.AgentDeliverable](reply)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.TaskID, d.Status, *d.Cost.Tokens)
	for _, fix := range fixes {
		fmt.Println(fix)
	}
	// Output:
	// AOS-42 needs_review 512
	// mended a stray or missing comma
	// /task_id: respelled the name as the schema lists it
	// /agent: mended the quotes
	// /status: respelled the value as the schema lists it
	// /cost/tokens: read a string as a number
}

func ExampleTolerant() {
	data := []byte(`{"task_id": "AOS-42", "agent": "reviewer", "status": "paused", "mood": "calm"}`)

	d, unknown, err := envelope.Tolerant[deliverable.AgentDeliverable](data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Status, d.Status.IsValid())
	for _, u := range unknown {
		fmt.Println(u.Pointer, u.Keyword)
	}
	// Output:
	// paused false
	// /status enum
	// /mood additionalProperties
}

func ExampleTolerating() {
	input := strings.NewReader(`{"task_id": "AOS-42", "agent": "reviewer", "status": "done", "mood": "calm"}`)

	tolerating := envelope.Tolerating(func(unknown []envelope.Violation) {
		fmt.Println("a newer writer sent", unknown[0].Pointer)
	})
	for line, err := range envelope.ReadLines[deliverable.AgentDeliverable](input, tolerating) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(line.Value.Status)
	}
	// Output:
	// a newer writer sent /mood
	// done
}

func ExampleRetryWith() {
	ctx := context.Background()
	ask := func(context.Context, string) (string, error) {
		return `{'task_id': 'AOS-42', 'agent': 'reviewer', 'status': 'Done'}`, nil
	}

	options := []envelope.Option{envelope.Repairing(nil)}
	d, err := envelope.RetryWith[deliverable.AgentDeliverable](ctx, 3, ask, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Status)
	// Output: done
}
