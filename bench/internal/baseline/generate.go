// Package baseline holds what other generators make of our schemas, a package each: go-jsonschema of the three
// envelopes, and oapi-codegen and ogen of the shipping API.
package baseline

//go:generate go tool go-jsonschema -p deliverable -o deliverable/types.go ../../../schemas/deliverable.schema.json
//go:generate go tool go-jsonschema -p workflow -o workflow/types.go ../../../schemas/workflow.schema.json
//go:generate go tool go-jsonschema -p workorder -o workorder/types.go ../../../schemas/workorder.schema.json
//go:generate go run github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@v2.9.0 -generate types -package oapi -o oapi/types.go ../shipping/openapi.yaml
//go:generate go run github.com/ogen-go/ogen/cmd/ogen@v1.27.0 -config ogen.yaml -package ogen -target ogen ../shipping/openapi.yaml
