package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

type object = map[string]any

// mockRequest has the parts of a request that the mock reads. A schema that is not an object fails to decode.
type mockRequest struct {
	Messages []struct{ Content string }
	Tools    []struct {
		Function struct {
			Strict     bool
			Parameters object
		}
	}
	ResponseFormat struct {
		JSONSchema struct {
			Strict bool
			Schema object
		} `json:"json_schema"`
	} `json:"response_format"`
}

const finalReply = `{"task_id":"AOS-7","agent":"mender","status":"done","deliverables":[{"kind":"diff","ref":"-/about-us +/about",` +
	`"label":null}],"open_questions":null,"risks":null,"cost":null,"review_verdict":null}`

// script says what the model does if the last message has a cue. It makes two mistakes that strict mode lets through: a
// format that OpenAI does not know, and a reply that runs out of tokens.
var script = []struct{ cue, tool, text, finish string }{
	{"requestedOutcome", "check_links", `{"page":"the shop","limit":null}`, "tool_calls"},
	{"- /page: ", "check_links", `{"page":"https://shop.example.com/","limit":null}`, "tool_calls"},
	{`["/about-us"]`, "fix_links", `{"moves":[{"key":"/about-us","value":"/about"}]}`, "tool_calls"},
	{"-/about-us +/about", "", finalReply[:60], "length"},
	{"cut off", "", finalReply, "stop"},
}

// mockOpenAI serves Chat Completions as a stream.
func mockOpenAI(w http.ResponseWriter, r *http.Request) {
	var request mockRequest
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		refuse(w, err)
		return
	}
	if err := request.check(); err != nil {
		refuse(w, err)
		return
	}
	for _, turn := range script {
		if !strings.Contains(request.Messages[len(request.Messages)-1].Content, turn.cue) {
			continue
		}
		w.Header().Set("Content-Type", "text/event-stream")
		send(w, object{"role": "assistant"}, nil)
		if turn.tool != "" {
			id := fmt.Sprint("call_", len(request.Messages))
			send(w, object{"tool_calls": []object{{"index": 0, "id": id, "type": "function", "function": object{"name": turn.tool}}}}, nil)
		}
		for piece := range slices.Chunk([]byte(turn.text), 8) {
			delta := object{"content": string(piece)}
			if turn.tool != "" {
				delta = object{"tool_calls": []object{{"index": 0, "function": object{"arguments": string(piece)}}}}
			}
			send(w, delta, nil)
		}
		send(w, object{}, turn.finish)
		fmt.Fprint(w, "data: [DONE]\n\n")
		return
	}
	refuse(w, errors.New("the script has no answer to the last message"))
}

// send writes one event. finish is nil until the last.
func send(w http.ResponseWriter, delta object, finish any) {
	chunk, _ := json.Marshal(object{"id": "mock", "choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}})
	fmt.Fprintf(w, "data: %s\n\n", chunk)
}

func refuse(w http.ResponseWriter, err error) {
	body, _ := json.Marshal(object{"error": object{"message": err.Error()}})
	http.Error(w, string(body), http.StatusBadRequest)
}

func (r *mockRequest) check() error {
	format := r.ResponseFormat.JSONSchema
	if len(r.Messages) == 0 {
		return errors.New("there are no messages")
	}
	faults := []error{checkStrict("response_format", format.Strict, format.Schema)}
	for i, tool := range r.Tools {
		faults = append(faults, checkStrict(fmt.Sprint("tools/", i), tool.Function.Strict, tool.Function.Parameters))
	}
	return errors.Join(faults...)
}
