package impl_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	goccy "github.com/goccy/go-yaml"
	v2 "go.yaml.in/yaml/v2"
	v3 "go.yaml.in/yaml/v3"
	v4 "go.yaml.in/yaml/v4"
	k8s "sigs.k8s.io/yaml"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
)

var yamlLibraries = []struct {
	name      string
	unmarshal func([]byte, any) error
	marshal   func(any) ([]byte, error)
}{
	{"v3", v3.Unmarshal, v3.Marshal},
	{"v2", v2.Unmarshal, v2.Marshal},
	{"goccy", goccy.Unmarshal, goccy.Marshal},
	{"k8s", func(text []byte, into any) error { return k8s.Unmarshal(text, into) }, k8s.Marshal},
	{"v4", v4.Unmarshal, v4.Marshal},
}

// yamlProbe has the methods of a generated type, and keeps the JSON that it is given.
type yamlProbe struct{ text string }

func (p yamlProbe) AppendJSON(dst []byte) ([]byte, error)  { return append(dst, p.text...), nil }
func (p yamlProbe) MarshalJSON() ([]byte, error)           { return p.AppendJSON(nil) }
func (p yamlProbe) MarshalYAML() (any, error)              { return impl.ToYAML(p) }
func (p *yamlProbe) UnmarshalYAML(f func(any) error) error { return impl.FromYAML(f, p) }

func (p *yamlProbe) UnmarshalJSON(text []byte) error {
	p.text = string(text)
	return nil
}

func equalJSON(a, b string) bool {
	x, errA := impl.Canonical([]byte(a))
	y, errB := impl.Canonical([]byte(b))
	return errA == nil && errB == nil && x == y
}

// sigs.k8s.io/yaml converts to JSON by itself, so what it loses cannot be saved.
func TestFromYAML(t *testing.T) {
	for _, c := range []struct{ yaml, want, except string }{
		{"a: 2024-01-02\nb: 2024-01-02T03:04:05.10+01:00\nc: 2024-01-02 03:04:05", `{"a":"2024-01-02","b":"2024-01-02T03:04:05.10+01:00","c":"2024-01-02 03:04:05"}`, ""},
		{"a: !!timestamp 2024-01-02", `{"a":"2024-01-02"}`, "k8s"},
		{"200: a\ntrue: b\n2024-01-02: c", `{"200":"a","true":"b","2024-01-02":"c"}`, ""},
		{"1.10: a\non: b", `{"1.10":"a","on":"b"}`, "k8s"},
		{"[9223372036854775807, -9223372036854775808, 18446744073709551615, 0x10]", `[9223372036854775807,-9223372036854775808,18446744073709551615,16]`, ""},
		{"- 123456789012345678901234567890 # big\n- &x 0.12345678901234567890123\n- *x", `[123456789012345678901234567890,0.12345678901234567890123,0.12345678901234567890123]`, "k8s"},
		{"[0755, -0644, 00, 010.5, '0755']", `[493,-420,0,10.5,"0755"]`, ""},
		{"[089, -09]", `[89,-9]`, "goccy"},
		{"[+.5, -1., 1e3, 1.5e-3]", `[0.5,-1,1000,0.0015]`, ""},
		{"- '12'\n- \"1e3\"\n- !!str 7\n- 'null'\n- '~'\n- ''\n- |-\n  5", `["12","1e3","7","null","~","","5"]`, ""},
		{"a: null\nb:\nc: [~, 1, null]\nd: {}\ne: []", `{"a":null,"b":null,"c":[null,1,null],"d":{},"e":[]}`, ""},
		{"a: &a {x: 1, z: [2]}\nb:\n  <<: *a\n  w: 3\nc: *a", `{"a":{"x":1,"z":[2]},"b":{"x":1,"z":[2],"w":3},"c":{"x":1,"z":[2]}}`, ""},
		{"a: &a {x: 1, z: 2}\nb:\n  <<: *a\n  x: null", `{"a":{"x":1,"z":2},"b":{"x":null,"z":2}}`, ""},
		{"plain", `"plain"`, ""},
	} {
		for _, library := range yamlLibraries {
			var got yamlProbe
			if err := library.unmarshal([]byte(c.yaml), &got); library.name != c.except && (err != nil || !equalJSON(got.text, c.want)) {
				t.Errorf("%s reads %q as %s, %v; want %s", library.name, c.yaml, got.text, err, c.want)
			}
		}
	}
}

