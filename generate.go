// Package schemagen is the top of the repository. It holds the go:generate line that makes sdk/, and
// the source of the runtime, which only a package above that folder can embed. The library is
// package gen.
package schemagen

//go:generate go run ./cmd/schemagen generate --go sdk/deliverable --ts sdk/ts/deliverable --runtime schemart --name /properties/deliverables/items=Artifact --name /properties/review_verdict/properties/verdict=Verdict schemas/deliverable.schema.json
//go:generate go run ./cmd/schemagen generate --go sdk/workflow --ts sdk/ts/workflow --runtime schemart --root Workflow schemas/workflow.schema.json
//go:generate go run ./cmd/schemagen generate --go sdk/workorder --ts sdk/ts/workorder --runtime schemart --root WorkOrder schemas/workorder.schema.json
