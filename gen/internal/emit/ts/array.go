package ts

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// arrayType is a tuple type, or that of a list if no item has a position of its own.
type arrayType struct {
	items    []union
	required int   // how many of the items must be there
	rest     union // the type of further items, if hasRest
	hasRest  bool
}

func (a arrayType) String() string {
	if len(a.items) == 0 && a.hasRest {
		return a.rest.operand() + "[]"
	}
	var parts []string
	for i, t := range a.items {
		if i < a.required {
			parts = append(parts, t.String())
		} else {
			parts = append(parts, t.operand()+"?")
		}
	}
	if a.hasRest {
		parts = append(parts, "..."+a.rest.operand()+"[]")
	}
	return array(parts)
}

func (w typeWriter) tuple(s *model.Tuple) arrayType {
	var a arrayType
	for _, item := range s.Items {
		a.items = append(a.items, w.use(item.Use))
		if item.Required {
			a.required++
		}
	}
	if s.Rest != nil {
		a.rest, a.hasRest = w.use(*s.Rest), true
	}
	return a
}

func (w typeWriter) list(s *model.List) union { return w.asJSON(listOf(s, w.use(s.Item)), s) }

// listOf gives a list's items a type. A tuple of like items keeps its length, as in [number, number].
func listOf(s *model.List, item union) arrayType {
	p := s.Tuple
	if p == nil {
		return arrayType{rest: item, hasRest: true}
	}
	positions := p.Listed
	if p.Open {
		positions = p.Required // the rest covers the optional ones
	}
	return arrayType{items: slices.Repeat([]union{item}, positions), required: p.Required, rest: item, hasRest: p.Open}
}

const (
	// fewOptionalItems bounds the tuples that are spelled once for each length.
	fewOptionalItems = 2
	onlyJSONItems    = " & JsonValue[]"
)

// asJSON spells the type of an array so that it is assignable to JsonValue. The compiler lets an optional item be
// undefined, so [string, number?] is not. [string] | [string, number] is, and so is [string, number?] & JsonValue[].
func (w typeWriter) asJSON(a arrayType, shape model.Shape) union {
	if len(a.items)-a.required <= fewOptionalItems {
		return a.byLength()
	}
	if !w.namesOnlyJSON(shape) {
		return union{a.String()}
	}
	w.json() // which imports it
	return union{a.String() + onlyJSONItems}
}

// byLength spells the type without optional items.
func (a arrayType) byLength() union {
	var t union
	for n := a.required; n < len(a.items); n++ {
		t = append(t, arrayType{items: a.items[:n], required: n}.String())
	}
	a.required = len(a.items)
	return append(t, a.String())
}
