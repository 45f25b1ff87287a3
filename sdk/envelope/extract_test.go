package envelope_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

const (
	done   = `{"task_id":"AOS-1","agent":"a } \" ] {","status":"done"}`
	failed = `{"task_id":"AOS-1","agent":"b","status":"failed"}`
	fence  = "```"
)

func block(text string) string { return fence + "json\n" + text + "\n" + fence + "\n" }

func outcome(err error) string {
	var (
		invalid   *schemart.ValidationError
		malformed *schemart.SyntaxError
	)
	switch {
	case err == nil:
		return "found"
	case errors.Is(err, envelope.ErrNoDocument):
		return "none"
	case errors.Is(err, envelope.ErrAmbiguous):
		return "ambiguous"
	case errors.Is(err, envelope.ErrCutOff):
		return "cut off"
	case errors.As(err, &invalid):
		return "invalid"
	case errors.As(err, &malformed) && !errors.Is(err, io.ErrUnexpectedEOF):
		return "malformed"
	}
	return err.Error()
}

var replies = map[string][]string{
	"found": {
		done,
		"\uFEFF" + done + "\r\n",
		"Here it is: " + done + ", as asked.",
		"Sure!\n" + block(done) + "Anything else?",
		fence + "json\n" + done,
		fence + done + fence,
		"<result>" + done + "</result>",
		`I filled in {name} and {{tasks.a.output}}, see [1] and [the docs](x): ` + done + " :-[",
		`A lone { or [ in [0, 1), and a 5" nail. ` + done,
		`It starts with "{". ` + done,
		`It starts with "[". ` + done,
		`The "result": ` + done,
		"- [x] tested\n- [ ] merged\n" + done,
		`The schema is {"type":"object"}, so: ` + done,
		`Not {"status":"done",} but ` + done,
		block(`{"risks": [`) + "Sorry, again:\n" + block(done),
		block("func main() { fmt.Println(x[0]) }") + block(done),
		done + " or, in full:\n" + block(`{ "status": "done", "agent": "\u0061 } \" ] {", "task_id": "AOS-1" }`),
	},
	"none":      {"", " \n", "I cannot do that.", "See [1], {name} and {}."},
	"ambiguous": {done + failed, block(done) + "or\n" + block(failed), done + ", " + done + ", " + failed},
	"cut off": {
		"Here: {",
		`{"result": ` + done,
		`{"result": ` + done + `, "note": "and th`,
		"[" + done + ",",
		"[1, " + done,
		done + "\nOr rather:\n" + failed[:20],
		strings.Repeat("[", 100_000),
	},
	"invalid": {
		"{}",
		"null",
		block("[]"),
		`See [1]: {"task_id":"1","agent":"a","status":"ok"}`,
		`{"result": ` + done + `}`,
		"[" + done + "]",
		fmt.Sprintf("%q", done),
	},
	"malformed": {
		`{"task_id":"AOS-1","agent":"a","status":"done",}`,
		`{"task_id":"AOS-1","agent":"a","agent":"b","status":"done"}`,
		`{result: ` + done + `}`,
		`{result: ` + done,
		`{'result': ` + done + `, 'n': 1}`,
		"{ // the result\n\"result\": " + done + "}",
		`{"a": oops, "result": ` + done + `}`,
		`{"a": "5" } nail", "result": ` + done + `}`,
		`{"a": 1}, "result": ` + done + `}`,
		`{"a": [1]}, ` + done + `]}`,
		`[oops, ` + done + `, 2]`,
		"{" + done + "}",
		done + `, "risks": []}`,
		block(`{"result": ` + done),
		"{\"notes\": \"see\n" + block(failed) + "\"}",
	},
}

func TestExtract(t *testing.T) {
	for want, list := range replies {
		for _, reply := range list {
			d, err := envelope.Extract[deliverable.AgentDeliverable](reply)
			if got := outcome(err); got != want {
				t.Errorf("%.200q: %s (%v), want %s", reply, got, err, want)
			}
			if (d.Agent == `a } " ] {`) != (want == "found") {
				t.Errorf("%.200q gave %+v", reply, d)
			}
		}
	}
}

