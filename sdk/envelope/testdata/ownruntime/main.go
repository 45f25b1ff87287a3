// This program gives package envelope a type whose errors come from a copy of the runtime.
package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"strings"

	"example.com/own/tickets"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

func main() {
	handler := envelope.Handler(func(_ context.Context, t tickets.Tickets) (tickets.Tickets, error) { return t, nil })
	for _, body := range []string{
		`[{"seat":1}]`,
		`[{"seat":0},{}]`,
		`[{"seat":1e30}]`,
		`[{"seat":1},]`,
		`[{"seat":1}`,
		`[{"seat":1}]` + strings.Repeat(" ", 5000),
		`[{"seat":1,"a":` + strings.Repeat("[", 2000) + strings.Repeat("]", 2000) + "}]",
	} {
		request := httptest.NewRequest("POST", "/", strings.NewReader(body))
		request.Header.Set("Content-Type", "application/json")
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, request)

		t, err := envelope.Extract[tickets.Tickets]("Here: " + body)
		fmt.Printf("%d, %d items, %d violations, %q\n", response.Code, len(t), len(envelope.Violations(err)), envelope.Feedback(err))
	}
}
