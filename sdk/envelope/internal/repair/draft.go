package repair

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Fix has the fields of envelope.Fix.
type Fix struct{ Pointer, Kind, Message string }

var messages = map[string]string{
	"comma":     "mended a stray or missing comma",
	"comment":   "removed a comment",
	"quotes":    "mended the quotes",
	"bare key":  "put the name in quotes",
	"line feed": "escaped a raw line feed or tab",
	"literal":   "read Python's literal as JSON's",
	"encoding":  "decoded JSON that was encoded twice",
	"number":    "read a string as a number",
	"boolean":   "read a string as a boolean",
	"enum":      "respelled the value as the schema lists it",
	"key":       "respelled the name as the schema lists it",
	"list":      "put one item into a list",
	"null":      "left out a null for an optional member",
	"limit":     "has more fixes than are listed",
}

// fixes holds kinds of fix, each once. Drafts share them, so none is changed in place.
type fixes []string

func (f fixes) with(kinds ...string) fixes {
	for _, kind := range kinds {
		if !slices.Contains(f, kind) {
			f = append(slices.Clip(f), kind)
		}
	}
	return f
}

// Draft is a value with the fixes that led to it. Another reading of it is a new Draft, which shares the parts that stay.
type Draft struct {
	// kind is impl.Number for any number.
	kind impl.Kinds
	// json is empty for an object or an array, until it is asked for.
	json    string
	text    string // the content of a string
	entries []entry
	fixes   fixes
	// dropped has the members that were null, and are left out.
	dropped []string
}

// entry is a member, or an item, which has no name.
type entry struct{ name, value *Draft }

func stringOf(text string, f fixes) *Draft {
	return &Draft{kind: impl.String, json: string(impl.AppendQuoted(nil, text)), text: text, fixes: f}
}

func (d *Draft) isContainer() bool { return d.kind == impl.Object || d.kind == impl.Array }

// with returns the same value with more fixes.
func (d *Draft) with(kinds ...string) *Draft {
	same := *d
	same.fixes = d.fixes.with(kinds...)
	return &same
}

// holding returns an object or an array like d, with other entries.
func (d *Draft) holding(entries []entry) *Draft {
	return &Draft{kind: d.kind, entries: entries, fixes: d.fixes, dropped: d.dropped}
}

// JSON returns the value without white space. Numbers and escapes are as they were written.
func (d *Draft) JSON() string {
	if d.json != "" {
		return d.json
	}
	brackets := "[]"
	if d.kind == impl.Object {
		brackets = "{}"
	}
	var b strings.Builder
	b.WriteByte(brackets[0])
	for i, e := range d.entries {
		if i > 0 {
			b.WriteByte(',')
		}
		if e.name != nil {
			b.WriteString(e.name.json)
			b.WriteByte(':')
		}
		b.WriteString(e.value.JSON())
	}
	b.WriteByte(brackets[1])
	d.json = b.String()
	return d.json
}

// Fixes lists the fixes in document order, and each kind once for a value.
func (d *Draft) Fixes() []Fix {
	// The bound keeps a long key from being repeated in every fix below it.
	l := listing{room: 16 << 20}
	l.visit(d, nil)
	if l.room < 0 {
		return append(l.all, Fix{Kind: "limit", Message: messages["limit"]})
	}
	return l.all
}

type listing struct {
	all  []Fix
	path []byte // the pointer of the value at hand
	room int    // for pointers
}

func (l *listing) add(below, kind string) {
	l.room -= len(l.path) + len(below)
	if l.room >= 0 {
		l.all = append(l.all, Fix{string(l.path) + below, kind, messages[kind]})
	}
}

func (l *listing) visit(d *Draft, ofName fixes) {
	for _, kind := range ofName.with(d.fixes...) {
		l.add("", kind)
	}
	for _, name := range d.dropped {
		l.add(impl.Member(name), "null")
	}
	own := len(l.path)
	for i, e := range d.entries {
		if e.name == nil {
			l.path = append(l.path[:own], impl.Item(i)...)
			l.visit(e.value, nil)
		} else {
			l.path = append(l.path[:own], impl.Member(e.name.text)...)
			l.visit(e.value, e.name.fixes)
		}
	}
}
