package workorder_test

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/schemagen-go/schemagen/sdk/workorder"
)

func Example() {
	contractor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(workorder.WorkOrder{}.MaxBodyBytes())))
		if err != nil {
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
			return
		}
		order, err := workorder.ParseWorkOrder(body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		fmt.Println(order.GetScope(), order.AllowedActions)
	}))
	defer contractor.Close()

	order, err := workorder.NewWorkOrder().
		WithContactEmail("ops@example.com").
		WithRequestedOutcome("Fix the booking form on mobile Safari.").
		WithScope(workorder.ScopeSmallRepoFix).
		WithAllowedActions(workorder.AllowedActionEdit, workorder.AllowedActionRaisePR).
		Build()
	if err != nil {
		log.Panic(err)
	}
	body, err := order.AppendJSON(nil)
	if err != nil {
		log.Panic(err)
	}
	response, err := http.Post(contractor.URL, "application/json", bytes.NewReader(body))
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(response.Status, response.Body.Close())
	// Output:
	// small_repo_fix [edit raise_pr]
	// 200 OK <nil>
}

// The limit on the body counts bytes, while the limits on its members count characters.
func ExampleWorkOrder_Validate() {
	order := workorder.WorkOrder{ContactEmail: "ops@example.com", RequestedOutcome: strings.Repeat("🐕", 4000)}
	fmt.Println(order.Validate())
	// Output:
	// invalid document: must take at most 16000 bytes as JSON; got 16056
}
