package envelope

import "math"

// DefaultMaxBytes limits a request, a reply or a line whose schema has no x-maxRequestBodyBytes.
const DefaultMaxBytes = 4 << 20

// An Option adjusts [Handler], [Call], [ReadLines], [NewStream], [Repair] or [RetryWith].
type Option func(*limits)

// MaxBytes replaces [DefaultMaxBytes]. A schema's own limit still comes first.
func MaxBytes(n int) Option {
	// The upper bound leaves room to read one byte past the limit.
	return func(l *limits) { l.fallback = min(max(n, 0), math.MaxInt-2) }
}

// limits is what the options have set: how much is read, and how strictly.
type limits struct {
	fallback           int
	repairs, tolerates bool
	onFixes            func([]Fix)
	onUnknown          func([]Violation)
}

func newLimits(options []Option) limits {
	l := limits{fallback: DefaultMaxBytes}
	for _, apply := range options {
		apply(&l)
	}
	return l
}

type sized interface{ MaxBodyBytes() int }

// requestLimit is the limit on a request's bytes on the wire.
func requestLimit[T any](l limits) int {
	if s, ok := any(new(T)).(sized); ok {
		return s.MaxBodyBytes()
	}
	return l.fallback
}

// textLimit bounds the memory for a reply or a line. There the schema's limit is on the compact
// encoding and the parser applies it; the text may be six times as long, with "<" written \u003c.
func textLimit[T any](l limits) int {
	if s, ok := any(new(T)).(sized); ok {
		return max(l.fallback, 6*min(s.MaxBodyBytes(), math.MaxInt/8))
	}
	return l.fallback
}