func TestExtractEveryCut(t *testing.T) {
	whole := `{"n": [-1.5e3, true, null, "é\u00e9"], "result": ` + done + `, "more": [` + done + `]}`
	for end := 1; end < len(whole); end++ {
		_, err := envelope.Extract[deliverable.AgentDeliverable]("Here:\n" + fence + "json\n" + whole[:end])
		if !errors.Is(err, envelope.ErrCutOff) {
			t.Errorf("%q: %v", whole[:end], err)
		}
	}
}

func TestExtractReportsTheLongest(t *testing.T) {
	_, err := envelope.Extract[deliverable.AgentDeliverable](`{"a":1} {"task_id":"AOS-1","agent":"a","status":"ok"} {"b":2}`)
	if v := envelope.Violations(err); len(v) != 1 || v[0].Pointer != "/status" {
		t.Errorf("got %v", err)
	}
}

func TestExtractScalar(t *testing.T) {
	for reply, want := range map[string]string{
		` "approved" `:                            "found",
		"My verdict:\n" + block(`"approved"`):     "found",
		block(`"approved"`) + block(`"rejected"`): "ambiguous",
		`It is not "approved".`:                   "none",
		`"fine"`:                                  "invalid",
	} {
		v, err := envelope.Extract[deliverable.Verdict](reply)
		if outcome(err) != want || (v == deliverable.VerdictApproved) != (want == "found") {
			t.Errorf("%q: %q, %v; want %s", reply, v, err, want)
		}
	}
}

func TestExtractMeasuresTheCompactEncoding(t *testing.T) {
	reply := `{"contactEmail":"a@example.com","requestedOutcome":"` + strings.Repeat(`\u003c`, 4000) + `"}`
	if _, err := envelope.Extract[workorder.WorkOrder](reply); err != nil {
		t.Error(err)
	}
}

// hostile holds what a search that starts again at each bracket takes quadratic time for.
var hostile = []string{
	"{", "[", `{"`, `["`, `{'`, `{"a":`, "[1,", "[a,", "{a ", "{}", `{},"`, `{},'`, "[] ", "`", " ", fence + "\n", "\n" + fence + "{a:", `{\"`,
	"<think>", "</think>", "<think ", "<think></think>", ` "`, ` \"`, "[1] ", "[]x",
}

// parsed counts the bytes that a counter is asked to decode.
var parsed int

type counter struct{ deliverable.Cost }

func (*counter) UnmarshalJSON(data []byte) error {
	parsed += len(data)
	return errors.New("refused")
}

func TestExtractParsesEachByteOnce(t *testing.T) {
	for _, unit := range hostile {
		reply := strings.Repeat(unit, 1<<19/len(unit))
		parsed = 0
		if _, err := envelope.Extract[counter](reply); err == nil || parsed > len(reply) {
			t.Errorf("%q: parsed %d bytes of %d; %v", unit, parsed, len(reply), err)
		}
	}
}

func BenchmarkExtractHostile(b *testing.B) {
	for _, unit := range hostile {
		for _, count := range []int{10_000, 100_000} {
			reply := strings.Repeat(unit, count)
			b.Run(fmt.Sprintf("%q/%d", unit, count), func(b *testing.B) {
				b.SetBytes(int64(len(reply)))
				for b.Loop() {
					if _, err := envelope.Extract[deliverable.AgentDeliverable](reply); err == nil {
						b.Fatal("found a document")
					}
				}
			})
		}
	}
}

func FuzzExtract(f *testing.F) {
	for _, list := range replies {
		for _, reply := range list {
			f.Add(reply[:min(len(reply), 500)])
		}
	}
	f.Fuzz(func(t *testing.T, reply string) {
		d, err := envelope.Extract[deliverable.AgentDeliverable](reply)
		if err == nil && d.Validate() != nil {
			t.Errorf("extracted the invalid %+v", d)
		}
		if _, whole := deliverable.ParseAgentDeliverable([]byte(reply)); whole == nil && err != nil {
			t.Errorf("refused a bare document: %v", err)
		}
		if n := len(envelope.Feedback(err)); n > 2000 {
			t.Errorf("%d bytes of feedback", n)
		}
	})
}
