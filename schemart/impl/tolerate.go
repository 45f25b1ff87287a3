package impl

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/schemagen-go/schemagen/schemart"
)

// Reading what a newer writer wrote takes four steps:
//
//  1. The engine lists every fault, and each must be one that a newer writer explains (novelty.go).
//  2. The document is written again without what is passed over. What stays though it is unknown gets a pardon.
//  3. The engine validates that, with the pardons: it may now have too few members, or match two variants.
//  4. The generated decoder reads it, with its own checks turned off. The engine chooses all variants for it.

// tolerance changes the ways of an engine and a decoder. It is nil but for these steps.
type tolerance struct {
	// applied gets the schemas that a report has held each object and array to.
	applied map[ref][]*Schema
	// pardons has the schemas under which a value counts as valid, by its offset.
	pardons map[int][]*Schema
	// hollow has the offsets of the variants that are unknown, and keeping those of the objects that keep a value.
	hollow, keeping map[int]bool
}

// visit notes that the engine has come to a value, and reports whether that has a pardon.
func (t *tolerance) visit(e *engine, s *Schema, v ref) bool {
	isContainer := e.tokens[v].kind&(Array|Object) != 0
	if t.applied != nil && e.reporting && isContainer {
		t.applied[v] = append(t.applied[v], s)
	}
	return slices.Contains(t.pardons[int(e.tokens[v].start)], s)
}

// Tolerate is schemart.Tolerant. target points to a zero value of the type that was probed.
func (b *Blueprint) Tolerate(target json.Unmarshaler, data []byte) (unknown []struct{ Pointer, Keyword, SchemaLocation, Message string }, err error) {
	verdict := target.UnmarshalJSON(data)
	var invalid *schemart.ValidationError
	if !errors.As(verdict, &invalid) || invalid.Violations[0].Keyword == sizeKeyword {
		return nil, verdict
	}
	into := reflect.ValueOf(target)
	if b.Restore != nil {
		into = into.Elem().Field(0).Addr()
	}
	decode := reflect.ValueOf(b.decode)
	if !decode.IsValid() || decode.Type().In(1) != into.Type() {
		return nil, fmt.Errorf("schemart: %s is not a type that this version of schemagen has generated", into.Type().Elem())
	}
	data, err = b.Document(data)
	if err != nil {
		return nil, err
	}

	e := &engine{tolerance: &tolerance{applied: map[ref][]*Schema{}}}
	if _, err := e.survey(b.schema, padded(data)); err != nil {
		return nil, err
	}
	p := newPruning(e)
	news, wrong := p.sort(e.found)
	if wrong != nil {
		e.found = wrong
		return nil, &schemart.ValidationError{Violations: e.violations(maxViolations)}
	}

	pruned := p.appendValue(nil, 0)
	check := Judge{engine: engine{tolerance: p.result}}
	if !check.Accepts(b.schema, string(pruned)) {
		return nil, verdict
	}
	value := reflect.New(into.Type().Elem())
	if err := decodeLeniently(pruned, decode, value, b.schema, p.result); errors.Is(err, errRefusedValid) {
		return nil, verdict // the type has no room for what is unknown
	} else if err != nil {
		return nil, err
	}
	into.Elem().Set(value.Elem())
	e.found = news
	return (&schemart.ValidationError{Violations: e.violations(math.MaxInt)}).Details(), nil
}

func decodeLeniently(data []byte, decode, into reflect.Value, s *Schema, t *tolerance) error {
	d := NewDecoder(data)
	d.tolerance, d.engine = t, &engine{tolerance: t}
	d.noTrials = true
	decode.Call([]reflect.Value{reflect.ValueOf(&d), into})
	d.tolerance = nil
	return d.finish(s)
}

// doubt is for a check that has failed. With a tolerance the engine has had its say, so that counts only in a trial,
// or where no variant was found.
//
//go:noinline
func (d *Decoder) doubt() {
	if d.tolerance == nil || d.trials > 0 || d.tolerance.hollow[d.pos] {
		d.Refuse()
	}
}

// passesOver steps over the next value if it is a variant whose tag is unknown, and reports whether it did.
func (d *Decoder) passesOver() bool {
	isUnknown := d.tolerance.hollow[d.pos] || d.tolerance.keeping[d.pos]
	if !isUnknown || d.trials > 0 {
		return false
	}
	d.pos = skipValue(d.src, d.pos)
	return true
}
