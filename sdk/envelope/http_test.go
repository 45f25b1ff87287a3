package envelope_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

type (
	order  = workorder.WorkOrder
	result = deliverable.AgentDeliverable
)

const validOrder = `{"contactEmail":"a@example.com","requestedOutcome":"Fix the footer"}`

func work(_ context.Context, o order) (result, error) {
	return result{TaskID: "AOS-1", Agent: o.RequestedOutcome, Status: deliverable.StatusDone}, nil
}

// post sends a body whose length is not declared.
func post(h http.Handler, body io.Reader, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodPost, "/", io.NopCloser(body))
	r.Header.Set("Content-Type", "application/json")
	if len(header) == 2 {
		r.Header.Set(header[0], header[1])
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func problemIn(t *testing.T, w *httptest.ResponseRecorder) (p envelope.Problem) {
	t.Helper()
	err := json.Unmarshal(w.Body.Bytes(), &p)
	if err != nil || p.Status != w.Code || p.Title == "" || w.Header().Get("Content-Type") != "application/problem+json" {
		t.Errorf("not problem details: %d %v %s", w.Code, w.Header(), w.Body)
	}
	return p
}

func TestHandlerStatus(t *testing.T) {
	padded := validOrder + strings.Repeat(" ", 16000-len(validOrder))
	for _, c := range []struct {
		body               string
		header             []string
		status, violations int
	}{
		{validOrder, nil, 200, 0},
		{validOrder, []string{"Content-Type", "Application/JSON; charset=UTF-8"}, 200, 0},
		{validOrder, []string{"Content-Type", "application/vnd.order+json"}, 200, 0},
		{padded, nil, 200, 0},
		{padded + " ", nil, 413, 0},
		{`{"notes":` + strings.Repeat("[", 7000) + strings.Repeat("]", 7000) + "}", nil, 413, 0},
		{"", nil, 400, 0},
		{validOrder[:20], nil, 400, 0},
		{validOrder + validOrder, nil, 400, 0},
		{validOrder, []string{"Content-Type", ""}, 415, 0},
		{validOrder, []string{"Content-Type", "text/plain"}, 415, 0},
		{validOrder, []string{"Content-Type", "application/json; charset=utf-16"}, 415, 0},
		{validOrder, []string{"Content-Type", "application/merge-patch+json"}, 415, 0},
		{validOrder, []string{"Content-Type", "Application/Merge-Patch+JSON; charset=utf-8"}, 415, 0},
		{validOrder, []string{"Content-Type", "application/json-patch+json"}, 415, 0},
		{validOrder, []string{"Content-Type", "application/json-patch-query+json"}, 415, 0},
		{validOrder, []string{"Content-Type", "application/strategic-merge-patch+json"}, 415, 0},
		{validOrder, []string{"Content-Type", "application/apply-patch+json"}, 415, 0},
		{validOrder, []string{"Content-Type", "application/json-seq"}, 415, 0},
		{validOrder, []string{"Content-Type", "application/vnd.dispatch+json"}, 200, 0},
		{validOrder, []string{"Content-Type", "application/vnd.patch-notes+json"}, 200, 0},
		{validOrder, []string{"Content-Range", "bytes 0-67/200"}, 400, 0},
		{validOrder, []string{"Content-Encoding", "gzip"}, 415, 0},
		{"null", nil, 422, 1},
		{`{"contactEmail":"a","requestedOutcome":"b","scope":"c"}`, nil, 422, 3},
	} {
		w := post(envelope.Handler(work), strings.NewReader(c.body), c.header...)
		if w.Code != c.status || c.status != 200 && len(problemIn(t, w).Violations) != c.violations {
			t.Errorf("%.80q %v: %d %s, want %d", c.body, c.header, w.Code, w.Body, c.status)
		}
	}
	w := httptest.NewRecorder()
	envelope.Handler(work).ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/", nil))
	if problemIn(t, w).Status != 405 || w.Header().Get("Allow") == "" {
		t.Errorf("GET: %d %v", w.Code, w.Header())
	}
}

// endless is a stream of spaces that counts what is taken from it.
type endless struct{ taken int }

func (e *endless) Read(p []byte) (int, error) {
	e.taken += copy(p, strings.Repeat(" ", len(p)))
	return len(p), nil
}

func TestHandlerStopsReading(t *testing.T) {
	echo := func(_ context.Context, r result) (result, error) { return r, nil }
	for limit, h := range map[int]http.Handler{
		16000:                    envelope.Handler(work, envelope.MaxBytes(1<<20)),
		envelope.DefaultMaxBytes: envelope.Handler(echo),
		100:                      envelope.Handler(echo, envelope.MaxBytes(100)),
	} {
		var body endless
		if w := post(h, &body); w.Code != 413 || body.taken != limit+1 {
			t.Errorf("limit %d: status %d after %d bytes", limit, w.Code, body.taken)
		}
	}
}

func TestHandlerKeepsFailuresToItself(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)

	invalid := result{TaskID: "secret"}
	_, downstream := envelope.Call[result](t.Context(), nil, "", order{ContactEmail: "secret"})
	for _, err := range []error{nil, errors.New("secret"), invalid.Validate(), downstream, &envelope.Problem{Status: 200, Detail: "secret"}} {
		logged.Reset()
		w := post(envelope.Handler(func(context.Context, order) (result, error) { return invalid, err }), strings.NewReader(validOrder))
		if problemIn(t, w).Status != 500 || strings.Contains(w.Body.String(), "secret") || !strings.Contains(logged.String(), "secret") {
			t.Errorf("%v: sent %s, logged %q", err, w.Body, &logged)
		}
	}
}

