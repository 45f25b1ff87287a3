// Package baseline holds what go-jsonschema generates for the three envelopes, a package each.
package baseline

//go:generate go tool go-jsonschema -p deliverable -o deliverable/types.go ../../../schemas/deliverable.schema.json
//go:generate go tool go-jsonschema -p workflow -o workflow/types.go ../../../schemas/workflow.schema.json
//go:generate go tool go-jsonschema -p workorder -o workorder/types.go ../../../schemas/workorder.schema.json
