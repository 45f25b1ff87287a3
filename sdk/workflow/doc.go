// Package workflow is the envelope that says which agents do which tasks, and in what order: [Workflow],
// with its parser and builder. Those are generated from schemas/workflow.schema.json.
//
// The rest applies the rules of PetalFlow that a schema cannot state, and changes no workflow:
//
//	w, err := workflow.ParseWorkflow(data)
//	err = w.Check()           // are all the names defined, and is there no cycle?
//	stages, err := w.Stages() // such as [[research] [draft illustrate] [review]]
//	chart := w.Mermaid()
package workflow
