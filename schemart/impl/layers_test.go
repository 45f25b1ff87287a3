package impl_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	goccy "github.com/goccy/go-yaml"

	"github.com/schemagen-go/schemagen/internal/promises/frozen"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// layersTable accepts any document that has no member or item "bad".
var layersTable = impl.Table{Rows: `{"Any":{"Logic":{"Not":{"Const":{"Strings":["bad"]}}},"Array":{"Items":"Any"},
"Object":{"Properties":{"bad":{"Never":true}},"Additional":"Any"}}}`}

var layersSchema = layersTable.Row("Any")

// anyDocument is parsed as a generated type is, and keeps its JSON.
type anyDocument struct{ text string }

func (a *anyDocument) UnmarshalJSON(data []byte) error {
	if string(data) == impl.Probe {
		return impl.Unmarshal(a, data, func(d *impl.Decoder, _ *anyDocument) { d.Refuse() }, &layersSchema)
	}
	a.text = string(data)
	return impl.Validate(&layersSchema, data)
}

func TestMergePatch(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a":1,"b":{"c":2,"d":3}}`, `{"b":{"c":null,"e":4},"f":5}`, `{"a":1,"b":{"d":3,"e":4},"f":5}`},
		{`{"a":[{"b":1},2]}`, `{"a":[{"c":null}]}`, `{"a":[{"c":null}]}`},
		{`{"a":null}`, `{"b":null}`, `{"a":null}`},
		{`{"a":1}`, `{"a":{"b":{"c":null}}}`, `{"a":{"b":{}}}`},
		{`[1]`, `{"a":1,"b":null}`, `{"a":1}`},
		{`{"a":1}`, `null`, `null`},
		{"\uFEFF{\"a\":\r\n1.10}", `{"\u0061b":12345678901234567890123}`, `{"a":1.10,"ab":12345678901234567890123}`},
	} {
		got, err := schemart.Merge[anyDocument](schemart.Layer{Data: []byte(c[0])}, schemart.Layer{Data: []byte(c[1])})
		if err != nil || got.text != c[2] {
			t.Errorf("%s and %s give %s, %v; want %s", c[0], c[1], got.text, err, c[2])
		}
	}
}

func positions(err error) string {
	var faulty *schemart.LoadError
	if !errors.As(err, &faulty) || !errors.As(err, new(*schemart.ValidationError)) {
		return fmt.Sprint(err)
	}
	var all []string
	for _, v := range faulty.Violations {
		all = append(all, fmt.Sprintf("%d:%d", v.Line, v.Column))
	}
	return strings.Join(all, " ")
}

func TestYAMLPositions(t *testing.T) {
	for _, c := range []struct{ yaml, want, goccy string }{
		{yaml: "# note\na:\n  é: 1\n  b: bad\n", want: "4:3"},
		{yaml: "\uFEFFa:\r\n  b: 1\r\n\r\n  'bad':\r\n    c: 1\r\n", want: "4:3"},
		{yaml: "a:\n  bad:\nb: 1", want: "2:3"},
		{yaml: "a:\n- 1\n-   bad\n- b: 1\n  c: bad\n- bad: 1", want: "3:5 5:3 6:3"},
		{yaml: "a: {é: 1, b: bad}\nc: [1,\n  bad]", want: "1:11 3:0"},
		{yaml: "a: {a: bad}", want: "1:0", goccy: "1:5"},
		{yaml: "z: bad\na: bad", want: "1:1 2:1"},
		{yaml: "200:\n  1.10: bad", want: "2:3"},
		{yaml: "a: &a\n  x: bad\nb: *a", want: "2:3 2:3"},
		{yaml: "a: &a\n  x: 1\n  z: bad\nb:\n  <<: *a\n  x: bad", want: "3:3 3:3 6:3"},
		{yaml: "%YAML 1.1\n---\na: bad\n...\n", want: "3:1"},
	} {
		for _, library := range yamlLibraries {
			want := c.want
			if library.name == "goccy" && c.goccy != "" {
				want = c.goccy
			} else if library.name == "k8s" {
				want = strings.TrimSpace(strings.Repeat("0:0 ", strings.Count(want, ":")))
			}
			_, err := schemart.Load[anyDocument](schemart.Layer{Data: []byte(c.yaml), YAML: library.unmarshal})
			if got := positions(err); got != want {
				t.Errorf("%s places the faults of %q at %s; want %s", library.name, c.yaml, got, want)
			}
		}
	}
}

