package envelope

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// The bounds of a message. A document's own text comes back in it, and must not flood the prompt.
const (
	maxFeedbackBytes = 2000
	maxPointerBytes  = 120
	maxMessageBytes  = 300
)

const sendAgain = "Send the whole corrected JSON document, and nothing else."

// Feedback turns an error from [Extract], or from parsing or validating, into a message from which
// a model can correct itself. Any other error is passed on in its own words. The message has at most
// 2,000 bytes: it lists the violations that fit, one a line, and counts the rest. For nil it is empty.
func Feedback(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, ErrNoDocument):
		return "The reply holds no JSON document. Send one JSON document, and nothing else."
	case errors.Is(err, ErrAmbiguous):
		return "The reply holds two different JSON documents. Send exactly one, and nothing else."
	case errors.Is(err, io.ErrUnexpectedEOF):
		return "The JSON document was cut off before its end. Send it again in full, shorter if need be, and nothing else."
	}
	if violations := Violations(err); len(violations) > 0 {
		return listViolations("The JSON document is not valid:", violations, sendAgain)
	}
	if malformed, ok := as[syntaxError](err); ok {
		err = malformed // without the words of whatever wrapped it
	}
	return "The document was not accepted: " + clip(printable(err.Error()), maxMessageBytes) + "\n" + sendAgain
}

func listViolations(heading string, violations []Violation, request string) string {
	reserved := len("- and 1000000000 more\n") + len(request)
	var b strings.Builder
	b.WriteString(heading + "\n")
	for i, v := range violations {
		place := "(root)"
		if v.Pointer != "" {
			place = clip(printable(v.Pointer), maxPointerBytes)
		}
		line := "- " + place + ": " + clip(printable(v.Message), maxMessageBytes) + "\n"
		if b.Len()+len(line)+reserved > maxFeedbackBytes {
			fmt.Fprintf(&b, "- and %d more\n", len(violations)-i)
			break
		}
		b.WriteString(line)
	}
	return b.String() + request
}