func serve(t *testing.T, h http.Handler) *httptest.Server {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server
}

func TestCallSendsNoHTMLEscapes(t *testing.T) {
	server := serve(t, envelope.Handler(work))
	o := order{ContactEmail: "a@example.com", RequestedOutcome: strings.Repeat("<", 4000)}
	if r, err := envelope.Call[result](t.Context(), server.Client(), server.URL, o); err != nil || r.Agent != o.RequestedOutcome {
		t.Error(err)
	}
}

func TestCallRefusesBeforeSending(t *testing.T) {
	server := serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the request was sent") }))
	notes := strings.Repeat("€", 5000)
	for status, o := range map[int]order{
		413: {ContactEmail: "a@example.com", RequestedOutcome: strings.Repeat("a", 4000), Notes: &notes},
		422: {},
	} {
		_, err := envelope.Call[result](t.Context(), server.Client(), server.URL, o)
		if p := new(*envelope.Problem); !errors.As(err, p) || (*p).Status != status {
			t.Errorf("got %v, want %d", err, status)
		}
	}
}

func TestCallReturnsProblems(t *testing.T) {
	for want, h := range map[string]http.Handler{
		"409 Conflict: busy\\x1b[2J\n\t/scope: is taken": envelope.Handler(func(context.Context, order) (result, error) {
			return result{}, fmt.Errorf("wrapped: %w", &envelope.Problem{
				Status: 409, Detail: "busy\x1b[2J", Violations: []envelope.Violation{{Pointer: "/scope", Message: "is taken"}},
			})
		}),
		"502 Bad Gateway: <html>": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "<html>", http.StatusBadGateway)
		}),
	} {
		server := serve(t, h)
		_, err := envelope.Call[result](t.Context(), server.Client(), server.URL, order{ContactEmail: "a@example.com", RequestedOutcome: "Fix the footer"})
		if !errors.As(err, new(*envelope.Problem)) || err.Error() != want {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestCallRefusesAPatchForAReply(t *testing.T) {
	server := serve(t, answering(http.StatusOK, "application/merge-patch+json", done))
	if _, err := envelope.Call[result](t.Context(), server.Client(), server.URL, footerOrder); err == nil || !strings.Contains(err.Error(), "is a patch") {
		t.Errorf("got %v", err)
	}
}

func TestCallChecksTheReply(t *testing.T) {
	server := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if _, err := io.WriteString(w, validOrder); err != nil {
			t.Error(err)
		}
	}))
	_, err := envelope.Call[result](t.Context(), server.Client(), server.URL, deliverable.Cost{})
	if !errors.As(err, new(*schemart.ValidationError)) || errors.As(err, new(*envelope.Problem)) {
		t.Errorf("invalid reply: %v", err)
	}
	_, err = envelope.Call[result](t.Context(), server.Client(), server.URL, deliverable.Cost{}, envelope.MaxBytes(10))
	if err == nil || !strings.Contains(err.Error(), "longer than 10 bytes") {
		t.Errorf("long reply: %v", err)
	}
}
