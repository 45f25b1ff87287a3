package compat

import (
	"fmt"
	"slices"
	"sync"

	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// formatFacts is what is known of a format besides its check.
type formatFacts struct {
	// outline matches every string of the format, and where exact is set, no other.
	outline string
	exact   bool
	// within lists the formats that take every string of this one.
	within []string
	// examples are strings at the edges of the format.
	examples []string
}

const (
	octet       = `(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`
	dateOutline = `\d{4}-\d\d-\d\d`
	timeOutline = `\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)`
	scheme      = `^[A-Za-z][A-Za-z0-9+.-]*:`
)

var factsByFormat = map[string]formatFacts{
	"date":          {outline: "^" + dateOutline + "$", examples: []string{"0001-01-01", "9999-12-31"}},
	"time":          {outline: "^" + timeOutline + "$", examples: []string{"23:59:59.5+01:00", "00:00:00z"}},
	"date-time":     {outline: "^" + dateOutline + "[Tt]" + timeOutline + "$", examples: []string{"1999-12-31T23:59:59.5+01:00", "0001-01-01t00:00:00z"}},
	"duration":      {outline: `^[Pp]..`, examples: []string{"P1W", "PT1S"}},
	"email":         {outline: `[^]@[^]`, examples: []string{"a@b", `"a b"@example.org`, "A+1@[192.0.2.1]"}},
	"idn-email":     {outline: `[^]@[^]`, examples: []string{"a@b"}},
	"hostname":      {outline: `^[A-Za-z0-9.-]+$`, examples: []string{"a", "A-1.b", "xn--a", "ab--c"}},
	"idn-hostname":  {outline: `[^]`, examples: []string{"a"}},
	"ipv4":          {outline: `^` + octet + `(\.` + octet + `){3}$`, exact: true},
	"ipv6":          {outline: `^[0-9A-Fa-f:.]{2,45}$`, examples: []string{"::", "::FFFF:192.0.2.1"}},
	"uuid":          {outline: `^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$`, exact: true},
	"uri":           {outline: scheme, within: []string{"uri-reference", "iri", "iri-reference"}, examples: []string{"a:", "http://example.com/?a#b"}},
	"uri-reference": {within: []string{"iri-reference"}, examples: []string{""}},
	"iri":           {outline: scheme, within: []string{"iri-reference"}, examples: []string{"a:"}},
	"byte":          {outline: `^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}[AEIMQUYcgkosw048]=|[A-Za-z0-9+/][AQgw]==)?$`, exact: true},
	"json-pointer":  {outline: `^(/([^~/]|~[01])*)*$`, exact: true},
}

var outlines = sync.OnceValue(func() map[string]*pattern.Pattern {
	all := map[string]*pattern.Pattern{}
	for name, facts := range factsByFormat {
		if p, err := pattern.Compile(facts.outline); err == nil && facts.outline != "" {
			all[name] = p
		}
	}
	return all
})

func (ts *terms) hasFormat(f *formats.Format) *term {
	return ts.intern(term{op: opFormat, kinds: impl.String, name: fmt.Sprint(f.Name, " ", f.GoFunc), format: f})
}

func outline(f *formats.Format) (p *pattern.Pattern, exact bool) {
	return outlines()[f.Name], factsByFormat[f.Name].exact
}

func formatWithin(f, g *formats.Format) bool {
	return slices.Contains(factsByFormat[f.Name].within, g.Name)
}

// formatExamples returns strings to try for a format, the most ordinary first.
func formatExamples(f *formats.Format) []string {
	return append([]string{f.Example}, factsByFormat[f.Name].examples...)
}
