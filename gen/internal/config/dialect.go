package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Dialect says how schemas are read.
type Dialect struct {
	Draft           string
	AnnotateFormats bool
	AssumeObjects   bool
	Map             map[string]string
	Side            string
}

// Options returns the dialect as package resolve takes it.
func (d Dialect) Options() (resolve.Options, error) {
	o := resolve.Options{AnnotateFormats: d.AnnotateFormats, AssumeObjects: d.AssumeObjects}
	for _, prefix := range slices.Sorted(maps.Keys(d.Map)) {
		o.Maps = append(o.Maps, resolve.Mapping{Prefix: prefix, Dir: d.Map[prefix]})
	}
	if err := checkSide(d.Side); err != nil {
		return o, err
	}
	o.Reading.Side = graph.Side(d.Side)
	if d.Draft != "" {
		draft, err := resolve.ParseDraft(d.Draft)
		if err != nil {
			return o, source.Problem("", "%v", err)
		}
		o.Draft = draft
	}
	return o, nil
}

func checkSide(side string) error {
	if !slices.Contains([]graph.Side{"", graph.Request, graph.Response}, graph.Side(side)) {
		return source.Problem("", "%q is no side; give request or response", side)
	}
	return nil
}

// WriteYAML prints the keys of a dialect for a config file in dir.
func (d Dialect) WriteYAML(b *strings.Builder, dir string) {
	if d.Draft != "" {
		fmt.Fprintf(b, "draft: %q\n", d.Draft)
	}
	if d.AnnotateFormats {
		b.WriteString("formats: annotate\n")
	}
	if d.AssumeObjects {
		b.WriteString("assumeObjects: true\n")
	}
	if d.Side != "" {
		fmt.Fprintf(b, "side: %s\n", d.Side)
	}
	if len(d.Map) > 0 {
		b.WriteString("map:\n")
	}
	for _, prefix := range slices.Sorted(maps.Keys(d.Map)) {
		fmt.Fprintf(b, "  %q: %q\n", prefix, paths.Relative(dir, d.Map[prefix]))
	}
}
