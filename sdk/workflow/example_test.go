package workflow_test

import (
	"fmt"
	"log"
	"os"

	"github.com/goccy/go-yaml"

	"github.com/schemagen-go/schemagen/sdk/workflow"
)

func Example() {
	data, err := os.ReadFile("testdata/release.yaml")
	if err != nil {
		log.Fatal(err)
	}

	var w workflow.Workflow
	if err := yaml.Unmarshal(data, &w); err != nil { // applies the schema
		log.Fatal(err)
	}
	if err := w.Check(); err != nil { // applies PetalFlow's further rules
		log.Fatal(err)
	}
	stages, err := w.Stages()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Kind.Canonical(), stages)
	fmt.Print(w.Mermaid())
	// Output:
	// agent_workflow [[collect] [draft risks] [publish]]
	// flowchart TD
	//     t0["collect (writer)"]
	//     t1["draft (writer)"]
	//     t2["publish (writer)"]
	//     t3["risks (writer)"]
	//     t0 --> t1
	//     t1 --> t2
	//     t3 --> t2
	//     t0 --> t3
}
