package envelope

import "github.com/schemagen-go/schemagen/sdk/envelope/internal/repair"

// Repairing makes [Handler], [Call], [ReadLines] and [RetryWith] mend what they read, as [Repair] does. A body or a
// line must still be one document, without prose around it.
//
// report, which may be nil, gets the fixes of each document that needed some, before that is handed on. A Handler
// calls it from the goroutine of each request.
func Repairing(report func(fixes []Fix)) Option {
	return func(l *limits) { l.repairs, l.onFixes = true, report }
}

// Tolerating makes [Handler], [Call], [ReadLines], [RetryWith] and [Repair] read as [Tolerant] does. With [Repairing],
// mending comes first, so that a misspelt name is not taken for a new one.
//
// report, which may be nil, gets what is unknown in each document that has some, before that is handed on. A Handler
// calls it from the goroutine of each request.
func Tolerating(report func(unknown []Violation)) Option {
	return func(l *limits) { l.tolerates, l.onUnknown = true, report }
}

// reading is a document, and what it took to get it.
type reading[T any] struct {
	value   T
	fixes   []Fix
	unknown []Violation
}

func (r *reading[T]) note(fixes []repair.Fix) {
	for _, f := range fixes {
		r.fixes = append(r.fixes, Fix(f))
	}
}

func (r *reading[T]) report(l limits) {
	if r.fixes != nil && l.onFixes != nil {
		l.onFixes(r.fixes)
	}
	if r.unknown != nil && l.onUnknown != nil {
		l.onUnknown(r.unknown)
	}
}

// read parses a text that is one document, with the repair and the tolerance that are asked for.
func read[T any, P Pointer[T]](data []byte, l limits) (r reading[T], err error) {
	if !l.repairs {
		r.unknown, err = unmarshal(P(&r.value), data, l)
		return r, err
	}
	r.value, err = decode[T, P](data)
	if err != nil {
		return mend[T](string(data), err, l)
	}
	return r, nil
}

// accept is read for a document that is handed on at once.
func accept[T any, P Pointer[T]](data []byte, l limits) (T, error) {
	r, err := read[T, P](data, l)
	r.report(l)
	return r.value, err
}
