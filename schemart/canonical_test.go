package schemart_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/schemagen-go/schemagen/internal/nodetool"
	"github.com/schemagen-go/schemagen/schemart"
)

// canonicalForms pairs documents with their canonical form, which is empty for one that has none.
var canonicalForms = [][2]string{
	{` { "b" : [ true , null , {} , [] ], "a" : 1.0, "" : false } `, `{"":false,"a":1,"b":[true,null,{},[]]}`},
	{`{"10":0,"9":0,"__proto__":0}`, `{"10":0,"9":0,"__proto__":0}`},
	// By code points, the emoji would be last.
	{`{"\ufb33":1,"\ud83d\ude00":2,"\u20ac":3}`, "{\"\u20ac\":3,\"\U0001F600\":2,\"\ufb33\":1}"},
	{`"\u0041\/<&>\u2028\u007f\u001F\u000a\b\"\\ud800\ufffd"`, "\"A/<&>\u2028\x7f" + `\u001f\n\b\"\\ud800` + "\ufffd\""},
	{`[-0,-0.0e5,4.50,2e-3,1E30,1e21,1e20,1e-6,1e-7,5e-324]`, `[0,0,4.5,0.002,1e+30,1e+21,100000000000000000000,0.000001,1e-7,5e-324]`},
	{`[333333333.33333329,9007199254740992,295147905179352825856]`, `[333333333.3333333,9007199254740992,295147905179352830000]`},
	{`["\ud800"]`, ""},
	{`"\udc00\ud800"`, ""},
	{`"\ud800\u0041"`, ""},
	{`{"\udead":1}`, ""},
	{`[1e400]`, ""},
}

func TestCanonicalJSON(t *testing.T) {
	for _, form := range canonicalForms {
		got, err := schemart.CanonicalJSON(json.RawMessage(form[0]))
		if string(got) != form[1] || (err != nil) != (form[1] == "") {
			t.Errorf("%s gives %s and %v, want %s", form[0], got, err, form[1])
		}
	}
}

// These never reach TypeScript, whose values cannot say them.
func TestCanonicalJSONChangesNothingInSilence(t *testing.T) {
	for _, number := range []string{"9007199254740993", "9.007199254740993e15", "0.1234567890123456789", "1e-400"} {
		_, err := schemart.CanonicalJSON(json.RawMessage(`{"a/b":[0,` + number + `]}`))
		if misfit, ok := errors.AsType[*schemart.RangeError](err); !ok || misfit.Pointer != "/a~1b/1" {
			t.Errorf("%s gives %v", number, err)
		}
	}
	for _, text := range []string{`{"a":1,"\u0061":2}`, "\"\xff\"", `1 2`, `[1,`} {
		if got, err := schemart.CanonicalJSON(json.RawMessage(text)); err == nil {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestCanonicalJSONIsTheSameInTypeScript(t *testing.T) {
	var documents []string
	for _, form := range canonicalForms {
		documents = append(documents, form[0])
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		anyDouble := math.Float64frombits(random.Uint64() &^ (1 << 52)) // neither infinite nor NaN
		nearOne := random.NormFloat64() * math.Pow10(random.IntN(60)-30)
		documents = append(documents, strconv.FormatFloat(anyDouble, 'e', -1, 64), strconv.FormatFloat(nearOne, 'f', -1, 64))
	}
	for i, inTypeScript := range canonicalInTypeScript(t, documents) {
		inGo, err := schemart.CanonicalJSON(json.RawMessage(documents[i]))
		if string(inGo) != inTypeScript {
			t.Errorf("%s gives %s (%v) in Go, and %s in TypeScript", documents[i], inGo, err, inTypeScript)
		}
	}
}

// canonicalInTypeScript returns the form of each document, or "" where it is refused.
func canonicalInTypeScript(t *testing.T, documents []string) (forms []string) {
	t.Helper()
	input, err := json.Marshal(documents)
	if err != nil {
		t.Fatal(err)
	}
	bundler := exec.Command(nodetool.Bin(t, "esbuild"), "--bundle")
	bundler.Dir, bundler.Stderr = filepath.Join(nodetool.Root(t), "templates", "runtime", "base"), t.Output()
	bundler.Stdin = bytes.NewBufferString(`import { canonicalJson } from "./canonical.js";
		console.log(JSON.stringify(` + string(input) + `.map((text) => {
			try {
				return canonicalJson(JSON.parse(text));
			} catch (error) {
				if (error.name !== "ValidationError") throw error;
				return "";
			}
		})));`)
	program, err := bundler.Output()
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command(nodetool.Node(t))
	node.Stdin, node.Stderr = bytes.NewReader(program), t.Output()
	output, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(output, &forms); err != nil || len(forms) != len(documents) {
		t.Fatalf("got %d forms for %d documents: %v", len(forms), len(documents), err)
	}
	return forms
}
