package reach

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/schemagen-go/schemagen/internal/promises/frozen"
	"github.com/schemagen-go/schemagen/internal/promises/frozen/reach/checks"
	"github.com/schemagen-go/schemagen/internal/promises/frozen/reach/floats"
	"github.com/schemagen-go/schemagen/internal/promises/frozen/reach/kit"
	"github.com/schemagen-go/schemagen/internal/promises/frozen/reach/maker"
	"github.com/schemagen-go/schemagen/schemart"
)

type value interface {
	Validate() error
	json.Marshaler
}

var parsers = map[string]func([]byte) (value, error){
	"Texts":  func(data []byte) (value, error) { return checks.ParseTexts(data) },
	"Draft4": func(data []byte) (value, error) { return checks.ParseDraft4(data) },
	"Rules":  func(data []byte) (value, error) { return checks.ParseRules(data) },
	"Kit":    func(data []byte) (value, error) { return kit.ParseKit(data) },
}

// violations leaves out the messages, which a release may improve.
func violations(err error) []string {
	list := []string{}
	if invalid, ok := errors.AsType[*schemart.ValidationError](err); ok {
		for _, v := range invalid.Violations {
			list = append(list, v.Pointer+" "+v.Keyword)
		}
	} else if err != nil {
		list = append(list, err.Error())
	}
	slices.Sort(list)
	return list
}

func TestDocuments(t *testing.T) {
	data, err := os.ReadFile("documents.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Type       string
		Document   json.RawMessage
		Violations []string
	}
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		parsed, err := parsers[c.Type](c.Document)
		if diff := cmp.Diff(c.Violations, violations(err)); diff != "" {
			t.Errorf("%s: (-want +got)\n%s", c.Document, diff)
		}
		if err != nil {
			continue
		}
		encoded, err := parsed.MarshalJSON()
		var before, after any
		err = errors.Join(err, parsed.Validate(), json.Unmarshal(c.Document, &before), json.Unmarshal(encoded, &after))
		if err != nil || !cmp.Equal(before, after) {
			t.Errorf("%s came back as %s, %v", c.Document, encoded, err)
		}
	}
}

func show(v value, err error) {
	encoded, encodingErr := v.MarshalJSON()
	fmt.Println(string(encoded), violations(errors.Join(err, encodingErr)))
}

func Example_builders() {
	b := kit.NewKit().WithSize(kit.SizeSmall)
	show(b.WithSpare(b).Build())
	b = kit.NewKit().WithHost(netip.MustParseAddr("192.0.2.1"))
	show(b.WithKits(b).WithMaker(maker.NewMaker().WithName("Ada")).PutCount("a", "1.5").Build())
	show(kit.NewKit().WithMaker(maker.NewMaker()).Build())
	// Output:
	// {"size":"small","spare":{"size":"small"}} []
	// {"host":"192.0.2.1","maker":{"name":"Ada"},"kits":[{"host":"192.0.2.1"}],"counts":{"a":1.5}} []
	// {} [/maker required]
}

func Example_otherReaders() {
	var k kit.Kit
	err := yaml.Unmarshal([]byte("size: large"), &k)
	show(k, err)
	text, err := yaml.Marshal(k)
	fmt.Printf("%q %v\n", text, err)
	fmt.Println(violations(k.Size.UnmarshalText([]byte("huge"))))
	fmt.Println(violations(k.UnmarshalJSON([]byte(`{"label":"` + strings.Repeat("a", 300) + `"}`))))
	show(kit.ParseKitForOpenAI([]byte(`{"size":"small","host":null,"maker":null,"kits":null,"spare":null}`)))
	// Output:
	// {"size":"large"} []
	// "size: large\n" <nil>
	// [ enum]
	// [ x-maxRequestBodyBytes]
	// {"size":"small"} []
}

// Old code learns from the runtime that a Nullable with only a Value is present.
func Example_nullable() {
	order := frozen.Order{ID: "a-1", Lines: []frozen.Line{{Count: 1}}, Note: schemart.Nullable[string]{Value: "secret"}}
	show(order, order.Validate())
	// Output: {"version":"1","id":"a-1","note":"secret","lines":[{"count":1}]} [/note pattern]
}

func Example_values() {
	order, err := frozen.ParseOrder([]byte(`{"version":"1","id":"a-1","lines":[{"count":1}],"tags":["a"],"place":[1,2]}`))
	show(order, err)
	fmt.Println(violations(frozen.Line{NonObject: []byte("1"), Count: 1}.Validate()))
	reading, err := floats.ParseReading([]byte(`{"value":0.5,"at":"2024-05-17T09:30:00Z"}`))
	show(reading, errors.Join(err, reading.Validate()))
	fmt.Println(reading.At.Time())
	// Output:
	// {"version":"1","id":"a-1","lines":[{"count":1}],"tags":["a"],"place":[1,2]} []
	// [ json]
	// {"value":0.5,"at":"2024-05-17T09:30:00Z"} []
	// 2024-05-17 09:30:00 +0000 UTC <nil>
}
