package reply

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// The most violations that the form of a reply gets, and the most that their pointers take.
const (
	maxFaults       = 100
	maxPointerBytes = 1 << 20
)

// plans holds each Plan that has been used, by its text.
var plans sync.Map

// cached decodes each JSON text once.
func cached[T any](cache *sync.Map, text string) (*T, error) {
	known, ok := cache.Load(text)
	if !ok {
		decoded := new(T)
		if err := json.Unmarshal([]byte(text), decoded); err != nil {
			return nil, err
		}
		known, _ = cache.LoadOrStore(text, decoded)
	}
	return known.(*T), nil
}

// Parse restores the document that a reply stands for, by a Plan in JSON, and decodes it.
// The pointers of violations are those of the document.
func Parse[T any, P interface {
	*T
	json.Unmarshaler
}](plan string, data []byte) (T, error) {
	var none, v T
	if string(data) == impl.Probe {
		err := P(&v).UnmarshalJSON(data)
		if b := (*impl.Blueprint)(nil); errors.As(err, &b) {
			b.Plan = plan
			b.Restore = func(data []byte) ([]byte, error) { return documentOf(plan, data) }
		}
		return none, err
	}
	var r restorer
	document, err := r.run(plan, data)
	if err != nil {
		return none, err
	}
	err = P(&v).UnmarshalJSON(document)
	if r.faults == nil {
		return v, err
	}
	var invalid *schemart.ValidationError
	if errors.As(err, &invalid) {
		for _, violation := range invalid.Violations {
			if !r.faulty[violation.Pointer] {
				r.faults = append(r.faults, violation)
			}
		}
	}
	return none, &schemart.ValidationError{Violations: r.faults}
}

// documentOf is Parse without the decoding, so it fails only for the form of the reply.
func documentOf(plan string, data []byte) ([]byte, error) {
	var r restorer
	document, err := r.run(plan, data)
	if r.faults != nil {
		return nil, &schemart.ValidationError{Violations: r.faults}
	}
	return document, err
}

type restorer struct {
	plan Plan
	path []string // to the value at hand, in the document

	faults       []schemart.Violation
	faulty       map[string]bool // by pointer
	pointerBytes int
}

// run returns the document of a reply, and leaves the faults of its form in r.
func (r *restorer) run(plan string, data []byte) ([]byte, error) {
	steps, err := cached[Plan](&plans, plan)
	if err != nil {
		return nil, err
	}
	root, err := read(data)
	if err != nil {
		return nil, err
	}
	r.plan, r.faulty = *steps, map[string]bool{}
	if len(r.plan) > 0 {
		root = r.restore(1, root)
	}
	return root.appendTo(nil), nil
}

func (r *restorer) fault(keyword, message string, below ...string) {
	if len(r.faults) == maxFaults || r.pointerBytes > maxPointerBytes {
		return
	}
	var pointer strings.Builder
	for _, token := range slices.Concat(r.path, below) {
		pointer.WriteString(impl.Member(token))
	}
	r.faulty[pointer.String()] = true
	r.pointerBytes += pointer.Len()
	r.faults = append(r.faults, schemart.Violation{Pointer: pointer.String(), Keyword: keyword, Message: message})
}

func (r *restorer) below(token string, step int, v *value) *value {
	r.path = append(r.path, token)
	v = r.restore(step, v)
	r.path = r.path[:len(r.path)-1]
	return v
}

// restore applies one step of the plan to a value. Steps count from 1, and 0 leaves the value as it is.
func (r *restorer) restore(step int, v *value) *value {
	if step == 0 {
		return v
	}
	switch s := &r.plan[step-1]; {
	case v.isString() && s.Text:
		inner, err := read([]byte(v.text()))
		if err == nil {
			return inner
		}
		r.fault("syntax", "must be a string that holds JSON text; "+err.Error())
	case v.isString():
		return s.word(v)
	case v.raw == "[" && s.Entries != nil:
		return r.entries(s.Entries, v)
	case v.raw == "[":
		for i, item := range v.children {
			v.children[i] = r.below(strconv.Itoa(i), s.Items, item)
		}
	case v.raw == "{" && s.Objects != nil:
		return r.object(closest(s.Objects, v), v)
	}
	return v
}

