// Command agent-go takes a work order, and has a model turn it into a deliverable. The model is a mock on loopback.
package main

import (
	"context"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

const request = `{"contactEmail": "ada@example.com", "requestedOutcome": "Mend the broken links", "siteUrl": "https://shop.example.com/"}`

func main() {
	if err := demonstrate(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func demonstrate(ctx context.Context) error {
	server := httptest.NewServer(http.HandlerFunc(mockOpenAI))
	defer server.Close()
	client := openai.NewClient(option.WithBaseURL(server.URL), option.WithAPIKey("mock"))
	out := log.New(os.Stdout, "", 0)

	order, err := workorder.ParseWorkOrder([]byte(request))
	if err != nil {
		return err
	}
	c, err := newChat(client, "mock", order, out)
	if err != nil {
		return err
	}
	shown := ""
	result, err := work(ctx, c, func(soFar deliverable.AgentDeliverable) {
		if len(soFar.Deliverables) > 0 && soFar.Deliverables[0].Ref != shown {
			shown = soFar.Deliverables[0].Ref
			out.Printf("so far: %q", shown)
		}
	})
	if err != nil {
		return err
	}
	text, err := result.MarshalJSON()
	out.Printf("deliverable: %s", text)
	return err
}
