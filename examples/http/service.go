package main

import (
	"context"
	"net/http"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

func newService() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /orders", envelope.Handler(plan))
	return mux
}

// plan is where the agent's work goes. It sees valid orders only.
func plan(_ context.Context, order workorder.WorkOrder) (deliverable.AgentDeliverable, error) {
	result := deliverable.NewAgentDeliverable().WithTaskID("AOS-1").WithAgent("planner").WithStatus(deliverable.StatusNeedsApproval)
	for _, action := range order.AllowedActions {
		result.AddDeliverable(deliverable.NewArtifact().WithKind(deliverable.ArtifactKindInline).WithRef("step: " + string(action)))
	}
	return result.Build()
}
