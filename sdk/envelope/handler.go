package envelope

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
)

// Handler serves f over HTTP. Only a valid In reaches f, and only a valid Out leaves, with status
// 200. Every other answer is a [Problem]:
//
//   - 400 for malformed JSON, and for a part of a body (Content-Range)
//   - 405 for a method other than POST, PUT and PATCH
//   - 413 for a body past the schema's x-maxRequestBodyBytes, or else [DefaultMaxBytes], where it
//     stops reading; and for a document past a limit of the runtime, such as that on nesting
//   - 415 for a body that is not JSON in UTF-8 by its Content-Type, that is compressed, or that is
//     a patch, such as application/merge-patch+json: f takes whole documents, whatever the method
//   - 422 with every violation
//   - 500, with no detail, for an error from f or an invalid Out; the cause goes to [slog.Default]
//
// To choose another answer, f returns a *Problem with a status from 400 to 599. One that came from
// [Call] counts as any other error.
func Handler[In, Out Document, P Pointer[In]](f func(context.Context, In) (Out, error), options ...Option) http.Handler {
	l := newLimits(options)
	limit := requestLimit[In](l)
	serve := func(w http.ResponseWriter, r *http.Request) ([]byte, error) {
		body, err := readBody(w, r, limit)
		if err != nil {
			return nil, err
		}
		in, err := accept[In, P](body, l)
		if p := refusal(err); p != nil {
			return nil, p
		} else if err != nil {
			return nil, err
		}
		out, err := f(r.Context(), in)
		if err != nil {
			return nil, err
		}
		reply, err := encode(nil, out)
		if err != nil {
			return nil, fmt.Errorf("the handler's reply was not sent: %w", err)
		}
		return reply, nil
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if reply, err := serve(w, r); err != nil {
			sendProblem(w, r, err)
		} else {
			send(w, r, http.StatusOK, jsonType, reply)
		}
	})
}

func readBody(w http.ResponseWriter, r *http.Request, limit int) ([]byte, error) {
	switch coding := r.Header.Get("Content-Encoding"); {
	case r.Method != http.MethodPost && r.Method != http.MethodPut && r.Method != http.MethodPatch:
		w.Header().Set("Allow", "POST, PUT, PATCH")
		return nil, newProblem(http.StatusMethodNotAllowed, "send the document with POST")
	case !isJSON(r.Header.Get("Content-Type")):
		w.Header().Set("Accept", jsonType)
		return nil, newProblem(http.StatusUnsupportedMediaType, "the Content-Type must be application/json, in UTF-8")
	case isPatch(r.Header.Get("Content-Type")):
		w.Header().Set("Accept", jsonType)
		w.Header().Set("Accept-Patch", jsonType)
		return nil, newProblem(http.StatusUnsupportedMediaType, "a patch cannot be applied here; send the whole document as application/json")
	case r.Header.Get("Content-Range") != "":
		return nil, newProblem(http.StatusBadRequest, "send the whole document, with no Content-Range")
	case coding != "" && !strings.EqualFold(coding, "identity"):
		w.Header().Set("Accept-Encoding", "identity")
		return nil, newProblem(http.StatusUnsupportedMediaType, "the body must have no Content-Encoding")
	case r.ContentLength > int64(limit):
		return nil, tooLarge(limit)
	case r.Body == nil:
		return nil, nil
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(limit)))
	if exceeded, ok := as[*http.MaxBytesError](err); ok {
		return nil, tooLarge(int(exceeded.Limit)) // a middleware may have set a lower one
	} else if err != nil {
		return nil, newProblem(http.StatusBadRequest, "the body could not be read to its end")
	}
	return body, nil
}

func send(w http.ResponseWriter, r *http.Request, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	// Documents are sent without HTML escapes, so no browser may take one for a page.
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	if _, err := w.Write(body); err != nil {
		slog.DebugContext(r.Context(), "envelope: reply not delivered", "path", r.URL.Path, "error", err)
	}
}
