package envelope

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// Call posts in to url, where a [Handler] or its like answers, and returns the validated reply. Name
// the reply's type alone: Call[deliverable.AgentDeliverable](ctx, client, url, order). A nil client
// stands for [http.DefaultClient]; credentials belong in its Transport.
//
// For a status other than 2xx, the error is a [*Problem]. A request that is too large or invalid is
// not sent, and gives the Problem that Handler would have answered with. A reply that is not a valid
// Out gives the parser's error, wrapped.
func Call[Out, In Document, P Pointer[Out]](ctx context.Context, client *http.Client, url string, in In, options ...Option) (Out, error) {
	var none Out
	l := newLimits(options)
	body, err := requestBody(in, requestLimit[In](l))
	if err != nil {
		return none, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return none, err
	}
	request.Header.Set("Content-Type", jsonType)
	request.Header.Set("Accept", jsonType+", "+problemType)
	response, err := cmp.Or(client, http.DefaultClient).Do(request)
	if err != nil {
		return none, err
	}
	defer func() { _ = response.Body.Close() }() // nothing was written, so nothing can be lost
	if response.StatusCode/100 != 2 {
		return none, readProblem(response)
	}

	limit := textLimit[Out](l)
	reply, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if err != nil {
		return none, fmt.Errorf("reading the reply: %w", err)
	}
	if len(reply) > limit {
		return none, fmt.Errorf("the reply is longer than %d bytes; raise the limit with envelope.MaxBytes", limit)
	}
	out, err := decode[Out, P](reply)
	if err != nil {
		return none, fmt.Errorf("the reply was not accepted: %w", err)
	}
	return out, nil
}

// requestBody checks the size before the schema, in the order of Handler.
func requestBody[In Document](in In, limit int) ([]byte, error) {
	body, err := in.AppendJSON(nil)
	if err != nil {
		return nil, err
	}
	p := tooLarge(limit)
	if len(body) <= limit {
		if err = in.Validate(); err == nil {
			return body, nil
		}
		if p = refusal(err); p == nil {
			return nil, err
		}
	}
	p.Detail = "not sent: " + p.Detail
	p.fromCall = true
	return nil, p
}

// readProblem makes a Problem of any failed response, since a proxy may answer in a form of its own.
func readProblem(response *http.Response) *Problem {
	p := newProblem(response.StatusCode, "")
	sent := *p
	if isJSON(response.Header.Get("Content-Type")) &&
		json.NewDecoder(io.LimitReader(response.Body, DefaultMaxBytes)).Decode(&sent) == nil {
		p = &sent
	}
	p.Status = response.StatusCode // the member is only advisory (RFC 9457, section 3.1.2)
	p.fromCall = true
	return p
}
