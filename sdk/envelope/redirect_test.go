package envelope_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/sdk/envelope"
)

var footerOrder = order{ContactEmail: "a@example.com", RequestedOutcome: "Fix the footer"}

// redirecting answers /301/rest with a 301 to /rest, and /end with a valid reply to any method.
func redirecting(reached *string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		first, rest, _ := strings.Cut(r.URL.Path[1:], "/")
		if status, err := strconv.Atoi(first); err == nil {
			http.Redirect(w, r, "/"+rest, status)
			return
		}
		body, _ := io.ReadAll(r.Body)
		*reached = r.Method + " " + string(body)
		_, _ = io.WriteString(w, done)
	}
}

func TestCallAndRedirects(t *testing.T) {
	for _, c := range []struct {
		path, reached string
		status        int
	}{
		{"/301/end", "", 301},
		{"/302/end", "", 302},
		{"/307/302/end", "", 302},
		{"/307/308/end", "POST " + validOrder, 0},
		{"/303/end", "GET ", 0},
		{"/303/301/end", "GET ", 0},
	} {
		var reached string
		server := serve(t, redirecting(&reached))
		_, err := envelope.Call[result](t.Context(), server.Client(), server.URL+c.path, footerOrder)
		if reached != c.reached || (err == nil) != (c.status == 0) {
			t.Errorf("%s: reached %q, %v", c.path, reached, err)
		}
		var p *envelope.Problem
		if c.status != 0 && (!errors.As(err, &p) || p.Status != c.status || !strings.Contains(p.Detail, server.URL+"/end")) {
			t.Errorf("%s: got %v", c.path, err)
		}
		if server.Client().CheckRedirect != nil {
			t.Error("the caller's client was changed")
		}
	}
}

func TestCallKeepsTheClientsRedirectPolicy(t *testing.T) {
	server := serve(t, redirecting(new(string)))
	_, err := envelope.Call[result](t.Context(), server.Client(), server.URL+strings.Repeat("/307", 11)+"/end", footerOrder)
	if err == nil || !strings.Contains(err.Error(), "stopped after 10 redirects") {
		t.Errorf("a long chain: %v", err)
	}
	client := *server.Client()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return context.Canceled }
	if _, err = envelope.Call[result](t.Context(), &client, server.URL+"/307/end", footerOrder); !errors.Is(err, context.Canceled) {
		t.Errorf("a policy of its own: %v", err)
	}
}
