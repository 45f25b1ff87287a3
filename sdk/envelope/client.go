package envelope

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
)

// maxRedirects is the limit of net/http, which a CheckRedirect of our own replaces.
const maxRedirects = 10

// Call posts in to url, where a [Handler] or its like answers, and returns the validated reply. Name
// the reply's type alone: Call[deliverable.AgentDeliverable](ctx, client, url, order). A nil client
// stands for [http.DefaultClient]; credentials belong in its Transport.
//
// For a status other than 2xx, the error is a [*Problem]. A request that is too large or invalid is
// not sent, and gives the Problem that Handler would have answered with. A reply that is not a valid
// Out gives the parser's error, wrapped.
//
// A 307 or 308 is followed with the document, and a 303 to the answer. A 301 or 302 would lose the
// document, so it is a Problem that names the new address.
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
	response, err := keepingTheBody(cmp.Or(client, http.DefaultClient)).Do(request)
	if err != nil {
		return none, err
	}
	defer func() { _ = response.Body.Close() }() // nothing was written, so nothing can be lost
	if response.StatusCode/100 != 2 {
		return none, readProblem(response)
	}
	if contentType := response.Header.Get("Content-Type"); isPatch(contentType) {
		return none, fmt.Errorf("the reply is a patch (%s), not a whole document", printable(contentType))
	}

	limit := textLimit[Out](l)
	reply, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if err != nil {
		return none, fmt.Errorf("reading the reply: %w", err)
	}
	if len(reply) > limit {
		return none, fmt.Errorf("the reply is longer than %d bytes; raise the limit with envelope.MaxBytes", limit)
	}
	out, err := accept[Out, P](reply, l)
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
	if len(body) > limit {
		return nil, notSent(tooLarge(limit))
	}
	if err := in.Validate(); err != nil {
		if p := refusal(err); p != nil {
			return nil, notSent(p)
		}
		return nil, err
	}
	return body, nil
}

// notSent marks a problem as found by the client itself.
func notSent(p *Problem) *Problem {
	p.Detail = "not sent: " + p.Detail
	p.fromCall = true
	return p
}

// keepingTheBody returns a copy of client that stops at a redirect which would drop the document:
// net/http follows a 301 or a 302 with a GET. It does so for a 303 too, but that one says that the
// document has arrived, and where the answer is.
func keepingTheBody(client *http.Client) *http.Client {
	careful := *client
	careful.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		if client.CheckRedirect != nil {
			if err := client.CheckRedirect(next, via); err != nil {
				return err
			}
		} else if len(via) >= maxRedirects {
			return fmt.Errorf("stopped after %d redirects", maxRedirects)
		}
		dropsBody := next.Method != via[len(via)-1].Method
		if dropsBody && next.Response.StatusCode != http.StatusSeeOther {
			return http.ErrUseLastResponse
		}
		return nil
	}
	return &careful
}
