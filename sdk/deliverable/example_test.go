package deliverable_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
)

func Example() {
	d, err := deliverable.NewAgentDeliverable().
		WithTaskID("AOS-42").WithAgent("reviewer").WithStatus(deliverable.StatusNeedsReview).
		AddRisk(deliverable.NewRisk().WithDescription("untested").WithSeverity(deliverable.RiskSeverityLow)).
		WithCost(deliverable.NewCost().WithTokens(1200)).
		Build()
	if err != nil {
		log.Fatal(err)
	}
	body, err := d.AppendJSON(nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(body))

	d, err = deliverable.ParseAgentDeliverable(body)
	fmt.Println(d.GetCost().GetTokens(), d.GetReviewVerdict().GetNotes() == "", err)
	// Output:
	// {"task_id":"AOS-42","agent":"reviewer","status":"needs_review","risks":[{"description":"untested","severity":"low"}],"cost":{"tokens":1200}}
	// 1200 true <nil>
}

func Example_send() {
	lead := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		d, err := deliverable.ParseAgentDeliverable(body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		fmt.Println(d.Agent, "delivered", d.Deliverables[0].Ref)
	}))
	defer lead.Close()

	body, err := deliverable.NewAgentDeliverable().
		WithTaskID("AOS-7").WithAgent("writer").WithStatus(deliverable.StatusDone).
		AddDeliverable(deliverable.NewArtifact().WithKind(deliverable.ArtifactKindFile).WithRef("docs/setup.md")).
		MustBuild().AppendJSON(nil)
	if err != nil {
		log.Panic(err)
	}
	response, err := http.Post(lead.URL, "application/json", bytes.NewReader(body))
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(response.Status, response.Body.Close())
	// Output:
	// writer delivered docs/setup.md
	// 200 OK <nil>
}

func ExampleParseAgentDeliverable() {
	_, err := deliverable.ParseAgentDeliverable([]byte(`{
		"taskId": "AOS-42", "agent": "reviewer", "status": "done",
		"risks": [{"description": "untested", "severity": "urgent"}]
	}`))
	var invalid *schemart.ValidationError
	if errors.As(err, &invalid) {
		for _, v := range invalid.Violations {
			fmt.Println(v.Pointer, v.Keyword, v.Message)
		}
	}
	// Output:
	//  required must have the member "task_id"
	// /taskId additionalProperties unknown member "taskId"; did you mean "task_id"?
	// /risks/0/severity enum must be one of "low", "medium", "high"; got "urgent"
}

// A required field that was never set is reported, although the empty string would be valid.
func ExampleAgentDeliverableBuilder_Build() {
	_, err := deliverable.NewAgentDeliverable().WithTaskID("42").WithStatus(deliverable.StatusDone).AddRisk(deliverable.NewRisk()).Build() //schemagen:ignore
	fmt.Println(err)
	// Output:
	// invalid document: 3 violations
	// 	must have the member "agent"
	// 	/task_id: must match the pattern ^AOS-\d+$; got "42"
	// 	/risks/0: must have the member "description"
}
