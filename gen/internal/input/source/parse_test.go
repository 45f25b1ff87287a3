package source

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

func TestValues(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.json", "// c\n{\"a\": [1, 2.50, -1E+400,], /* c */ \"b\": null,}", `{"a":[1,2.50,-1E+400],"b":null}`},
		{"a.json", `"\u00e9\ud83d\ude00\/\n//"`, `"é😀/\n//"`},
		{"a", ` {"a": true}`, `{"a":true}`},
		{"a.yaml", "a: !!str\n", `{"a":""}`},
		{"a.yaml", "a: &x", `{"a":null}`},
		{"a.yaml", "a: {long: 1\n  two\n\n  three, b: 4}", `{"a":{"long":"1 two\nthree","b":4}}`},
		{"a.yaml", "a:\n-\nb: 1", `{"a":[null],"b":1}`},
		{"a.yaml", "a: !!str\nb:\n- !\n- &x\n- 1", `{"a":"","b":["",null,1]}`},
		{"a.yaml", "a: {k: one\n  - two\n  'three\n  \"four\n  *five, l: [x\n ? y\n | z]}", `{"a":{"k":"one - two 'three \"four *five","l":["x ? y | z"]}}`},
		{"a.yaml", "a: one\n  - two # c\nb: |\n  [x\n  - y\nc:\n- d\n- 'e'", `{"a":"one - two","b":"[x\n- y\n","c":["d","e"]}`},
		{"a.yaml", "{12:30: a:b, \"c\":1}", `{"12:30":"a:b","c":1}`},
		{"a.yaml", "a <<: b\tc\t\nd: \"\\uFDD0\"", "{\"a <<\":\"b\\tc\",\"d\":\"\uFDD0\"}"},
		{"a.yaml", "b:\n  !!str\nc:\n-\n  &x\n- 1", `{"b":"","c":[null,1]}`},
		{"a.yaml", "!!str 1:\n&k b:\nc: *k", `{"1":null,"b":null,"c":"b"}`},
		{"a.yaml", "%YAML 1.2\n%TAG !e! tag:example.com,2000:\n---\na: 1", `{"a":1}`},
		{"a.yaml", "a: |-\n  x  \nb: >-\n  y  \nc: 1", `{"a":"x  ","b":"y  ","c":1}`},
		{"a.yaml", "a: 1\n\t\nb: \"x\ty\"\nc:\td", `{"a":1,"b":"x\ty","c":"d"}`},
		{"a.yaml", "[0755, -0644, 00, 089, 010.5, '0755', {0755: a}]", `[493,-420,0,89,10.5,"0755",{"0755":"a"}]`},
		{"a.yaml", "%YAML 1.2\n%OTHER x\n--- |\n%YAML 1.2\n... # end\n", `"%YAML 1.2\n"`},
		{"a.yaml", "a: x\u0085y\nb: |\n  x\u0085 y", "{\"a\":\"x\u0085y\",\"b\":\"x\u0085 y\"}"},
		{"a.yaml", `[\ud83d\ude00, '\ud83d\ude00', "\\ud83d\\ude00\\\uD83D\uDE00"]`, `["\\ud83d\\ude00","\\ud83d\\ude00","\\ud83d\\ude00\\😀"]`},
		{"a.yaml", "a: &défaut 1\nb: *défaut\nc: un *été*", `{"a":1,"b":1,"c":"un *été*"}`},
		{"a.yaml", "- &x:\n  a: 1\n- *x:\n- '*x: '\n- R &D: 1", `[{"a":1},{"a":1},"*x: ",{"R &D":1}]`},
		{"a", "a: true", `{"a":true}`},
		{"a.YML", "{a: b}", `{"a":"b"}`},
		{"a.yaml", "on: no\nday: 2024-01-02\nat: 12:30\n1.10: yes\nnull: ~\ntrue: True\nnone:\n",
			`{"on":"no","day":"2024-01-02","at":"12:30","1.10":"yes","null":null,"true":true,"none":null}`},
		{"a.yaml", "[010, 0o17, 0xFF, +.5, 1., 1e3, -0, 1_000, 0b1, 0x, 123456789012345678901234567890, 0.10000000000000000001, '1', ., -a]",
			`[8,15,255,0.5,1.0,1e3,-0,"1_000","0b1","0x",123456789012345678901234567890,0.10000000000000000001,"1",".","-a"]`},
		{"a.yaml", "a: !!str 1\nb: !!int \"2\"\nc: !!str &x true\nd: *x\n? e\n: 1\n", `{"a":"1","b":2,"c":"true","d":"true","e":1}`},
		{"a.yaml", "a: |\n  1\n  2\nb: >-\n  1\n  2\nc: \"\\ud83d\\ude00\\\\ud800\"\nd: 'it''s'\ne: ''", `{"a":"1\n2\n","b":"1 2","c":"😀\\ud800","d":"it's","e":""}`},
		{"a.yaml", "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  w: 3\n  <<: [*a, *b]\n  x: 3\n  '<<': 4\n",
			`{"a":{"x":1,"y":1},"b":{"y":2,"z":2},"c":{"w":3,"y":1,"z":2,"x":3,"<<":4}}`},
		{"a.yaml", "%YAML 1.2\n---\n# c\na: 1 # c\n...\n", `{"a":1}`},
		{"a.yaml", "a:\n- b:\n  c:\n-\n- 1\nd: {e, f: }\n", `{"a":[{"b":null,"c":null},null,1],"d":{"e":null,"f":null}}`},
	} {
		v, err := Parse(c.name, []byte(c.text))
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := string(v.JSON()); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestErrors(t *testing.T) {
	laughs := "a0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for _, c := range []struct{ name, text, want string }{
		{"a.json", " ", `1:1: the file is empty; write one JSON or YAML value in it`},
		{"a.json", "{\"é\": 1,\n \"é\": 2}", `2:2: duplicate key "é", first written on line 1; remove one of them`},
		{"a.json", `["é" 1]`, `1:6: unexpected "1"; put "," or "]" before it`},
		{"a.json", `[,]`, `1:2: unexpected ","; write a JSON value here, with double quotes if it is a string`},
		{"a.json", `{a: 1}`, `1:2: unexpected "a"; write a key in double quotes, or "}"`},
		{"a.json", `[01]`, `1:2: unexpected "01"; write a JSON number, such as 7, -0.5 or 1e3`},
		{"a.json", `{"a"`, `1:5: unexpected end of file; put ":" after the key`},
		{"a.json", `1 2`, `1:3: unexpected "2"; the file must end after its one value`},
		{"a.json", `1 /*`, `1:3: this comment never ends; close it with */`},
		{"a.json", `"\d"`, `1:2: invalid escape in a string; write a backslash as \\`},
		{"a.json", `"\ud800x"`, `1:2: \ud800 is half of a surrogate pair; add the other half, or write the character itself`},
		{"a.json", "[\n\"caf\xe9\"]", `2:5: invalid UTF-8 (byte 0xE9); save the file as UTF-8`},
		{"a.json", "1\x00", `1:2: the file is not UTF-8 text, since it has a zero byte; save it as UTF-8`},
		{"a.json", "\xff\xfe\x00\x001\x00\x00\x00", `1:1: the file is not UTF-8 text, since it has a zero byte; save it as UTF-8`},
		{"a.yaml", "\ufeffa: caf\xe9", `1:7: invalid UTF-8 (byte 0xE9); save the file as UTF-8`},
		{"a.json", strings.Repeat("[", 100_000), `1:1001: values are nested past the limit of 1000 levels; flatten them`},
		{"a.yaml", strings.Repeat("[", 100_000), `1:1001: values are nested past the limit of 1000 levels; flatten them`},
		{"a.yaml", strings.Repeat("- ", 100_000), `1:2001: values are nested past the limit of 1000 levels; flatten them`},
		{"a.yaml", "# c\n", `1:1: the file is empty; write one JSON or YAML value in it`},
		{"a.yaml", "1: a\n'1': b", `2:1: duplicate key "1", first written on line 1; remove one of them`},
		{"a.yaml", "a: -.inf", `1:4: JSON has no number -.inf; write a finite number, or quote it to make it a string`},
		{"a.yaml", `a: "\udc00"`, `1:7: this escape is half of a surrogate pair, or no character; add the other half, or write the character itself`},
		{"a.yaml", "a: *b", `1:4: no anchor "b" comes before this alias; define it first, or quote the value`},
		{"a.yaml", "a: &b [*b]", `1:8: the alias "b" is inside its own anchor, which JSON cannot hold; use $ref for a recursive schema`},
		{"a.yaml", "<<: 1", `1:1: only mappings can be merged; give "<<" a mapping or a list of them`},
		{"a.yaml", "a: !Ref b", `1:4: the tag "!Ref" has no meaning in JSON; remove it`},
		{"a.yaml", "a: 1\n---\nb: 2", `3:1: a second YAML document starts here; put each in a file of its own`},
		{"a.yaml", "a: [1", `1:4: invalid YAML: did not find expected ',' or ']'; check the quotes, brackets and indentation here`},
		{"a.yaml", "a: !!seq - 1", `1:10: invalid YAML: block sequence entries are not allowed in this context; check the quotes, brackets and indentation here`},
		{"a.yaml", "!Ref a: 1", `1:1: the tag "!Ref" has no meaning in JSON; remove it`},
		{"a.yaml", "a: \uFDD0\u2028", `1:4: this is a Unicode noncharacter; remove it`},
		{"a.yaml", "a:\n\tb: 1", `2:1: invalid YAML: this line is indented with a tab; use spaces`},
		{"a.yaml", "a:\n  b: 1\n\tc: 2", `3:1: invalid YAML: this line is indented with a tab; use spaces`},
		{"a.yaml", "a:\n\u00a0\u00a0b: 1\n  c: 2", `2:1: invalid YAML: this is a no-break space (U+00A0); use a plain space`},
		{"a.yaml", "a: 1\nb:\u00a02\nc: 3", `2:3: invalid YAML: this is a no-break space (U+00A0); use a plain space`},
		{"a.yaml", "a: 1\nb: \x1b[0m", `2:4: invalid YAML: the character U+001B is not allowed; remove it, or write \u001b in double quotes`},
		{"a.yaml", "a: @b", `1:4: invalid YAML: found character that cannot start any token; quote the value`},
		{"a.yaml", "a: 'b'# c", `1:7: invalid YAML: found a comment without preceding whitespace; put a space before the #`},
		{"a.yaml", laughs, `18:18: aliases expand past the limit of 1000000 values or 64 MiB; use fewer of them`},
	} {
		_, err := Parse(c.name, []byte(c.text))
		if want := c.name + ":" + c.want; err == nil || err.Error() != want {
			t.Errorf("%.40q:\n got %v\nwant %s", c.text, err, want)
		}
	}
}

