package envelope

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
)

// Problem is a failed request, as the problem details of RFC 9457. [Handler] sends it and [Call]
// returns it. A handler's function may return one of its own making to choose its answer.
//
// It has no JSON methods, which would take over the encoding of a struct that embeds it. So only
// Handler and Call write and read Extensions.
type Problem struct {
	// Type is a URI for the kind of problem. Empty stands for "about:blank": the status says it all.
	Type string `json:"type,omitempty"`
	// Title is by default the name of the status.
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail,omitempty"`
	// Instance is a URI for this occurrence of the problem.
	Instance string `json:"instance,omitempty"`
	// Violations is an extension member, with all that is wrong with the request's document.
	Violations []Violation `json:"violations,omitempty"`
	// Extensions are the further members, by name. Call gives numbers as [encoding/json.Number].
	Extensions map[string]any `json:"-"`
	// Header has the response's header fields, such as Retry-After. Handler sends them, apart from
	// those that say how the body is encoded.
	Header http.Header `json:"-"`
	// Body is the response's body as Call got it, be it a problem or not, up to [DefaultMaxBytes].
	// Handler does not send it.
	Body []byte `json:"-"`

	// excerpt is the start of a Body that is not a problem.
	excerpt string
	// fromCall marks the failure of a request that this program made. To its own callers that is an
	// internal matter, so Handler does not pass it on.
	fromCall bool
}

// Error returns the status, the detail, and a line for each violation, with control characters escaped.
// The start of a body that is not a problem stands in for the detail.
func (p *Problem) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%d %s", p.Status, printable(p.Title))
	if detail := cmp.Or(p.Detail, p.excerpt); detail != "" {
		b.WriteString(": " + printable(detail))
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
