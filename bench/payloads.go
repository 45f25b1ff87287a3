package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	baseDeliverable "github.com/schemagen-go/schemagen/bench/internal/baseline/deliverable"
	baseWorkflow "github.com/schemagen-go/schemagen/bench/internal/baseline/workflow"
	baseWorkOrder "github.com/schemagen-go/schemagen/bench/internal/baseline/workorder"
	"github.com/schemagen-go/schemagen/bench/internal/plain"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/workflow"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

//go:embed payloads/*.json
var payloadFiles embed.FS

// payload is one document with everything that races on it. Each function panics on an error, which
// would mean that the benchmark is wrong.
type payload struct {
	name string

	parse, unmarshal, appendJSON, validate, refuse func()

	standard, goccy, sonic, validator, baseline, goccyMarshal func()
}

type generated interface {
	Validate() error
	AppendJSON([]byte) ([]byte, error)
	JSONSchema() []byte
}

func payloads() []payload {
	return []payload{
		load[plain.Deliverable, baseDeliverable.DeliverableSchemaJson]("deliverable-small", deliverable.ParseAgentDeliverable),
		load[plain.Deliverable, baseDeliverable.DeliverableSchemaJson]("deliverable", deliverable.ParseAgentDeliverable),
		load[plain.Workflow, baseWorkflow.WorkflowSchemaJson]("workflow", workflow.ParseWorkflow),
		load[plain.Workflow, baseWorkflow.WorkflowSchemaJson]("workflow-large", workflow.ParseWorkflow),
		load[plain.WorkOrder, baseWorkOrder.WorkorderSchemaJson]("workorder", workorder.ParseWorkOrder),
	}
}

func load[Plain, Baseline any, T generated](name string, parse func([]byte) (T, error)) payload {
	data := must(payloadFiles.ReadFile("payloads/" + name + ".json"))
	value := must(parse(data))
	var plainValue Plain
	check(json.Unmarshal(data, &plainValue))
	buf := must(value.AppendJSON(nil))
	sameJSON(data, buf)
	sameJSON(data, must(goccy.Marshal(&plainValue)))

	// The fault comes last, so that all the work of accepting is done and then wasted.
	invalid := append(bytes.Clone(data[:bytes.LastIndexByte(data, '}')]), `,"comment":"ok"}`...)
	schema := compile(value.JSONSchema())
	decode := func(unmarshal func([]byte, any) error) func() {
		return func() { check(unmarshal(data, new(Plain))) }
	}
	return payload{
		name:       name,
		parse:      func() { must(parse(data)) },
		unmarshal:  func() { check(json.Unmarshal(data, new(T))) },
		appendJSON: func() { buf = must(value.AppendJSON(buf[:0])) },
		validate:   func() { check(value.Validate()) },
		refuse: func() {
			if _, err := parse(invalid); err == nil {
				panic("accepted an invalid document")
			}
		},
		standard:     decode(json.Unmarshal),
		goccy:        decode(goccy.Unmarshal),
		sonic:        decode(sonic.ConfigDefault.Unmarshal),
		baseline:     func() { check(json.Unmarshal(data, new(Baseline))) },
		goccyMarshal: func() { must(goccy.Marshal(&plainValue)) },
		validator: func() {
			check(schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))))
			check(json.Unmarshal(data, new(Plain)))
		},
	}
}

func compile(schema []byte) *jsonschema.Schema {
	c := jsonschema.NewCompiler()
	c.AssertFormat()
	check(c.AddResource("schema.json", must(jsonschema.UnmarshalJSON(bytes.NewReader(schema)))))
	return must(c.Compile("schema.json"))
}

// sameJSON sees to it that every contender handles the whole document.
func sameJSON(a, b []byte) {
	var x, y any
	check(json.Unmarshal(a, &x))
	check(json.Unmarshal(b, &y))
	if diff := cmp.Diff(x, y); diff != "" {
		panic(fmt.Sprintf("a round trip changed the payload:\n%s", diff))
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
