package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

func Example() {
	if err := demonstrate(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// error: tool "check_links": invalid document: /page: must be a URI with a scheme, like "https://example.com/a"; got "the shop"
	// tool: The arguments are not valid:
	// - /page: must be a URI with a scheme, like "https://example.com/a"; got "the shop"
	// Call the tool again with corrected arguments.
	// tool: ["/about-us"]
	// tool: {"diff":"-/about-us +/about\n"}
	// user: The JSON document was cut off before its end. Send it again in full, shorter if need be, and nothing else.
	// so far: "-/abou"
	// so far: "-/about-us +/a"
	// so far: "-/about-us +/about"
	// deliverable: {"task_id":"AOS-7","agent":"mender","status":"done","deliverables":[{"kind":"diff","ref":"-/about-us +/about"}]}
}

// firstTurn asks the mock with a schema for the answer, and returns the body of the request.
func firstTurn(t *testing.T, schema any) (body []byte, err error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ = io.ReadAll(r.Body) // the mock refuses half a body
		r.Body = io.NopCloser(bytes.NewReader(body))
		mockOpenAI(w, r)
	}))
	defer server.Close()
	client := openai.NewClient(option.WithBaseURL(server.URL), option.WithAPIKey("mock"))
	c, err := newChat(client, "mock", workorder.WorkOrder{}, log.Default())
	if err != nil {
		t.Fatal(err)
	}
	c.offer(nil, nil)
	c.request.ResponseFormat.OfJSONSchema.JSONSchema.Schema = schema
	_, err = c.complete(t.Context(), new(strings.Builder), func() {})
	return body, err
}

func TestMembersKeepTheirOrder(t *testing.T) {
	body, err := firstTurn(t, envelope.Schema[answer]())
	if err != nil || !bytes.Contains(body, []byte(`"properties":{"task_id":`)) {
		t.Errorf("%v\n%s", err, body)
	}
}

func TestMockRefusesWhatStrictModeRefuses(t *testing.T) {
	for want, schema := range map[string]any{
		"notes must be required":          envelope.Schema[workorder.WorkOrder](),
		"the format uri is not permitted": envelope.Schema[workorder.WorkOrderForAnthropic](),
		"cannot unmarshal string":         answer{}.JSONSchema(), //schemagen:ignore
	} {
		_, err := firstTurn(t, schema)
		refusal, isRefused := errors.AsType[*openai.Error](err)
		if !isRefused || !strings.Contains(refusal.Message, want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
