package envelope_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

// script is a model with fixed replies, which fails when they run out.
type script struct{ replies, heard []string }

var errOffline = errors.New("offline")

func (s *script) ask(_ context.Context, feedback string) (string, error) {
	if s.heard = append(s.heard, feedback); len(s.heard) > len(s.replies) {
		return "", errOffline
	}
	return s.replies[len(s.heard)-1], nil
}

func TestRetryFeedsBack(t *testing.T) {
	model := script{replies: []string{`{"status":"ok"}`, failed, done}}
	d, err := envelope.Retry(t.Context(), 3, model.ask, func(d deliverable.AgentDeliverable) error {
		if d.Status == deliverable.StatusFailed {
			return errors.New("try harder")
		}
		return nil
	})
	if err != nil || d.Status != deliverable.StatusDone {
		t.Fatal(d, err)
	}
	if h := model.heard; h[0] != "" || !strings.Contains(h[1], "/status") || !strings.Contains(h[2], "try harder") {
		t.Errorf("heard %q", h)
	}
}

func TestRetryStops(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx             context.Context
		attempts, calls int
		want            error
	}{
		{t.Context(), 2, 2, envelope.ErrCutOff},
		{t.Context(), 9, 3, errOffline},
		{ended, 9, 0, context.Canceled},
		{t.Context(), 0, 0, nil},
	} {
		model := script{replies: []string{"No.", done[:9]}}
		_, err := envelope.Retry[deliverable.AgentDeliverable](c.ctx, c.attempts, model.ask)
		if err == nil || c.want != nil && !errors.Is(err, c.want) || len(model.heard) != c.calls {
			t.Errorf("%d attempts: %v after %d calls, want %v after %d", c.attempts, err, len(model.heard), c.want, c.calls)
		}
	}
}
