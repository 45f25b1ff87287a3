// Package unions races a parser that has just been generated on the examples of a protocol.
package unions

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/schemagen-go/schemagen/bench/internal/race"
)

// Suite is a schema with documents, as in the JSON Schema Test Suite.
type Suite struct {
	Schema json.RawMessage
	Tests  []struct {
		Description string
		Data        json.RawMessage
		Valid       bool
	}
}

// Read returns the first suite in a file.
func Read(path string) (Suite, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Suite{}, err
	}
	var suites []Suite
	if err := json.Unmarshal(data, &suites); err != nil || len(suites) == 0 {
		return Suite{}, fmt.Errorf("%s is not in the format of the JSON Schema Test Suite", path)
	}
	return suites[0], nil
}

// Race prints how many examples a suite has, and how much faster parse reads them all than
// santhosh-tekuri/jsonschema and then encoding/json.
func Race[T any](path string, o race.Options, parse func([]byte) (T, error)) error {
	suite, err := Read(path)
	if err != nil {
		return err
	}
	var examples [][]byte
	for _, test := range suite.Tests {
		var compact bytes.Buffer
		if test.Valid && strings.HasPrefix(test.Description, "example") && json.Compact(&compact, test.Data) == nil {
			examples = append(examples, compact.Bytes())
		}
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(suite.Schema))
	if err != nil {
		return err
	}
	c := jsonschema.NewCompiler()
	c.AssertFormat()
	if err := c.AddResource("schema.json", document); err != nil {
		return err
	}
	schema, err := c.Compile("schema.json")
	if err != nil {
		return err
	}

	all := func(read func([]byte) error) func() {
		return func() {
			for _, example := range examples {
				if failure := read(example); failure != nil {
					err = failure
				}
			}
		}
	}
	t := race.Run(o, all(func(data []byte) error {
		_, err := parse(data)
		return err
	}), all(func(data []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err == nil {
			err = schema.Validate(value)
		}
		if err == nil {
			err = json.Unmarshal(data, new(map[string]any))
		}
		return err
	}))
	if err == nil {
		_, err = fmt.Println(len(examples), t[0].SpeedOver(t[1]))
	}
	return err
}