// Word restores the letter case of a string, and then the string that it stands in for.
func (s *Step) Word(text string) string {
	if word, ok := spelling(s.Words, text); ok {
		text = word
	}
	if original, ok := s.Originals[text]; ok {
		return original
	}
	return text
}

func (s *Step) word(v *value) *value {
	if restored := s.Word(v.text()); restored != v.text() {
		return stringValue(restored)
	}
	return v
}

// spelling returns the one word that differs from text in letter case alone, unless text is a word.
func spelling(words []string, text string) (found string, ok bool) {
	count, lower := 0, strings.ToLower(text)
	for _, word := range words {
		if word == text {
			return "", false
		}
		if strings.ToLower(word) == lower {
			found, count = word, count+1
		}
	}
	return found, count == 1
}

func (r *restorer) entries(e *Entries, list *value) *value {
	var members []*value
	for i, entry := range list.children {
		key, v := entry.member("key"), entry.member("value")
		if len(entry.children) != 2 || key == nil || v == nil || !key.isString() {
			r.fault("type", `must be a list of objects that have just a string "key" and a "value"; entry `+strconv.Itoa(i)+" is not one")
			continue
		}
		key = r.restore(e.Key, key)
		members = append(members, r.below(key.text(), e.Value, v).named(key))
	}
	return r.distinct(members)
}

// distinct makes an object. A key that is given twice is a fault, since to keep either value would
// be a guess.
func (r *restorer) distinct(members []*value) *value {
	object, seen := &value{raw: "{"}, map[string]bool{}
	for _, m := range members {
		if name := m.key.text(); seen[name] {
			r.fault("duplicateKey", "is given more than once; give each key once", name)
		} else {
			seen[name] = true
			object.children = append(object.children, m)
		}
	}
	return object
}

// closest returns the shape that an object fits, or else the one that it comes nearest to.
func closest(shapes []Object, v *value) *Object {
	if len(shapes) == 1 {
		return &shapes[0]
	}
	given := map[string]*value{}
	for _, child := range v.children {
		given[child.key.text()] = child
	}
	best, least := 0, -1
	for i, shape := range shapes {
		misfits := len(given)
		for _, m := range shape.Members {
			switch child := given[m.Name]; {
			case child == nil && m.Absent != Omitted:
				misfits++
			case child == nil:
			case m.Tags != nil && !isTag(m.Tags, child):
				misfits += 1 << 16 // a wrong tag outweighs all else
			default:
				misfits--
			}
		}
		if least < 0 || misfits < least {
			best, least = i, misfits
		}
	}
	return &shapes[best]
}

func isTag(tags []string, v *value) bool {
	text := strings.ToLower(v.text())
	return v.isString() && slices.Contains(tags, text)
}

func (r *restorer) object(shape *Object, v *value) *value {
	if shape.Box {
		if inner := v.member(shape.Members[0].Name); inner != nil && len(v.children) == 1 {
			return r.restore(shape.Members[0].Step, inner)
		}
		r.fault("required", "must be an object that has just the member "+string(impl.AppendQuoted(nil, shape.Members[0].Name)))
		return v
	}
	var members []*value
	for _, child := range v.children {
		name, key := child.key.text(), child.key
		m := shape.member(name)
		if m.Original != nil {
			name, key = *m.Original, stringValue(*m.Original)
		}
		isEmptyList := child.raw == "[" && len(child.children) == 0
		switch {
		case m.Absent == Null && child.raw == "null", m.Absent == Empty && isEmptyList:
			// This stands for a member that is absent.
		case m.Absent == Empty && (child.raw != "[" || len(child.children) > 1):
			r.fault("type", "must be a list of one value, or an empty list", name)
		case m.Absent == Empty:
			members = append(members, r.below(name, m.Step, child.children[0]).named(key))
		case m.Spread && child.raw != "[":
			r.fault("type", "must be a list of entries", name)
		case m.Spread:
			members = append(members, r.restore(m.Step, child).children...)
		default:
			members = append(members, r.below(name, m.Step, child).named(key))
		}
	}
	return r.distinct(members)
}
