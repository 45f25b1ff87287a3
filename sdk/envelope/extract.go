package envelope

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// The ways in which [Extract] fails, other than with the error of the document itself.
var (
	// ErrNoDocument says that a reply holds no JSON.
	ErrNoDocument = errors.New("the reply holds no JSON document")
	// ErrAmbiguous says that a reply holds valid documents that differ.
	ErrAmbiguous = errors.New("the reply is ambiguous: it holds two different valid documents")
	// ErrCutOff says that a reply ends inside a document. It wraps [io.ErrUnexpectedEOF].
	ErrCutOff = fmt.Errorf("the reply was cut off inside a JSON document: %w", io.ErrUnexpectedEOF)
)

// Extract returns the one valid T in a model's reply, which may have prose and code fences around
// it. An object or an array may stand anywhere; any other value must fill the reply or a fenced
// block. The same value given twice counts once.
//
// Extract never guesses or repairs. It does not look inside a larger document, be that invalid,
// malformed or cut off. A reply that ends inside a document is an error even after a valid one,
// which may have been a draft. Where no document is valid, the error is that of the longest, with
// lines and columns counted from its start.
//
// The time taken is linear in the length of the reply.
func Extract[T Document, P Pointer[T]](reply string) (T, error) {
	var (
		none, answer T
		encoding     []byte // of answer, once there is one
		failure      = ErrNoDocument
		longest      int
	)
	for c := range candidates(reply) {
		v, err := decode[T, P]([]byte(c.text))
		switch {
		case c.open:
			return none, openError(err)
		case err != nil:
			if !c.aside && len(c.text) >= longest {
				failure, longest = err, len(c.text)
			}
		default:
			// Encodings do not depend on white space, escapes or the order of members.
			encoded, err := v.AppendJSON(nil)
			if err != nil {
				return none, err
			}
			if encoding != nil && !bytes.Equal(encoding, encoded) {
				return none, ErrAmbiguous
			}
			answer, encoding = v, encoded
		}
	}
	if encoding == nil {
		return none, failure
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
