package envelope_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

func TestReadLines(t *testing.T) {
	full := done + strings.Repeat(" ", 5000-len(done))
	text := "\uFEFF" + full + "\r\n\n \t\n{}\n" + full + " \n" + strings.Repeat("x", 20000) + "\n{]\n" + done
	for name, c := range map[string]struct {
		r    io.Reader
		last string
	}{
		"whole":  {strings.NewReader(text), "8 found"},
		"bytes":  {iotest.OneByteReader(strings.NewReader(text + "\n")), "8 found"},
		"broken": {io.MultiReader(strings.NewReader(text), iotest.ErrReader(errOffline)), "8 line 8: offline"},
	} {
		var got []string
		for line, err := range envelope.ReadLines[result](c.r, envelope.MaxBytes(5000)) {
			verdict := outcome(err)
			if errors.Is(err, envelope.ErrLineTooLong) {
				verdict = "long"
			}
			if at := new(*envelope.LineError); err != nil && (!errors.As(err, at) || (*at).Line != line.Number) {
				t.Errorf("%s: line %d has the error %v", name, line.Number, err)
			}
			got = append(got, fmt.Sprint(line.Number, " ", verdict))
		}
		if want := []string{"1 found", "4 invalid", "5 long", "6 long", "7 malformed", c.last}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestReadLinesReportsAnEndlessLine(t *testing.T) {
	var stream endless
	for _, err := range envelope.ReadLines[result](&stream, envelope.MaxBytes(10000)) {
		if !errors.Is(err, envelope.ErrLineTooLong) || stream.taken > 20000 {
			t.Errorf("%v after %d bytes", err, stream.taken)
		}
		return
	}
	t.Error("no error")
}

func TestReadLinesAllowsForHTMLEscapes(t *testing.T) {
	line := `{"contactEmail":"a@example.com","requestedOutcome":"` + strings.Repeat(`\u003c`, 4000) + `"}`
	var got []string
	for line, err := range envelope.ReadLines[order](strings.NewReader(line), envelope.MaxBytes(10)) {
		got = append(got, outcome(err), line.Value.RequestedOutcome)
	}
	if !slices.Equal(got, []string{"found", strings.Repeat("<", 4000)}) {
		t.Errorf("got %.80q", got)
	}
}

func TestWriteLinesStopsAtAnInvalidValue(t *testing.T) {
	good := result{TaskID: "AOS-1", Agent: "<a>\n", Status: deliverable.StatusDone}
	var out strings.Builder
	err := envelope.WriteLines(&out, slices.Values([]result{good, good, {}, good}))
	if at := new(*envelope.LineError); !errors.As(err, at) || (*at).Line != 3 || envelope.Violations(err) == nil {
		t.Errorf("got %v", err)
	}
	if want := strings.Repeat(`{"task_id":"AOS-1","agent":"<a>\n","status":"done"}`+"\n", 2); out.String() != want {
		t.Errorf("wrote %q", &out)
	}
}
