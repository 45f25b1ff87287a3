package envelope

import (
	"fmt"
	"net/http"
	"strings"
)

const (
	jsonType    = "application/json"
	problemType = "application/problem+json"
)

// Problem is a failed request, as the problem details of RFC 9457. [Handler] sends it and [Call]
// returns it. A handler's function may return one of its own making to choose its answer.
type Problem struct {
	// Type is a URI for the kind of problem. Empty stands for "about:blank": the status says it all.
	Type string `json:"type,omitempty"`
	// Title is by default the name of the status.
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail,omitempty"`
	// Violations is an extension member, with all that is wrong with the request's document.
	Violations []Violation `json:"violations,omitempty"`

	// fromCall marks the failure of a request that this program made. To its own callers that is an
	// internal matter, so Handler does not pass it on.
	fromCall bool
}

// Error returns the status, the detail, and a line for each violation, with control characters escaped.
func (p *Problem) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%d %s", p.Status, printable(p.Title))
	if p.Detail != "" {
		b.WriteString(": " + printable(p.Detail))
	}
	for _, v := range p.Violations {
		b.WriteString("\n\t" + v.String())
	}
	return b.String()
}

// Details returns the violations as the runtime's ValidationError does.
func (p *Problem) Details() []struct{ Pointer, Keyword, SchemaLocation, Message string } {
	details := make([]detail, len(p.Violations))
	for i, v := range p.Violations {
		details[i] = detail(v)
	}
	return details
}

func newProblem(status int, detail string) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: detail}
}

func tooLarge(limit int) *Problem {
	return newProblem(http.StatusRequestEntityTooLarge, fmt.Sprintf("the body must take at most %d bytes", limit))
}

// refusal returns the answer to a document that failed with err, or nil if the fault is not the
// document's.
func refusal(err error) *Problem {
	if violations := Violations(err); violations != nil {
		p := newProblem(http.StatusUnprocessableEntity, "the document breaks its schema")
		p.Violations = violations
		return p
	}
	if malformed, ok := as[syntaxError](err); ok {
		return newProblem(http.StatusBadRequest, malformed.Error())
	}
	if exceeded, ok := as[limitError](err); ok {
		return newProblem(http.StatusRequestEntityTooLarge, exceeded.Error())
	}
	return nil
}
