package envelope

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"
)

// bodyFields say how a body is encoded, which only the one who writes it knows.
var bodyFields = []string{"Content-Type", "Content-Length", "Content-Encoding", "Content-Range", "Transfer-Encoding"}

func sendProblem(w http.ResponseWriter, r *http.Request, err error) {
	p, _ := as[*Problem](err)
	if p == nil || p.fromCall || p.Status < 400 || p.Status > 599 {
		slog.ErrorContext(r.Context(), "envelope: request failed", "path", r.URL.Path, "error", err)
		p = newProblem(http.StatusInternalServerError, "")
	}
	for name, values := range p.Header {
		if slices.Contains(bodyFields, http.CanonicalHeaderKey(name)) {
			continue
		}
		for _, value := range values {
			w.Header().Add(name, value)
		}
	}
	body, err := p.encode()
	if err != nil {
		slog.ErrorContext(r.Context(), "envelope: problem sent without some extensions", "path", r.URL.Path, "error", err)
	}
	send(w, r, p.Status, problemType, body)
}

// encode always returns a body, since the caller still needs the status and the detail. leftOut
// names the extensions that are not in it.
func (p *Problem) encode() (body []byte, leftOut error) {
	answer := *p
	answer.Title = cmp.Or(p.Title, http.StatusText(p.Status))
	body, _ = json.Marshal(answer) // strings and integers always encode
	body = body[:len(body)-len("}")]

	taken := []string{"type", "title", "status", "detail", "instance"}
	if len(p.Violations) > 0 {
		taken = append(taken, "violations")
	}
	for _, name := range slices.Sorted(maps.Keys(p.Extensions)) {
		member, err := json.Marshal(map[string]any{name: p.Extensions[name]})
		if slices.Contains(taken, name) {
			err = errors.New("this member has a field of its own; set that")
		}
		if err != nil {
			leftOut = errors.Join(leftOut, fmt.Errorf("extension %q: %w", name, err))
			continue
		}
		body = append(body, ',')
		body = append(body, member[len("{"):len(member)-len("}")]...)
	}
	return append(body, '}'), leftOut
}
