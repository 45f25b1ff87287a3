package envelope_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

func TestFeedback(t *testing.T) {
	for reply, want := range map[string]string{
		"No.":                  "holds no JSON document",
		done + failed:          "two different JSON documents",
		done[:20]:              "cut off",
		"{\n\"a\": 1,}":        "malformed JSON at line 2, column",
		`{"task_id":"AOS-1"}`:  "\n- (root): ",
		`{"status":"ok"}`:      "\n- /status: must be one of ",
		`{"\u001b[2J\n- x":1}`: `- /\x1b[2J\n- x: `,
		done[:len(done)-1] + `,"cost":{"tokens":1e30}}`:                     "- /cost/tokens: is outside what the receiver can hold; got 1e30\n",
		`{"a":` + strings.Repeat("[", 1e5) + strings.Repeat("]", 1e5) + "}": "exceeds the limit",
	} {
		_, err := envelope.Extract[deliverable.AgentDeliverable](reply)
		if got := envelope.Feedback(fmt.Errorf("wrapped: %w", err)); !strings.Contains(got, want) {
			t.Errorf("%.80q: got %q, want %q in it", reply, got, want)
		}
	}
	if got := envelope.Feedback(nil); got != "" {
		t.Errorf("nil gave %q", got)
	}
}

func TestFeedbackIsBounded(t *testing.T) {
	long := strings.Repeat("é\x1b", 5000)
	many := &schemart.ValidationError{}
	for range 1000 {
		many.Violations = append(many.Violations, schemart.Violation{Pointer: "/" + long, Message: long})
	}
	for _, err := range []error{many, errors.New(long)} {
		got := envelope.Feedback(err)
		if len(got) > 2000 || !utf8.ValidString(got) || strings.Contains(got, "\x1b") {
			t.Errorf("%d bytes: %q", len(got), got)
		}
	}
	got := envelope.Feedback(many)
	if want := fmt.Sprintf("\n- and %d more\n", 1000-strings.Count(got, "\n- /")); !strings.Contains(got, want) {
		t.Errorf("want %q in %q", want, got)
	}
}
