package envelope

import (
	"context"
	"fmt"
)

// Retry calls ask until [Extract] finds a T in its reply, at most attempts times. The first call
// gets an empty feedback, and each later one the [Feedback] on the reply before. Checks are for rules
// beyond the schema, such as workflow.Workflow.Check; their errors go to the model too.
//
// An error from ask, or the end of ctx, stops it at once. When the attempts are used up, the error
// wraps that of the last reply.
func Retry[T Document, P Pointer[T]](
	ctx context.Context,
	attempts int,
	ask func(ctx context.Context, feedback string) (reply string, err error),
	checks ...func(T) error,
) (T, error) {
	return RetryWith[T, P](ctx, attempts, ask, nil, checks...)
}

// RetryWith is [Retry] with options, such as [Repairing] and [Tolerating]. They report only on the reply that is accepted.
func RetryWith[T Document, P Pointer[T]](
	ctx context.Context,
	attempts int,
	ask func(ctx context.Context, feedback string) (reply string, err error),
	options []Option,
	checks ...func(T) error,
) (T, error) {
	var none T
	if attempts < 1 {
		return none, fmt.Errorf("envelope.Retry: attempts is %d; give at least 1", attempts)
	}
	l := newLimits(options)
	var failure error
	for range attempts {
		if err := ctx.Err(); err != nil {
			return none, err
		}
		reply, err := ask(ctx, Feedback(failure))
		if err != nil {
			return none, err
		}
		var r reading[T]
		r, failure = extracted[T, P](reply, l)
		for i := 0; failure == nil && i < len(checks); i++ {
			failure = checks[i](r.value)
		}
		if failure == nil {
			r.report(l)
			return r.value, nil
		}
	}
	return none, fmt.Errorf("no valid reply by attempt %d: %w", attempts, failure)
}
