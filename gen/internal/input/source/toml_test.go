package source

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestTOMLValues(t *testing.T) {
	for text, want := range map[string]string{
		"": `{}`,
		"a = [+1_000, 0xFF, 0o755, 0b11, -0.1e-2, 0.10000000000000000001, true]": `{"a":[1000,255,493,3,-0.1e-2,0.10000000000000000001,true]}`,
		"a = [1979-05-27 07:32:00Z, 1979-05-27, 07:32:00]":                       `{"a":["1979-05-27T07:32:00Z","1979-05-27","07:32:00"]}`,
		"a = \"\\u00e9\"\r\n'b.c' = '''\r\nx\r\n'''":                             `{"a":"é","b.c":"x\n"}`,
		"[a.b]\nc.d = 1\nc.e = {f.g = []}\n[a]\nh = 2\n[a.b.c.i]":                `{"a":{"b":{"c":{"d":1,"e":{"f":{"g":[]}},"i":{}}},"h":2}}`,
		"[[a]]\n[a.b]\n[[a]]\n[[a.b]]\nc = 1":                                    `{"a":[{"b":{}},{"b":[{"c":1}]}]}`,
	} {
		v, err := ReadTOML("a", strings.NewReader(text))
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := string(v.JSON()); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestTOMLErrors(t *testing.T) {
	for text, want := range map[string]string{
		"a = 1\na = 2":                       `a:2:1: duplicate key "a", first written on line 1`,
		"[a]\n[a]":                           `a:2:2: duplicate key "a"`,
		"a.b = 1\n[a]":                       `a:2:2: duplicate key "a"`,
		"a = {}\n[a.b]":                      `a:2:2: duplicate key "a"`,
		"a = []\n[[a]]":                      `a:2:3: duplicate key "a"`,
		"[a.b]\n[a]\nb.c = 1":                `a:3:1: duplicate key "b"`,
		"a = 1\n'é' = word":                  `a:2:7: invalid TOML: `,
		"a =\u00a01":                         `a:1:4: invalid TOML: this is a no-break space`,
		"a = “b”":                            `a:1:5: invalid TOML: unexpected character U+201C`,
		"a = [":                              `a:1:5: invalid TOML: `,
		"a = 2023-02-30":                     `a:1:5: invalid TOML: `,
		"a = -inf":                           `a:1:5: JSON has no number -inf`,
		"a=" + strings.Repeat("[", 20_000):   `a:1:10003: values are nested past the limit`,
		strings.Repeat("a.", 2000) + "a = 1": `a:1:1999: values are nested past the limit`,
	} {
		if _, err := ReadTOML("a", strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzTOMLAgreesWithTheDecoder(f *testing.F) {
	f.Add("a.b = [1_0, -0.5e3, {c = 'd'}, # [\n 1979-05-27 07:32:00Z]\n[[e.'f']]\n\"\" = \"\"\"\\u00e9\"\"\"\n[e]\ng = true")
	f.Fuzz(func(t *testing.T, text string) {
		v, err := ReadTOML("a", strings.NewReader(text))
		if err == nil && !json.Valid(v.JSON()) {
			t.Fatalf("%q gave %s", text, v.JSON())
		}
		// We allow CR as a line ending, and refuse what JSON cannot hold.
		if strings.Contains(text, "\r") || strings.Contains(text, "inf") || strings.Contains(text, "nan") {
			return
		}
		if want := toml.Unmarshal([]byte(text), new(map[string]any)); (err == nil) != (want == nil) {
			t.Fatalf("%q: got %v; the decoder says %v", text, err, want)
		}
	})
}

func TestTOMLPositions(t *testing.T) {
	v, err := ReadTOML("a", strings.NewReader("[[t]]\n'é' = [ # [\n  [], {b = true},\n  2024-01-02]\n[[t]]\nc = [1]"))
	if err != nil {
		t.Fatal(err)
	}
	for pointer, want := range map[string]string{
		"/t/0": "a:1:3", "/t/0/é": "a:2:7", "/t/0/é/0": "a:3:3", "/t/0/é/1": "a:3:7", "/t/0/é/1/b": "a:3:12", "/t/0/é/2": "a:4:3",
		"/t/1": "a:5:3", "/t/1/c": "a:6:5", "/t/1/c/0": "a:6:6",
	} {
		if got := v.Find(pointer).Pos.String(); got != want {
			t.Errorf("%s is at %s; want %s", pointer, got, want)
		}
	}
}
