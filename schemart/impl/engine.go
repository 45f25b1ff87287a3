package impl

import (
	"sync"

	"github.com/schemagen-go/schemagen/schemart"
)

// Validate gives the verdict on a JSON text: nil, a ValidationError with every violation, a
// SyntaxError or a LimitError.
func Validate(s *Schema, data []byte) error {
	if len(data) > maxDocumentBytes {
		return tooLong()
	}
	e := newEngine()
	defer e.release()
	return e.validate(s, padded(data))
}

// engine defines validity. It evaluates schemas over the index of one value.
type engine struct {
	index

	// reporting makes evaluation go on after a fault, and collect each in found. Otherwise it
	// stops at the first, which it keeps in last.
	reporting bool
	found     []fault
	last      fault
	undecided bool // a pattern ran out of steps
	tolerance *tolerance

	steps int // the schemas evaluated so far, where a remembered result counts as one
	memo  map[memoKey]memoResult

	suggestionBudget int // the work that may still go into "did you mean"

	hashes  []uint64
	scratch []byte
	path    []pathStep
}

type memoKey struct {
	schema             *Schema
	value              ref
	marking, reporting bool
}

type memoResult struct {
	valid bool
	marks marks
	last  fault
}

// memoSteps is the cost above which a result is remembered. Expensive work is then never done twice, so
// no schema takes exponential time, and cheap results are spared the map.
const memoSteps = 32

var engines = sync.Pool{New: func() any { return new(engine) }}

func newEngine() *engine { return engines.Get().(*engine) }

// release hands the engine back for reuse, unless a large document has made it grow.
func (e *engine) release() {
	const mostKept = 1 << 16
	if cap(e.tokens) > mostKept || cap(e.scratch) > mostKept {
		return
	}
	clear(e.unescaped)
	clear(e.found)
	e.forget()
	e.src = ""
	e.tokens = e.tokens[:0]
	e.unescaped = e.unescaped[:0]
	e.err = nil
	e.tolerance = nil
	e.last = fault{}
	engines.Put(e)
}

// forget drops what was learned of the previous index.
func (e *engine) forget() {
	e.memo = nil
	e.hashes = e.hashes[:0]
	e.found = e.found[:0]
	e.undecided = false
}

func (e *engine) validate(s *Schema, src string) error {
	valid, err := e.survey(s, src)
	if valid || err != nil {
		return err
	}
	return &schemart.ValidationError{Violations: e.violations(maxViolations)}
}

// survey indexes a document, and leaves its faults in found. It fails where there is no verdict.
func (e *engine) survey(s *Schema, src string) (valid bool, err error) {
	e.forget()
	if err := e.readDocument(src); err != nil {
		return false, err
	}
	e.reporting = true
	valid = e.evaluate(s, 0, nil)
	e.reporting = false
	if e.undecided {
		return false, &schemart.LimitError{Limit: "pattern steps"}
	}
	if !valid {
		e.markSecrets(0, s)
	}
	return valid, nil
}

func (s *Schema) target() *Schema {
	for s.Link != nil {
		s = s.Link.Schema()
	}
	return s
}

// test evaluates without reporting, as the branches of a choice are.
func (e *engine) test(s *Schema, v ref, evaluated marks) bool {
	was := e.reporting
	e.reporting = false
	valid := e.evaluate(s, v, evaluated)
	e.reporting = was
	return valid
}

// evaluate reports whether a value is valid. If evaluated is not nil, it marks there the members
// or items that the schema evaluates.
func (e *engine) evaluate(s *Schema, v ref, evaluated marks) bool {
	e.steps++
	s = s.target()
	if e.tolerance != nil && e.tolerance.visit(e, s, v) {
		return true
	}
	t := &e.tokens[v]
	if s.Logic == nil && t.kind&(Array|Object) == 0 {
		return e.assertions(s, v)
	}

	key := memoKey{s, v, evaluated != nil, e.reporting}
	if t.flags&memoised != 0 {
		if r, ok := e.memo[key]; ok {
			if r.valid || e.reporting {
				evaluated.add(r.marks)
			}
			e.last = r.last
			return r.valid
		}
	}

	before := e.steps
	var own marks
	rest := s.unevaluated(t.kind)
	if evaluated != nil || rest != nil {
		own = newMarks(int(t.size))
	}
	valid := e.assertions(s, v)
	if t.kind == Object && s.Object != nil && (valid || e.reporting) {
		valid = e.object(s, v, own) && valid
	}
	if t.kind == Array && s.Array != nil && (valid || e.reporting) {
		valid = e.array(s, v, own) && valid
	}
	if s.Logic != nil && (valid || e.reporting) {
		valid = e.logic(s, v, own) && valid
	}
	if rest != nil && (valid || e.reporting) {
		valid = e.unevaluated(s, rest, v, own) && valid
	}
	// A failed schema marks nothing (Core 7.7.1.2). But in a report its members have been dealt
	// with, and to call them unevaluated as well would mislead.
	if valid || e.reporting {
		evaluated.add(own)
	}

	if e.steps-before > memoSteps {
		if e.memo == nil {
			e.memo = make(map[memoKey]memoResult)
		}
		e.memo[key] = memoResult{valid, own, e.last}
		t.flags |= memoised
		e.steps = before
	}
	return valid
}

// apply evaluates the schema that a keyword of parent gives to one member or item.
func (e *engine) apply(parent *Schema, keyword string, s *Schema, v ref) bool {
	if s.Never {
		return e.fail(fault{schema: parent, keyword: keyword, value: v, never: s})
	}
	if s.Link == nil && s.Logic == nil && e.tokens[v].kind&(Array|Object) == 0 && e.tolerance == nil {
		e.steps++
		return e.assertions(s, v) // most values end here, and evaluate has a large frame
	}
	return e.evaluate(s, v, nil)
}

// fail notes a fault, and returns false.
func (e *engine) fail(f fault) bool {
	if !e.reporting {
		e.last = f
	} else if len(e.found) <= maxViolations || e.tolerance != nil {
		e.found = append(e.found, f)
	}
	return false
}

// broke is fail for a keyword that needs no more said.
func (e *engine) broke(s *Schema, keyword string, v ref) bool {
	return e.fail(fault{schema: s, keyword: keyword, value: v})
}

func (e *engine) match(p *Pattern, text string) bool {
	if e.undecided {
		return false // there will be no verdict, so spend no more steps
	}
	matched, decided := p.Matcher.Test(text)
	e.undecided = !decided
	return matched
}
