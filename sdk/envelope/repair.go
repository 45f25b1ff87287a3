package envelope

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/sdk/envelope/internal/blueprint"
	"github.com/schemagen-go/schemagen/sdk/envelope/internal/repair"
)

// Fix is one thing that [Repair] has mended.
type Fix struct {
	// Pointer is the JSON pointer of the value in the mended document. A comma or a comment is listed at its object or
	// array.
	Pointer string `json:"pointer"`
	// Kind is "comma", "comment", "quotes", "bare key", "line feed" or "literal" for syntax, and "number", "boolean",
	// "enum", "key", "list", "encoding" or "null" for a conversion. "limit" ends a list whose pointers pass 16 MiB.
	Kind string `json:"kind"`
	// Message says what was done, for a person. It never shows a value.
	Message string `json:"message"`
}

// String returns the pointer and the message on one line, with control characters escaped.
func (f Fix) String() string { return Violation{Pointer: f.Pointer, Message: f.Message}.String() }

// Repair is [Extract] for a sloppy reply. It mends syntax: commas, comments, quotes, bare keys, raw line feeds and
// Python's literals. Where a value is invalid as it stands and exactly one reading fits, it converts: a number or a
// boolean in a string, an enum value or a key that differs in case or separators, one item for a list, JSON encoded
// twice, and null for an optional member. It lists each fix, and validates the result in full.
//
// It never rounds, invents, drops anything but such a null, or completes a reply that was cut off. A reply that has a
// valid document gives that, without fixes.
//
// The time taken is linear in the reply, which may have [DefaultMaxBytes]. It mends up to 64 levels of nesting. With
// [Tolerating], what is still invalid after mending is read as [Tolerant] does.
func Repair[T Document, P Pointer[T]](reply string, options ...Option) (T, []Fix, error) {
	l := newLimits(options)
	r, err := repaired[T, P](reply, l)
	r.report(l)
	return r.value, r.fixes, err
}

// hasItems tells a list within a line of prose from such as "[1]" and "int[,]".
var hasItems = regexp.MustCompile(`['“‘]|\w,`)

func repaired[T Document, P Pointer[T]](reply string, l limits) (reading[T], error) {
	if limit := textLimit[T](l); len(reply) > limit {
		return reading[T]{}, &schemart.LimitError{Limit: "document size", Max: limit}
	}
	reply, cut := withoutReasoning(strings.TrimPrefix(reply, "\uFEFF"), new(sloppyFinder).skip)
	if cut {
		return reading[T]{}, ErrCutOff
	}
	found := slices.Values(slices.Collect(candidates(reply, new(sloppyFinder))))
	strictly := func(c candidate) (reading[T], error) { return read[T, P]([]byte(c.text), limits{}) }
	if r, err := onlyDocument(found, strictly); err == nil {
		return r, nil
	}
	l.repairs = true
	return onlyDocument(found, func(c candidate) (reading[T], error) {
		isProse := c.aside && !hasItems.MatchString(c.text)
		if isProse || c.open {
			return strictly(c)
		}
		return read[T, P]([]byte(c.text), l)
	})
}

// mend reads a text that the parser has refused with an error.
func mend[T any](text string, refusal error, l limits) (reading[T], error) {
	var none, r reading[T]
	b, target := blueprint.Of(reflect.TypeFor[T]()), reflect.ValueOf(&r.value)
	if b == nil {
		return none, fmt.Errorf("envelope.Repair[%T]: %w", r.value, blueprint.ErrUnknown)
	}
	draft, err := readDraft(text, refusal)
	if err != nil {
		return none, err
	}
	if len(b.Plan) > 0 {
		draft = repair.Align(draft, b.Plan)
		r.note(draft.Fixes())
		draft, err = restoreDraft(b, draft)
		if err != nil {
			return none, err
		}
	}
	draft, err = repair.Mend(draft, b.Schema)
	if err != nil {
		return none, err
	}
	r.note(draft.Fixes())
	if b.IsWrapper {
		target = target.Elem().Field(0).Addr()
	}
	r.unknown, err = unmarshal(target.Interface().(json.Unmarshaler), []byte(draft.JSON()), l)
	if err != nil {
		return none, err
	}
	return r, nil
}

// readDraft fails with refusal if the syntax cannot be mended.
func readDraft(text string, refusal error) (*repair.Draft, error) {
	r := repair.Reader{Text: text}
	switch draft := r.Whole(); {
	case r.Depth > repair.MaxDepth:
		return nil, &schemart.LimitError{Limit: "nesting depth", Max: repair.MaxDepth}
	case draft == nil:
		return nil, refusal
	default:
		return draft, nil
	}
}

// restoreDraft returns the document that a reply to a type such as OrderForOpenAI stands for.
func restoreDraft(b *blueprint.Blueprint, reply *repair.Draft) (*repair.Draft, error) {
	document, err := b.Document([]byte(reply.JSON()))
	if err != nil {
		return nil, err
	}
	return readDraft(string(document), ErrNoDocument)
}