func TestNestingUpToTheLimit(t *testing.T) {
	flow := strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth)
	for name, text := range map[string]string{"a.json": flow, "a.yaml": flow, "b.yaml": strings.Repeat("- ", MaxDepth) + "1"} {
		if _, err := Parse(name, []byte(text)); err != nil {
			t.Error(err)
		}
	}
}

func TestSavedFormsGiveTheSameTree(t *testing.T) {
	wide := func(text string, order binary.AppendByteOrder) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	for name, text := range map[string]string{"a.JSON": "{\n \"é😀\": [1,\n 2]}\n", "a.Yaml": "é😀: |\n  x\n  y\nb: [1]\n"} {
		want, err := Parse(name, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		for _, saved := range []string{
			"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"),
			wide("\ufeff"+text, binary.LittleEndian), wide("\ufeff"+text, binary.BigEndian),
		} {
			got, err := Parse(name, []byte(saved))
			if diff := cmp.Diff(want, got, cmp.AllowUnexported(Value{})); err != nil || diff != "" {
				t.Errorf("%q: %v\n%s", saved, err, diff)
			}
		}
	}
}

func TestPositions(t *testing.T) {
	for _, c := range []struct{ name, text, pointer, want string }{
		{"a.json", "{\"é/~\": [1,\n\t{}]}", "/é~1~0/0", "a.json:1:10"},
		{"a.json", "{\"é/~\": [1,\n\t{}]}", "/é~1~0/1", "a.json:2:2"},
		{"a.yaml", "a:\n  - é: 1\n    c: 'x'\n", "/a/0", "a.yaml:2:5"},
		{"a.yaml", "c: word   # note\nd: 1", "/c", "a.yaml:1:4"},
		{"a.yaml", "c: word   \nd: 1", "/c", "a.yaml:1:4"},
		{"a.yaml", "c:   word   ", "/c", "a.yaml:1:6"},
		{"a.yaml", "c: word\n   \nd: 1", "/c", "a.yaml:1:4"},
		{"a.yaml", "c: [ x  , y  ]", "/c/0", "a.yaml:1:6"},
		{"a.yaml", "c: [ x  , y  ]", "/c/1", "a.yaml:1:11"},
		{"a.yaml", "c:\n  d  : 1", "/c", "a.yaml:2:3"},
		{"a.yaml", "a:\n  - é: 1\n    c: 'x'\n", "/a/0/é", "a.yaml:2:8"},
		{"a.yaml", "a: |\n  x\n\n  y\nb: \"p\n  q\"\nc: 1 \n", "/c", "a.yaml:7:4"},
	} {
		v, err := Parse(c.name, []byte(c.text))
		if err != nil {
			t.Fatal(err)
		}
		if got := v.Find(c.pointer).Pos.String(); got != c.want {
			t.Errorf("%q at %s: got %s, want %s", c.text, c.pointer, got, c.want)
		}
		for _, pointer := range []string{"a", "/x/y", "/a/00", "/a/-", "/a/1"} {
			if v.Find(pointer) != nil {
				t.Errorf("%q has no %s", c.text, pointer)
			}
		}
	}
}