func TestViolationsNameTheirLayers(t *testing.T) {
	_, err := schemart.Merge[anyDocument](
		schemart.Layer{Name: "base.yaml", Data: []byte("a: bad\nb: bad\nc: 1"), YAML: yamlLibraries[0].unmarshal},
		schemart.Layer{Name: "local.json", Data: []byte("{\"a\": 1,\n \"c\": [1, \"bad\"],\n \"d\": \"bad\"}")},
	)
	lines := strings.Split(fmt.Sprint(err), "\n")
	for i, want := range []string{"base.yaml:2:1: /b: ", "local.json:2:11: /c/1: ", "local.json:3:2: /d: "} {
		if len(lines) != 3 || !strings.HasPrefix(lines[i], want) {
			t.Fatalf("got %v; want %q on line %d", err, want, i+1)
		}
	}
}

func TestOddYAMLLayers(t *testing.T) {
	for _, library := range yamlLibraries {
		merge := func(text string) (anyDocument, error) {
			return schemart.Merge[anyDocument](schemart.Layer{Data: []byte(`{"a":1}`)}, schemart.Layer{Name: "x.yaml", Data: []byte(text), YAML: library.unmarshal})
		}
		for _, empty := range []string{"", "# nothing yet\n", "---\n", "~"} {
			if got, err := merge(empty); err != nil || got.text != `{"a":1}` {
				t.Errorf("%s: %q gives %s, %v", library.name, empty, got.text, err)
			}
		}
		for _, faulty := range []string{"a: [", "a: .inf", "a: 2\n---\na: 3", "---\n---\na: 3", "a: 2\n...\na: 3"} {
			if got, err := merge(faulty); err == nil || !strings.HasPrefix(err.Error(), "x.yaml: ") {
				t.Errorf("%s: %q gives %s, %v", library.name, faulty, got.text, err)
			}
		}
	}
}

func TestYAMLErrorsShowNoValues(t *testing.T) {
	for _, value := range []string{
		"s3cret\nb: [1", "s3cret\na: 1", "s3cret\n\tb: 1", `"s3cret`, "*s3cret", "|s3cret", `|"s3cret`, "@s3cret", "{{s3cret}}", "!!bool s3cret",
	} {
		for _, library := range yamlLibraries {
			_, err := schemart.Load[anyDocument](schemart.Layer{Data: []byte("a: " + value), YAML: library.unmarshal})
			if strings.Contains(fmt.Sprintf("%+v", err), "s3cret") {
				t.Errorf("%s: %q gives %v", library.name, value, err)
			}
		}
	}
}

func TestYAMLErrorsKeepCauseAndPosition(t *testing.T) {
	for text, want := range map[string]string{
		"a: b\nc: [1\n":      `x.yaml: [2:4] sequence end token ']' not found`,
		"name: a\nname: b\n": `x.yaml: [2:1] mapping key "name" already defined at [1:1]`,
		"a: *s3cret\n":       `x.yaml: [1:5] could not find alias "[REDACTED]"`,
	} {
		_, err := schemart.Load[anyDocument](schemart.Layer{Name: "x.yaml", Data: []byte(text), YAML: goccy.Unmarshal})
		if fmt.Sprint(err) != want || !errors.As(err, new(goccy.Error)) {
			t.Errorf("%q gives %v; want %s, with the library's error in it", text, err, want)
		}
	}
}

func TestLoadOnOtherCode(t *testing.T) {
	layer := schemart.Layer{Name: "order.json", Data: []byte(`{"version": "1", "id": "a-1", "lines": [{"count": 1}]}`)}
	if order, err := schemart.Merge[frozen.Order](layer); err != nil || order.ID != "a-1" {
		t.Errorf("merging into released code gives %v, %v", order, err)
	}
	if _, err := schemart.Load[frozen.Order](layer); err == nil || !strings.Contains(err.Error(), "generate it again") {
		t.Errorf("released code has no defaults in its tables, but Load gives %v", err)
	}
	if _, err := schemart.Load[yamlProbe](layer); err == nil || !strings.Contains(err.Error(), "not a generated type") {
		t.Errorf("a type written by hand gives %v", err)
	}
}

func TestDefaultsThatHoldEachOtherEnd(t *testing.T) {
	s := &impl.Schema{Object: &impl.ObjectRules{}}
	var defaults []string
	for _, name := range strings.Split("abcdefghijklmnop", "") {
		s.Object.Properties = append(s.Object.Properties, impl.Property{Name: name, Schema: s})
		defaults = append(defaults, `"`+name+`":{"ballast":[`+strings.Repeat("0,", 999)+`0]}`)
	}
	s.Object.Defaults = "{" + strings.Join(defaults, ",") + "}"
	if _, err := impl.FillDefaults(s, []byte("{}")); !errors.As(err, new(*schemart.LimitError)) {
		t.Errorf("got %v; want a LimitError", err)
	}
}
