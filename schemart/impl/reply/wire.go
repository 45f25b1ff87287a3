package reply

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/format"
)

// wire is a schema that was exported for strict mode. Those have no other keywords.
type wire struct {
	Ref        string           `json:"$ref"`
	Defs       map[string]*wire `json:"$defs"`
	AnyOf      []*wire
	Type       string
	Enum       []json.RawMessage
	Items      *wire
	Properties properties
	Required   []string

	Pattern, Format                    string
	Minimum, Maximum, MultipleOf       json.Number
	ExclusiveMinimum, ExclusiveMaximum json.Number
	MinItems                           float64
	MaxItems                           *float64

	prepare sync.Once
	rules   *impl.Schema
}

// properties keeps the order of the schema.
type properties []property

type property struct {
	name   string
	schema *wire
}

func (p *properties) UnmarshalJSON(data []byte) error {
	rest := string(data)
	for _, m := range next(&rest).children {
		schema := new(wire)
		if err := json.Unmarshal(m.appendTo(nil), schema); err != nil {
			return err
		}
		*p = append(*p, property{m.key.text(), schema})
	}
	return nil
}

// branches returns the schemas that w offers a choice of, none of which is a union or a reference.
func (w *wire) branches(root *wire) (all []*wire) {
	if w.Ref != "" {
		return root.Defs[strings.TrimPrefix(w.Ref, "#/$defs/")].branches(root)
	}
	if w.AnyOf == nil {
		return []*wire{w}
	}
	for _, branch := range w.AnyOf {
		all = append(all, branch.branches(root)...)
	}
	return all
}

// holds reports whether a scalar has the type of w, and is in its enum.
func (w *wire) holds(v *value) bool {
	typ := v.typeName()
	if typ != w.Type && (typ != "integer" || w.Type != "number") {
		return false
	}
	return w.Enum == nil || slices.ContainsFunc(w.Enum, func(listed json.RawMessage) bool { return sameScalar(string(listed), v.raw) })
}

func sameScalar(a, b string) bool {
	if isPlain := !strings.Contains(a, `\`) && !strings.Contains(b, `\`); a[0] == '"' && isPlain {
		return a == b
	}
	first, _ := impl.Canonical([]byte(a)) // both are well formed
	second, _ := impl.Canonical([]byte(b))
	return first == second
}

var formats = map[string]func(string) bool{
	"date-time": format.DateTime, "time": format.Time, "date": format.Date, "duration": format.Duration, "email": format.Email,
	"hostname": format.Hostname, "uri": format.URI, "ipv4": format.IPv4, "ipv6": format.IPv6, "uuid": format.UUID,
}

// keeps reports whether a scalar or a list is within the bounds, the pattern and the format of w.
func (w *wire) keeps(v *value) bool {
	if v.raw == "[" {
		count := float64(len(v.children))
		return count >= w.MinItems && (w.MaxItems == nil || count <= *w.MaxItems)
	}
	w.prepare.Do(func() {
		w.rules = &impl.Schema{String: &impl.StringRules{}, Number: &impl.NumberRules{
			Minimum: string(w.Minimum), ExclusiveMinimum: string(w.ExclusiveMinimum),
			Maximum: string(w.Maximum), ExclusiveMaximum: string(w.ExclusiveMaximum), MultipleOf: string(w.MultipleOf),
		}}
		if check := formats[w.Format]; check != nil {
			w.rules.String.Format = &impl.Format{Check: check}
		}
		// An export keeps only the patterns that RE2 reads.
		if compiled, err := regexp.Compile(w.Pattern); w.Pattern != "" && err == nil {
			w.rules.String.Pattern = &impl.Pattern{Source: w.Pattern, Matcher: re2{compiled}}
		}
	})
	return impl.Validate(w.rules, []byte(v.raw)) == nil
}

type re2 struct{ *regexp.Regexp }

func (r re2) Test(s string) (matched, decided bool) { return r.MatchString(s), true }
