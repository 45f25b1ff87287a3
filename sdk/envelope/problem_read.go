package envelope

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
)

const maxExcerptBytes = 300

// readProblem makes a Problem of any failed response, since a proxy may answer in a form of its own.
func readProblem(response *http.Response) *Problem {
	p := newProblem(response.StatusCode, "")
	p.Header = response.Header
	p.fromCall = true
	// If the body breaks off, the status and what did arrive still say the most.
	p.Body, _ = io.ReadAll(io.LimitReader(response.Body, DefaultMaxBytes))

	contentType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	var members map[string]json.RawMessage
	if isJSON(contentType) && decodeFirst(p.Body, &members) == nil {
		for _, name := range slices.Sorted(maps.Keys(members)) {
			p.readMember(name, members[name])
		}
	}

	isProblem := strings.EqualFold(strings.TrimSpace(contentType), problemType) && members != nil
	if !isProblem && p.Violations == nil {
		p.excerpt = clip(strings.Join(strings.Fields(clip(string(p.Body), 10*maxExcerptBytes)), " "), maxExcerptBytes)
	}
	if location, err := response.Location(); err == nil && p.Status/100 == 3 && p.Detail == "" {
		p.Detail = "not delivered: the server redirects to " + location.Redacted() + "; call that address if you trust it"
	}
	return p
}

// readMember takes in one member of a problem. One of the RFC's own that has the wrong type is
// ignored, and the others still count (RFC 9457, section 3.1).
func (p *Problem) readMember(name string, raw json.RawMessage) {
	var value any
	_ = decodeFirst(raw, &value) // raw has been read as JSON before
	fields := map[string]*string{"type": &p.Type, "title": &p.Title, "detail": &p.Detail, "instance": &p.Instance}
	known := strings.ToLower(name) // as encoding/json matches names
	switch {
	case fields[known] != nil:
		if text, ok := value.(string); ok {
			*fields[known] = text
		}
		return
	case known == "status":
		return // only advisory: the response's own status holds
	case known == "violations":
		var complete bool
		p.Violations, complete = readViolations(raw)
		if complete {
			return
		}
	}
	if p.Extensions == nil {
		p.Extensions = map[string]any{}
	}
	p.Extensions[name] = value
}

// readViolations returns the items that are violations. Other servers use the name for lists of
// their own, so complete says that there was nothing else.
func readViolations(raw json.RawMessage) (violations []Violation, complete bool) {
	var items []json.RawMessage
	if json.Unmarshal(raw, &items) != nil {
		return nil, false
	}
	for _, item := range items {
		var v Violation
		if json.Unmarshal(item, &v) == nil && v != (Violation{}) {
			violations = append(violations, v)
		}
	}
	return violations, len(violations) == len(items)
}

// decodeFirst decodes the first value in data, and keeps all the digits of its numbers.
func decodeFirst[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF"))))
	decoder.UseNumber()
	return decoder.Decode(into)
}
