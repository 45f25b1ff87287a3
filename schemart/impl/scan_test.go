package impl

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/schemagen-go/schemagen/schemart"
)

func decodeAny(data []byte) (any, error) {
	d := NewDecoder(data)
	value := d.Any()
	return value, d.Finish(&Schema{})
}

// FuzzScanner holds the decoder and the index to encoding/json. We also refuse duplicate keys, invalid
// UTF-8 and half a surrogate pair, which it lets through.
func FuzzScanner(f *testing.F) {
	for _, seed := range []string{
		``, ` `, `null`, `nul`, `truefalse`, `-0`, `-`, `01`, `1.`, `1e`, `1E+2`, `0e00000000000000000001`, `1.5.2`,
		`""`, `"\"`, `"a\u00e9\n\/"`, `"\ud83d\ude00"`, `"\ud83d"`, `"\ude00\ud83d"`, `"\ufffd"`, `"\u12`, "\"\x00\"", "\"\xc3\"",
		"\"\xc0\x80\"", "\"\xed\xa0\x80\"", `"long enough for whole words, with é and \t in between"`,
		`[]`, `[ ]`, `[1,]`, `[,1]`, `[1 2]`, `[}`, `{]`, `{"a":1,}`, `{"a" : 1 , "b" : [ true ] }`, `{"a":1,"\u0061":2}`,
		`{"a"}`, `{1:2}`, `{"":{"":""}}`, "{}\x00", "[\x00]", "\ufeff{}", `{} {}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		original := bytes.Clone(data)
		got, err := decodeAny(data)
		if !bytes.Equal(data, original) {
			t.Fatal("the input was changed")
		}
		if indexErr := Validate(&Schema{}, data); (err == nil) != (indexErr == nil) {
			t.Fatalf("the decoder says %v, the index %v", err, indexErr)
		}
		_, limited := errors.AsType[*schemart.LimitError](err)
		switch {
		case limited:
			return
		case err != nil:
			stricter := !utf8.Valid(data) || strings.Contains(err.Error(), "duplicate key") || strings.Contains(err.Error(), "surrogate")
			if json.Valid(data) && !stricter {
				t.Fatalf("refused valid JSON: %v", err)
			}
			return
		case !json.Valid(data) || !utf8.Valid(data):
			t.Fatal("accepted what is not JSON")
		}

		var want any
		dec := json.NewDecoder(bytes.NewReader(data))
		dec.UseNumber()
		if err := dec.Decode(&want); err != nil {
			t.Fatal(err)
		}
		e := NewEncoder(nil)
		e.Any(got)
		text, err := e.Finish()
		if err != nil {
			t.Fatal(err)
		}
		again, err := decodeAny(text)
		if diff := cmp.Diff(want, got) + cmp.Diff(want, again); err != nil || diff != "" {
			t.Fatalf("%v\n%s", err, diff)
		}
	})
}

func TestEveryPrefixIsTruncated(t *testing.T) {
	const whole = `{"a":[true,false,null,-1.5e+3,"é\n\u00e9\ud83d\ude00😀"],"b":{}}`
	for i := range len(whole) {
		if _, err := decodeAny([]byte(whole[:i])); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%q: got %v", whole[:i], err)
		}
	}
}

// A report is made from the input, not from the copy in which escapes have been undone.
func TestReportAfterEscapes(t *testing.T) {
	_, err := decodeAny([]byte(`{"a":"\"\n\"\\","b":nope}`))
	if syntax, ok := errors.AsType[*schemart.SyntaxError](err); !ok || syntax.Line != 1 || syntax.Column != 21 {
		t.Errorf("got %v", err)
	}
}

func TestListsFromOneBlockDoNotOverlap(t *testing.T) {
	d := NewDecoder([]byte(`[["a"],["b"],"c"]` + strings.Repeat(" ", 2000)))
	d.Array()
	first := d.Strings()
	d.NextItem()
	second := d.Strings()
	d.NextItem()
	third := d.StringPointer()
	_, _ = append(first, "x"), append(second, "y")
	if second[0] != "b" || *third != "c" {
		t.Errorf("got %q and %q", second, *third)
	}
}

// FuzzNumbers holds the arithmetic on literals to math/big.
func FuzzNumbers(f *testing.F) {
	for _, seed := range [][2]string{
		{"0.07", "0.01"}, {"1.0", "1"}, {"9", "10"}, {"21", "12"}, {"-0", "0.0"}, {"100", "1e2"}, {"1e3", "8"}, {"1e2", "8"}, {"0.00120", "12e-4"},
		{"9223372036854775807", "7"}, {"-9223372036854775808", "2"}, {"9223372036854775808", "1.5"}, {"9007199254740993", "3"},
		{"1e30", "1234567890123456789012"}, {"2469135780246913578024e5", "1234567890123456789012"}, {"0.1", "0.10000000000000001"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		modest := func(s string) bool {
			return IsNumber(json.Number(s)) && len(s) < 100 && max(parseDecimal(s).point, -parseDecimal(s).point) < 400 &&
				len(s)-strings.IndexAny(s+"e", "eE") < 6
		}
		if !modest(a) || !modest(b) {
			t.Skip()
		}
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		da, db := parseDecimal(a), parseDecimal(b)
		if got := compareLiterals(a, b); got != x.Cmp(y) {
			t.Errorf("compare gives %d", got)
		}
		if same := string(da.appendCanonical(nil)) == string(db.appendCanonical(nil)); same != (x.Cmp(y) == 0) {
			t.Errorf("canonical forms are %s and %s", da.appendCanonical(nil), db.appendCanonical(nil))
		}
		if y.Sign() > 0 && da.isMultipleOf(db) != new(big.Rat).Quo(x, y).IsInt() {
			t.Errorf("isMultipleOf gives %v", da.isMultipleOf(db))
		}
		fits := x.IsInt() && x.Num().IsInt64()
		d := NewDecoder([]byte(a))
		if n := d.Int(); d.refused == fits || fits && n != x.Num().Int64() {
			t.Errorf("Int gives %d, refused %v", n, d.refused)
		}
		d = NewDecoder([]byte(a))
		want, exact := x.Float64()
		if got := d.Float(); d.refused != (!Finite(want) || fits && !exact) || !d.refused && got != want {
			t.Errorf("Float gives %v, refused %v", got, d.refused)
		}
	})
}

func TestNearest(t *testing.T) {
	known := []string{"task_id", "agent", "status", "required", "id"}
	for name, want := range map[string]string{
		"taskId": "task_id", "TASK-ID": "task_id", "agnet": "agent", "requried": "required", "statuses": "status",
		"ix": "", "comment": "", "": "",
	} {
		if got, ok := Nearest(name, known); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, want %q", name, got, want)
		} else if ok && !mayBeNear(name, letters(name), letters(got)) {
			t.Errorf("%q: the quick test rules out %q", name, got)
		}
	}
}