func TestLargeObjects(t *testing.T) {
	const size = 20_000
	for _, format := range []string{"k%d: %[1]d\n", "k%d:\n  a:\n  b: %[1]d\n"} {
		var text strings.Builder
		for i := range size {
			fmt.Fprintf(&text, format, i)
		}
		v, err := Parse("a.yaml", []byte(text.String()))
		if err != nil {
			t.Fatal(err)
		}
		for i, m := range v.Members {
			if m.Name != fmt.Sprint("k", i) || v.Get(m.Name) != m.Value {
				t.Fatalf("member %d is %q", i, m.Name)
			}
		}
		if len(v.Members) != size || v.Get("k") != nil {
			t.Errorf("got %d members", len(v.Members))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a": [1e3, "\ud83d\ude00"], /* c */}`, "a: &a [1, {b: !!str 2}]\n<<: {c: *a}\n? d\n: |\n  e\n---\n- 0x1"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"a.json", "a.yaml"} {
			v, err := Parse(name, data)
			if err != nil {
				if d := new(Diagnostic); !errors.As(err, &d) || d.Pos.File != name {
					t.Fatalf("error without a place: %v", err)
				}
				continue
			}
			again, err := Parse("b.json", v.JSON())
			if err != nil || !json.Valid(v.JSON()) || !bytes.Equal(again.JSON(), v.JSON()) {
				t.Fatalf("%s gave %s: %v", name, v.JSON(), err)
			}
		}
	})
}
