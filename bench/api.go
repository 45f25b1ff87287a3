package main

import (
	"encoding/json"
	"fmt"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-faster/jx"

	"github.com/schemagen-go/schemagen/bench/internal/baseline/oapi"
	"github.com/schemagen-go/schemagen/bench/internal/baseline/ogen"
	"github.com/schemagen-go/schemagen/bench/internal/race"
	"github.com/schemagen-go/schemagen/bench/internal/shipping"
)

// batchSizes has the number of shipments in the small body and in the large one.
var batchSizes = []int{1, 200}

func api(s *settings) error {
	table("An API's request body, ParseT: speed relative to other generators",
		"body", "oapi-codegen + kin-openapi", "ogen, Decode + Validate", "oapi-codegen, no validation", "ogen, Decode alone")
	kin := newKinValidator()
	for _, size := range batchSizes {
		body := shipping.Document(size)
		t := race.Run(s.Options,
			func() { must(shipping.ParseBatch(body)) },
			func() { must(kin.parse(body)) },
			func() { must(parseWithOgen(body)) },
			func() { must(decodeWithOapi(body)) },
			func() { must(decodeWithOgen(body)) },
		)
		cells := []string{fmt.Sprintf("%d bytes", len(body))}
		for _, peer := range t[1:] {
			cells = append(cells, ratio(t[0].SpeedOver(peer)))
		}
		row(cells...)
	}
	return nil
}

// kinValidator does to a body what oapi-codegen's middleware does, less routing and reading the request.
type kinValidator struct {
	schema  *openapi3.Schema
	options []openapi3.SchemaValidationOption
}

func newKinValidator() kinValidator {
	description := must(openapi3.NewLoader().LoadFromData(shipping.Description))
	return kinValidator{
		schema:  description.Components.Schemas["Batch"].Value,
		options: []openapi3.SchemaValidationOption{openapi3.VisitAsRequest()},
	}
}

func (k kinValidator) parse(body []byte) (*oapi.Batch, error) {
	var value any
	if err := json.Unmarshal(body, &value); err != nil {
		return nil, err
	}
	if err := k.schema.VisitJSON(value, k.options...); err != nil {
		return nil, err
	}
	return decodeWithOapi(body)
}

// decodeWithOapi leaves each payment as the text that oapi-codegen keeps for a union, which is in that peer's favour.
func decodeWithOapi(body []byte) (*oapi.Batch, error) {
	var batch oapi.Batch
	return &batch, json.Unmarshal(body, &batch)
}

func parseWithOgen(body []byte) (*ogen.Batch, error) {
	batch, err := decodeWithOgen(body)
	if err != nil {
		return nil, err
	}
	return batch, batch.Validate()
}

func decodeWithOgen(body []byte) (*ogen.Batch, error) {
	var batch ogen.Batch
	return &batch, batch.Decode(jx.DecodeBytes(body))
}
