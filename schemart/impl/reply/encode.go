package reply

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Document is a generated type.
type Document interface {
	Validate() error
	AppendJSON(dst []byte) ([]byte, error)
}

// wires holds each schema that has been used, by its text.
var wires sync.Map

// Encode is the reverse of [Parse] for a strict target. It writes v as a reply that follows the exported schema. If
// that has no place for some part of v, the error is a violation with the keyword "export".
func Encode(plan, schema string, v Document) ([]byte, error) {
	steps, err := cached[Plan](&plans, plan)
	if err != nil {
		return nil, err
	}
	root, err := cached[wire](&wires, schema)
	if err != nil {
		return nil, err
	}
	text, err := v.AppendJSON(nil)
	if err != nil {
		return nil, err
	}
	document, err := read(text)
	if err != nil {
		return nil, err
	}
	e := encoder{plan: *steps, root: root, chosen: map[choice]attempt{}}
	a := e.write(root, 1, document)
	if a.written != nil {
		return a.written.appendTo(nil), nil
	}
	return nil, cmp.Or[error](v.Validate(), &schemart.ValidationError{Violations: []schemart.Violation{
		{Pointer: a.pointer, Keyword: "export", Message: "has no place in the exported schema, which holds only what the original describes"},
	}})
}

// Box is the reverse of [Parse] for any other target that moves the document into the member "value".
func Box(v Document) ([]byte, error) {
	text, err := v.AppendJSON([]byte(`{"value":`))
	if err != nil {
		return nil, err
	}
	return append(text, '}'), nil
}

// attempt is what came of writing a value in one way.
type attempt struct {
	written *value // nil if that failed
	// cost ranks the ways that worked, and the lowest is taken.
	cost int
	// pointer leads from the value to what had no place. reach ranks failures, and the furthest is reported.
	pointer string
	reach   int
}

// JSON text could hold any value, so it comes after a branch that describes the value.
const textCost = 1

func (a attempt) below(token string) attempt {
	return attempt{pointer: impl.Member(token) + a.pointer, reach: a.reach + 2}
}

func (a attempt) beats(other attempt) bool {
	if a.written == nil {
		return other.written == nil && a.reach > other.reach
	}
	return other.written == nil || a.cost < other.cost
}

// encoder follows the exported schema and the plan side by side.
type encoder struct {
	plan Plan
	root *wire
	// chosen keeps nested unions from taking exponential time.
	chosen map[choice]attempt
}

type choice struct {
	schema *wire
	value  *value
}

func (e *encoder) write(schema *wire, step int, v *value) attempt {
	if schema.Ref == "" && schema.AnyOf == nil {
		return e.writeAs(schema, step, v)
	}
	best, isKnown := e.chosen[choice{schema, v}]
	if !isKnown {
		best = e.choose(schema.branches(e.root), step, v)
		e.chosen[choice{schema, v}] = best
	}
	return best
}

func (e *encoder) choose(branches []*wire, step int, v *value) (best attempt) {
	for _, branch := range branches {
		if a := e.writeAs(branch, step, v); a.beats(best) {
			best = a
		}
		if best.written != nil && best.cost == 0 {
			break
		}
	}
	return best
}

func (e *encoder) step(position int) *Step {
	if position == 0 || len(e.plan) == 0 {
		return &Step{}
	}
	return &e.plan[position-1]
}

// writeAs writes a value as one branch has it.
func (e *encoder) writeAs(branch *wire, position int, v *value) (a attempt) {
	switch step := e.step(position); {
	case branch.Type == "object":
		return e.object(branch, step, v)
	case branch.Type == "string" && step.Text:
		return attempt{written: stringValue(string(v.appendTo(nil))), cost: textCost}
	case branch.Type == "array" && step.Entries != nil:
		a = e.entries(branch.Items, step.Entries, v)
	case branch.Type == "array":
		a = e.items(branch.Items, step.Items, v)
	default:
		if written := step.spelling(v); written != nil && branch.holds(written) {
			a.written = written
		}
	}
	if a.written != nil && !branch.keeps(a.written) {
		return attempt{}
	}
	return a
}

// spelling returns a scalar as a reply has it, or nil if it would be read as the stand-in for another.
func (s *Step) spelling(v *value) *value {
	if !v.isString() || s.Originals == nil {
		return v
	}
	text := v.text()
	for standIn, original := range s.Originals {
		if text == original {
			return stringValue(standIn)
		}
	}
	if _, isTaken := s.Originals[text]; isTaken {
		return nil
	}
	return v
}