func TestFromYAMLRefusesWhatJSONCannotHold(t *testing.T) {
	for _, text := range []string{"a: .inf", "a: .nan", "a: !!binary /w==", "? [1]\n: 2"} {
		for _, library := range yamlLibraries[:3] {
			var got yamlProbe
			if err := library.unmarshal([]byte(text), &got); err == nil {
				t.Errorf("%s reads %q as %s; want an error", library.name, text, got.text)
			}
		}
	}
	for _, library := range yamlLibraries {
		var got yamlProbe
		if err := library.unmarshal([]byte("null: 1"), &got); err == nil && got.text != `{"null":1}` {
			t.Errorf("%s reads a null key as %s", library.name, got.text)
		}
	}
}

func TestYAMLRoundTrip(t *testing.T) {
	values := strings.Fields(`null true 0 9007199254740993 -9223372036854775808 18446744073709551615 0.1 1e21 1e-7 {} [] [null]
		"" "null" "~" "true" "yes" "12" "1e3" "0755" "089" "0x10" "1_000" ".inf" ".5" "2024-01-02" "2024-01-02T03:04:05Z" "12:30" "-" "?" "---"
		"123456789012345678901234567890" "a\nb" "a\n\n" "\na" "a\tb" "a\r\nb" "\u0020a" "a:\u0020b" "#" "\u0001" "é😀" "\"" "'" "\\"
		{"1":1,"true":2,"null":3,"":4,"1.10":5,"a:\u0020b":6} {"?":3,"\u0020a":4,"#":5,"[":6,"*.go":7,"~":8,"\"":9,"a:b":10} {"z":1,"-":2} {"z":1,"a,omitempty":0}
		{"z":null,"true":{},"1.10":[],"null":{"z":"a\nb","a":[{"z":1,"a":2}]}}`)
	for _, value := range values {
		for _, library := range yamlLibraries {
			if library.name == "v3" && value == `"\na"` {
				continue // it misindents any such Go string in a list
			}
			want, got := yamlProbe{`{"v":[` + value + `],"w":` + value + `}`}, yamlProbe{}
			text, err := library.marshal(want)
			if err == nil {
				err = library.unmarshal(text, &got)
			}
			if err != nil || !equalJSON(got.text, want.text) {
				t.Errorf("%s writes %s as %q, and reads %s, %v", library.name, value, text, got.text, err)
			}
		}
	}
}

func TestToYAMLNeverRounds(t *testing.T) {
	for _, number := range []string{"123456789012345678901234567890", "0.12345678901234567890123"} {
		for _, library := range yamlLibraries[:3] {
			text, err := library.marshal(yamlProbe{"[" + number + "]"})
			if canWrite := library.name == "goccy"; canWrite && string(text) != "- "+number+"\n" || !canWrite && err == nil {
				t.Errorf("%s writes %s as %q, %v", library.name, number, text, err)
			}
		}
	}
}

func TestYAMLValidatesGeneratedTypes(t *testing.T) {
	for _, library := range yamlLibraries {
		var risks []deliverable.Risk
		if err := library.unmarshal([]byte("- description: 2024-01-02\n  severity: low\n"), &risks); err != nil || len(risks) != 1 {
			t.Fatalf("%s: %v, %v", library.name, risks, err)
		}
		if text, err := library.marshal(risks); err != nil || !strings.Contains(string(text), `description: "2024-01-02"`) {
			t.Errorf("%s writes %s, %v", library.name, text, err)
		}
		var invalid *schemart.ValidationError
		err := library.unmarshal([]byte("- description: x\n  severity: urgent\n"), &risks)
		if first, isV4 := errors.AsType[*v4.LoadError](err); isV4 {
			err = first // its list of errors hides their causes
		}
		if !errors.As(err, &invalid) || !slices.ContainsFunc(invalid.Violations, func(v schemart.Violation) bool { return v.Pointer == "/severity" }) {
			t.Errorf("%s gives %v; want a violation at /severity", library.name, err)
		}
	}
}

// sigs.k8s.io/yaml sorts all keys by itself.
func TestToYAMLKeepsTheOrder(t *testing.T) {
	value := `{"name":1,"on":{"z":1,"a b":null},"jobs":[{"k":1,"j":1,"i":1,"h":1,"g":1,"f":1,"e":1,"d":1,"c":1,"10":1,"9":1}]}`
	want := `name: 1 "on": z: 1 a b: null jobs: - k: 1 j: 1 i: 1 h: 1 g: 1 f: 1 e: 1 d: 1 c: 1 "10": 1 "9": 1`
	for _, library := range yamlLibraries {
		text, err := library.marshal(yamlProbe{value})
		if got := strings.Join(strings.Fields(string(text)), " "); library.name != "k8s" && (err != nil || got != want) {
			t.Errorf("%s writes %s, %v", library.name, text, err)
		}
	}
}
