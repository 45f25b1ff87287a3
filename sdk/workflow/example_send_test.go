package workflow_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/schemagen-go/schemagen/sdk/workflow"
)

func Example_send() {
	runner := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var received workflow.Workflow // encoding/json validates it too
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&received); err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		fmt.Println(received.Name, received.Agents["writer"].Config)
	}))
	defer runner.Close()

	w, err := workflow.NewWorkflow().
		WithVersion("1").WithSchemaVersion("1.0.0").WithKind(workflow.KindAgentWorkflow).WithID("notes").WithName("Release notes").
		PutAgent("writer", workflow.NewAgent().
			WithRole("Writer").WithGoal("Be brief.").WithProvider("ollama").WithModel("small").PutConfig("temperature", 0.2)).
		PutTask("draft", workflow.NewTask().
			WithDescription("Summarise the changes.").WithAgent("writer").WithExpectedOutput("Five lines.")).
		WithExecution(workflow.NewExecution().WithStrategy(workflow.ExecutionStrategySequential).WithTaskOrder("draft")).
		Build()
	if err != nil {
		log.Panic(err)
	}
	body, err := w.AppendJSON(nil)
	if err != nil {
		log.Panic(err)
	}
	response, err := http.Post(runner.URL, "application/json", bytes.NewReader(body))
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(response.Status, response.Body.Close())
	// Output:
	// Release notes map[temperature:0.2]
	// 200 OK <nil>
}
