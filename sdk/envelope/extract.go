package envelope

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

// The ways in which [Extract] fails, other than with the error of the document itself.
var (
	// ErrNoDocument says that a reply holds no JSON.
	ErrNoDocument = errors.New("the reply holds no JSON document")
	// ErrAmbiguous says that a reply holds valid documents that differ.
	ErrAmbiguous = errors.New("the reply is ambiguous: it holds two different valid documents")
	// ErrCutOff says that a reply ends inside a document or its reasoning. It wraps [io.ErrUnexpectedEOF].
	ErrCutOff = fmt.Errorf("the reply was cut off inside a JSON document or its reasoning: %w", io.ErrUnexpectedEOF)
)

// Extract returns the one valid T in a model's reply, which may have prose and code fences around
// it. An object or an array may stand anywhere; any other value must fill the reply or a fenced
// block. The same value given twice counts once. An empty [] or {} counts only on a line of its
// own, and reasoning between <think> or <thinking> tags is not searched.
//
// Extract never guesses or repairs. It does not look inside a larger document, be that invalid,
// malformed or cut off. A valid document may have been a draft, so it does not count if the reply
// then ends inside a document or reasoning, or goes on to a broken document that is plainly meant
// for the same schema; the error is then that one's. Where no document is valid, the error is that
// of the longest. Lines and columns are counted from the document's start.
//
// The time taken is linear in the length of the reply.
func Extract[T Document, P Pointer[T]](reply string) (T, error) {
	r, err := extracted[T, P](reply, limits{})
	return r.value, err
}

// extracted is Extract, with the repair and the tolerance that are asked for.
func extracted[T Document, P Pointer[T]](reply string, l limits) (reading[T], error) {
	if l.repairs {
		return repaired[T, P](reply, l)
	}
	reply, cut := withoutReasoning(strings.TrimPrefix(reply, "\uFEFF"), nil)
	if cut {
		return reading[T]{}, ErrCutOff
	}
	return onlyDocument(candidates(reply, strictFinder{}), func(c candidate) (reading[T], error) { return read[T, P]([]byte(c.text), l) })
}

// onlyDocument chooses among the candidates by the rules of Extract.
func onlyDocument[T Document](all iter.Seq[candidate], read func(candidate) (reading[T], error)) (reading[T], error) {
	var (
		none, answer reading[T]
		encoding     []byte          // answer as JSON, or nil while there is no answer
		shape        outline         // what answer looks like
		rival        error           // the error of a broken correction that came after answer
		failure      = ErrNoDocument // the error of the longest broken document
		longest      int             // the length of that document
	)
	for c := range all {
		r, err := read(c)
		switch {
		case c.cut:
			return none, ErrCutOff
		case c.open:
			return none, openError(err)
		case err != nil && encoding != nil:
			if isRival(shape, c, err) {
				rival = err
			}
		case err != nil:
			if !c.aside && len(c.text) >= longest {
				failure, longest = err, len(c.text)
			}
		default:
			// Encodings do not depend on white space, escapes or the order of members.
			encoded, err := r.value.AppendJSON(nil)
			if err != nil && r.unknown == nil {
				return none, err
			} else if err != nil {
				encoded = []byte(c.text) // a union without a variant has no encoding
			}
			if encoding != nil && !bytes.Equal(encoding, encoded) {
				return none, ErrAmbiguous
			}
			answer, encoding = r, encoded
			shape, rival = outlineOf(c.text), nil
		}
	}
	if encoding == nil {
		return none, failure
	}
	if rival != nil {
		return none, rival
	}
	return answer, nil
}

// openError explains a candidate that runs to the end of the reply. A stray quote or bracket looks
// the same as a cut, but the parser stops at it.
func openError(err error) error {
	if _, malformed := as[syntaxError](err); malformed && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	return ErrCutOff
}
