package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// Dialect says how schemas are read.
type Dialect struct {
	Draft           string
	AnnotateFormats bool
	AssumeObjects   bool
	Map             map[string]string
}

// Options returns the dialect as package resolve takes it.
func (d Dialect) Options() (resolve.Options, error) {
	o := resolve.Options{AnnotateFormats: d.AnnotateFormats, AssumeObjects: d.AssumeObjects}
	for _, prefix := range slices.Sorted(maps.Keys(d.Map)) {
		o.Maps = append(o.Maps, resolve.Mapping{Prefix: prefix, Dir: d.Map[prefix]})
	}
	if d.Draft != "" {
		draft, err := resolve.ParseDraft(d.Draft)
		if err != nil {
			return o, source.Problem("", "%v", err)
		}
		o.Draft = draft
	}
	return o, nil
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
	if len(d.Map) > 0 {
		b.WriteString("map:\n")
	}
	for _, prefix := range slices.Sorted(maps.Keys(d.Map)) {
		fmt.Fprintf(b, "  %q: %q\n", prefix, paths.Relative(dir, d.Map[prefix]))
	}
}
