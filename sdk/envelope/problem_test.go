package envelope_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"math"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/sdk/envelope"
)

func answering(status int, contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func failing(p *envelope.Problem) http.Handler {
	return envelope.Handler(func(context.Context, order) (result, error) { return result{}, p })
}

func problemFrom(t *testing.T, h http.Handler) (p *envelope.Problem) {
	t.Helper()
	server := serve(t, h)
	if _, err := envelope.Call[result](t.Context(), server.Client(), server.URL, footerOrder); !errors.As(err, &p) {
		t.Fatalf("not a Problem: %v", err)
	}
	return p
}

func TestCallReadsWhatItCanOfAProblem(t *testing.T) {
	const problem = "application/problem+json"
	for _, c := range []struct{ contentType, body, want, extensions string }{
		{problem, `{"status":"409","title":"Busy","detail":"later","type":7}`, "409 Busy: later", `null`},
		{problem, `{"title":["x"],"detail":"later","instance":null,"status":200}`, "409 Conflict: later", `null`},
		{problem, `{"title":"Busy","detail":{"a":1},"id":12345678901234567890}`, "409 Busy", `{"id":12345678901234567890}`},
		{problem, `{"detail":"later","violations":"many"}`, "409 Conflict: later", `{"violations":"many"}`},
		{problem, `{"violations":[1,{"message":"no"}]}`, "409 Conflict\n\tno", `{"violations":[1,{"message":"no"}]}`},
		{problem + "; charset=ISO-8859-1", "\uFEFF" + `{"Detail":"later"}`, "409 Conflict: later", `null`},
		{problem, `{"detail":"la`, `409 Conflict: {"detail":"la`, `null`},
		{"application/json", `{"detail":"later"}`, "409 Conflict: later", `null`},
		{"application/json", `{"error":{"code":1}}`, `409 Conflict: {"error":{"code":1}}`, `{"error":{"code":1}}`},
		{"application/json", `["no"]`, `409 Conflict: ["no"]`, `null`},
		{"text/plain", "no\r\n  way\x1b\n", `409 Conflict: no way\x1b`, `null`},
		{"text/html", strings.Repeat("a", 9000), "409 Conflict: " + strings.Repeat("a", 297) + "…", `null`},
		{"text/plain", "", "409 Conflict", `null`},
	} {
		p := problemFrom(t, answering(http.StatusConflict, c.contentType, c.body))
		extensions, _ := json.Marshal(p.Extensions)
		if p.Error() != c.want || string(extensions) != c.extensions || string(p.Body) != c.body || p.Type != "about:blank" {
			t.Errorf("%.80s: got %q of type %q with %s", c.body, p, p.Type, extensions)
		}
	}
}

func TestProblemTravelsWhole(t *testing.T) {
	sent := &envelope.Problem{
		Type: "https://example.com/quota", Title: "Over quota", Status: 429, Detail: "wait", Instance: "/calls/7",
		Violations: []envelope.Violation{{Pointer: "/scope", Message: "is taken"}},
		Extensions: map[string]any{"balance": json.Number("30"), "accounts": []any{"a"}},
		Header:     http.Header{"retry-after": {"120"}, "Content-Encoding": {"gzip"}, "content-type": {"text/html"}},
	}
	got := problemFrom(t, failing(sent))
	if got.Header.Get("Retry-After") != "120" || got.Header.Get("Content-Type") != "application/problem+json" {
		t.Errorf("got the header %v", got.Header)
	}
	members := func(p *envelope.Problem) []any {
		return []any{p.Type, p.Title, p.Status, p.Detail, p.Instance, p.Violations, p.Extensions}
	}
	if !reflect.DeepEqual(members(got), members(sent)) {
		t.Errorf("got %v, want %v", members(got), members(sent))
	}
}

func TestHandlerLogsExtensionsThatItCannotSend(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)

	p := &envelope.Problem{Status: 409, Extensions: map[string]any{"status": 200, "ratio": math.NaN(), "kept": true}}
	w := post(failing(p), strings.NewReader(validOrder))
	if want := `{"title":"Conflict","status":409,"kept":true}`; w.Body.String() != want {
		t.Errorf("sent %s, want %s", w.Body, want)
	}
	if !strings.Contains(logged.String(), "ratio") || !strings.Contains(logged.String(), "status") {
		t.Errorf("logged %q", &logged)
	}
}

func TestProblemCanBeEmbedded(t *testing.T) {
	got, err := json.Marshal(struct {
		envelope.Problem
		Balance int `json:"balance"`
	}{envelope.Problem{Title: "No", Status: 403}, 30})
	if want := `{"title":"No","status":403,"balance":30}`; string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