func (e *encoder) items(schema *wire, step int, v *value) attempt {
	if v.raw != "[" {
		return attempt{}
	}
	list := attempt{written: &value{raw: "["}}
	for i, item := range v.children {
		a := e.write(schema, step, item)
		if a.written == nil {
			return a.below(strconv.Itoa(i))
		}
		list.add(nil, a)
	}
	return list
}

// add appends an item, or a member if it has a key.
func (a *attempt) add(key *value, child attempt) {
	a.written.children = append(a.written.children, child.written.named(key))
	a.cost += child.cost
}

func (e *encoder) entries(schema *wire, steps *Entries, v *value) attempt {
	if v.raw != "{" {
		return attempt{}
	}
	list := attempt{written: &value{raw: "["}}
	for _, m := range v.children {
		key, inner := e.write(schema.Properties[0].schema, steps.Key, m.key), e.write(schema.Properties[1].schema, steps.Value, m)
		if key.written == nil {
			return key.below(m.key.text())
		}
		if inner.written == nil {
			return inner.below(m.key.text())
		}
		entry := attempt{written: &value{raw: "{"}}
		entry.add(stringValue("key"), key)
		entry.add(stringValue("value"), inner)
		list.add(nil, entry)
	}
	return list
}

func (e *encoder) object(schema *wire, step *Step, v *value) attempt {
	shape, object := e.shapeOf(schema, step), attempt{written: &value{raw: "{"}}
	if shape.Box {
		inner := e.write(schema.Properties[0].schema, shape.Members[0].Step, v)
		if inner.written == nil {
			return inner
		}
		object.add(stringValue(shape.Members[0].Name), inner)
		return object
	}
	if v.raw != "{" {
		return attempt{}
	}
	left := map[string]*value{}
	for _, m := range v.children {
		left[m.key.text()] = m
	}
	others := func() *value {
		return &value{raw: "{", children: slices.DeleteFunc(slices.Clone(v.children), func(m *value) bool { return left[m.key.text()] == nil })}
	}
	for _, p := range schema.Properties {
		m := shape.member(p.name)
		name := *cmp.Or(m.Original, &p.name)
		var a attempt
		switch {
		case m.Spread: // which comes last
			a = e.write(p.schema, m.Step, others())
			if a.written == nil {
				return a
			}
			clear(left)
		case left[name] == nil && !slices.Contains(schema.Required, p.name):
			continue
		default:
			a = e.member(p.schema, m, left[name])
			if a.written == nil {
				return a.below(name)
			}
			delete(left, name)
		}
		object.add(stringValue(p.name), a)
	}
	if len(left) > 0 {
		return attempt{reach: 1}.below(others().children[0].key.text())
	}
	return object
}

// member writes a member that a reply must have. v is nil if the document lacks it.
func (e *encoder) member(schema *wire, m Member, v *value) attempt {
	switch {
	case v == nil && m.Absent == Null:
		return attempt{written: &value{raw: "null"}}
	case v == nil && m.Absent == Empty:
		return attempt{written: &value{raw: "["}}
	case v == nil:
		return attempt{}
	case m.Absent == Null:
		branches := schema.branches(e.root)
		return e.choose(branches[:len(branches)-1], m.Step, v) // the last is the null that means "absent"
	case m.Absent == Empty:
		a := e.write(schema.Items, m.Step, v)
		if a.written != nil {
			a.written = &value{raw: "[", children: []*value{a.written}}
		}
		return a
	}
	return e.write(schema, m.Step, v)
}

// shapeOf returns the part of a step that is for an object's schema. Where there are several, each lists all its members.
func (e *encoder) shapeOf(schema *wire, step *Step) *Object {
	isFor := func(m Member, p property) bool {
		return m.Name == p.name && (m.Tags == nil || e.isTagged(p.schema, m.Tags))
	}
	for i, shape := range step.Objects {
		if len(step.Objects) == 1 || slices.EqualFunc(shape.Members, schema.Properties, isFor) {
			return &step.Objects[i]
		}
	}
	return &Object{}
}

// isTagged reports whether the first string that a schema lists is among the tags.
func (e *encoder) isTagged(schema *wire, tags []string) bool {
	var word string
	listed := schema.branches(e.root)[0].Enum
	return listed != nil && json.Unmarshal(listed[0], &word) == nil && slices.Contains(tags, strings.ToLower(word))
}
