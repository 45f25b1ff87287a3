package gen_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/schemagen-go/schemagen/gen"
)

func validator(t *testing.T, schema string) *gen.Validator {
	t.Helper()
	path := filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(path, []byte(schema), 0o666); err != nil {
		t.Fatal(err)
	}
	v, err := gen.NewValidator(path, gen.Dialect{})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// endless is a stream of JSON Lines that fails once too much of it has been read.
type endless struct{ served int }

func (e *endless) Read(p []byte) (int, error) {
	if e.served > 1<<20 {
		return 0, errors.New("read far ahead")
	}
	for i := range p {
		p[i] = "1\n"[e.served%2]
		e.served++
	}
	return len(p), nil
}

func TestValidateStreamsLines(t *testing.T) {
	for _, name := range []string{"a.jsonl", "<stdin>"} {
		line := 0
		for violation, err := range validator(t, `{"type": "string"}`).Validate(name, &endless{}) {
			if line++; err != nil || violation.Line != line {
				t.Fatalf("%s: line %d gives %v, %v", name, line, violation, err)
			}
			if line == 100 {
				break
			}
		}
		if line != 100 {
			t.Errorf("%s: the stream ended at line %d", name, line)
		}
	}
}

func TestValidateReadsUTF16InPieces(t *testing.T) {
	v := validator(t, `{"const": "😀😀"}`)
	var text []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + strings.Repeat("\"😀😀\"\r", 3000) + " 1")) {
		text = append(text, byte(unit), byte(unit>>8))
	}
	for _, in := range []io.Reader{bytes.NewReader(text), iotest.OneByteReader(bytes.NewReader(text))} {
		var found []string
		for violation, err := range v.Validate("a.jsonl", in) {
			if found = append(found, violation.String()); err != nil {
				t.Fatal(err)
			}
		}
		if len(found) != 1 || !strings.HasPrefix(found[0], "a.jsonl:3001:2: ") {
			t.Errorf("found %q; want one violation at 3001:2", found)
		}
	}
}

func TestValidateStreamsYAML(t *testing.T) {
	in := io.MultiReader(strings.NewReader(strings.Repeat("---\na: 1\n", 10_000)), iotest.ErrReader(errors.New("read far ahead")))
	v := validator(t, `{"type": "string"}`)
	for violation, err := range v.Validate("a.yaml", in) {
		if err != nil || violation.Line != 2*v.Checked() {
			t.Fatalf("document %d gives %v, %v", v.Checked(), violation, err)
		}
		if v.Checked() == 100 {
			return
		}
	}
	t.Errorf("the stream ended after %d documents", v.Checked())
}
