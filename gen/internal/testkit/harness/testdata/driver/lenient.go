package main

import (
	"reflect"

	"example.com/golden/schemart"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

// reading is harness.Reading.
type reading struct {
	Accepted, IsRange bool
	Text              string
	Notes             []string
}

// lenientReader is Repair or Tolerant. Its notes each have a pointer, and a kind of fix or a keyword.
type lenientReader func([]byte) (v value, notes []string, err error)

func lenientReaders[T envelope.Document, P envelope.Pointer[T]]() map[string]lenientReader {
	return map[string]lenientReader{
		"repair": func(data []byte) (_ value, notes []string, _ error) {
			v, fixes, err := envelope.Repair[T, P](string(data))
			for _, f := range fixes {
				notes = append(notes, f.Pointer+" "+f.Kind)
			}
			return any(&v).(value), notes, err
		},
		"tolerant": func(data []byte) (_ value, notes []string, _ error) {
			v, unknown, err := schemart.Tolerant[T, P](data)
			for _, u := range unknown {
				notes = append(notes, u.Pointer+" "+u.Keyword)
			}
			return any(&v).(value), notes, err
		},
	}
}

// readLeniently holds Repair and Tolerant to the parser, which gave parsed.
func (o *outcome) readLeniently(readers map[string]lenientReader, text []byte, parsed value) {
	o.Readings = map[string]reading{}
	for name, read := range readers {
		v, notes, err := read(text)
		r := reading{Accepted: err == nil, IsRange: verdict(err) == "range", Notes: notes}
		if encoded, unencodable := v.AppendJSON(nil); err == nil && unencodable == nil {
			r.Text = string(encoded)
		}
		o.Readings[name] = r
		switch {
		case o.Verdict == "valid" && (err != nil || notes != nil || !reflect.DeepEqual(v, parsed)):
			o.fault("%s makes %s of a valid document, with %q, %v", name, r.Text, notes, err)
		case err != nil:
		case o.Verdict == "invalid" && notes == nil && !o.isOnlyTooLong():
			o.fault("%s accepts an invalid document, and lists nothing", name)
		case name == "repair" && v.Validate() != nil:
			o.fault("repair gives the invalid %s", r.Text)
		}
	}
}

// isOnlyTooLong is true where the limit on a body may count white space, which is no part of a document in a reply.
func (o *outcome) isOnlyTooLong() bool { return o.Violations[0].Keyword == "x-maxRequestBodyBytes" }
