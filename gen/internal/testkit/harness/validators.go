package harness

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/dlclark/regexp2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Validator judges documents without generated code.
type Validator func(text []byte) *Outcome

// Engine returns the runtime's engine for a schema file, which may have a fragment.
func Engine(path string, d gen.Dialect) (Validator, error) {
	draft, err := resolve.ParseDraft(cmp.Or(d.Draft, "2020-12"))
	if err != nil {
		return nil, err
	}
	o := resolve.Options{Draft: draft, AnnotateFormats: d.AnnotateFormats, AssumeObjects: d.AssumeObjects}
	for prefix, dir := range d.Map {
		o.Maps = append(o.Maps, resolve.Mapping{Prefix: prefix, Dir: dir})
	}
	input := resolve.Input{Reading: resolve.Reading{Side: graph.Side(d.Side)}}
	input.Path, input.Fragment, _ = strings.Cut(path, "#")
	g, _, err := resolve.Load([]resolve.Input{input}, o)
	if err != nil {
		return nil, err
	}
	schema := table.New().Schema(g.Roots[0].Node)
	return func(text []byte) *Outcome { return OutcomeOf(impl.Validate(schema, text)) }, nil
}

// OutcomeOf reads an error of this module's own copy of the runtime.
func OutcomeOf(err error) *Outcome {
	if err == nil {
		return &Outcome{Verdict: Valid}
	}
	if invalid, ok := errors.AsType[*schemart.ValidationError](err); ok {
		o := &Outcome{Verdict: Invalid}
		for _, v := range invalid.Violations {
			o.Violations = append(o.Violations, Violation(v))
		}
		return o
	}
	o := &Outcome{Verdict: "failed", Error: err.Error()}
	switch {
	case errors.As(err, new(*schemart.SyntaxError)):
		o.Verdict = Malformed
	case errors.As(err, new(*schemart.RangeError)):
		o.Verdict = Range
	case errors.As(err, new(*schemart.LimitError)):
		o.Verdict = Limit
	}
	return o
}

// Oracle returns an independent validator, santhosh-tekuri/jsonschema, for a schema file.
func Oracle(path string, d gen.Dialect) (Validator, error) {
	c := jsonschema.NewCompiler()
	c.DefaultDraft(map[string]*jsonschema.Draft{
		"4": jsonschema.Draft4, "6": jsonschema.Draft6, "7": jsonschema.Draft7, "2019-09": jsonschema.Draft2019, "2020-12": jsonschema.Draft2020,
	}[cmp.Or(d.Draft, "2020-12")])
	if !d.AnnotateFormats {
		c.AssertFormat()
	}
	c.UseLoader(mappedLoader(d.Map))
	c.UseRegexpEngine(func(source string) (jsonschema.Regexp, error) {
		re, err := regexp2.Compile(source, regexp2.ECMAScript|regexp2.Unicode)
		return ecmaRegexp{re}, err
	})
	schema, err := c.Compile(path)
	if err != nil {
		return nil, err
	}
	return func(text []byte) *Outcome {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		if err != nil {
			return &Outcome{Verdict: Malformed, Error: err.Error()}
		}
		if schema.Validate(value) != nil {
			return &Outcome{Verdict: Invalid}
		}
		return &Outcome{Verdict: Valid}
	}, nil
}

// mappedLoader reads files, and the URIs that gen.Dialect.Map gives a folder.
type mappedLoader map[string]string

func (m mappedLoader) Load(uri string) (any, error) {
	for prefix, dir := range m {
		if rest, ok := strings.CutPrefix(uri, prefix); ok {
			data, err := os.ReadFile(filepath.Join(dir, rest))
			if err != nil {
				return nil, err
			}
			return jsonschema.UnmarshalJSON(bytes.NewReader(data))
		}
	}
	if !strings.HasPrefix(uri, "file:") {
		return nil, fmt.Errorf("no folder holds %s", uri)
	}
	return jsonschema.FileLoader{}.Load(uri)
}

type ecmaRegexp struct{ *regexp2.Regexp }

func (re ecmaRegexp) MatchString(s string) bool {
	matched, err := re.Regexp.MatchString(s)
	return err == nil && matched // the only error is a timeout, and none is set
}
