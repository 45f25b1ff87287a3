package envelope

import (
	"slices"
	"strings"
)

// An outline is what can be told of a candidate without parsing it, so a malformed one has one too.
// Kinds are those of kindAt.
type outline struct {
	kind byte
	// first is the kind of a list's first item, or the closing bracket of an empty list or object.
	first byte
	// top has the names in the outermost objects: the document itself, or the items of a list.
	top map[string]bool
	// members has those of every depth, and topMembers those of top.
	members, topMembers map[member]bool
}

// A member is a name and the kind of its value.
type member struct {
	name string
	kind byte
}

// nameNoise takes out what spellings of one name differ in, so that 'taskId' matches "task_id".
var nameNoise = strings.NewReplacer(`"`, "", "'", "", "“", "", "”", "", "_", "", "-", "", " ", "", "\t", "")

func outlineOf(text string) outline {
	o := outline{
		kind: kindAt(text, 0), first: kindAt(text, 1),
		top: map[string]bool{}, members: map[member]bool{}, topMembers: map[member]bool{},
	}
	depth, start := 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = stringEnd(text, i) - 1
		case '{':
			depth++
			start = i + 1
		case '}':
			depth--
		case ',', '\n':
			start = i + 1
		case ':':
			m := member{strings.ToLower(nameNoise.Replace(text[start:i])), kindAt(text, i+1)}
			o.members[m] = true
			if depth == 1 {
				o.top[m.name] = true
				o.topMembers[m] = true
			}
			start = i + 1
		}
	}
	return o
}

// kindAt returns a bracket as it is, '"' for a string, '0' for a number and 'a' for anything else.
func kindAt(s string, i int) byte {
	switch {
	case has(s, i, "{}[]"):
		return s[skipSpace(s, i)]
	case has(s, i, `"'`):
		return '"'
	case has(s, i, "-0123456789"):
		return '0'
	}
	return 'a'
}

// isRival reports whether a candidate that failed with err is plainly meant for the same schema as
// the valid answer before it. The schema is not at hand, so the answer and err have to tell.
func isRival(answer outline, c candidate, err error) bool {
	if c.aside && !strings.Contains(c.text, ",") {
		return false // a footnote or an index
	}
	later, violations := outlineOf(c.text), Violations(err)
	switch {
	case len(violations) > 0 && !slices.ContainsFunc(violations, later.isForeign):
		return true // it has the right outline, and only faults within
	case len(answer.top) > 0:
		return sharesNames(answer, later)
	case answer.kind != later.kind:
		return false
	case answer.kind != '[' && answer.kind != '{':
		return true // two scalars of one kind
	case answer.first == ']':
		// After [], a list of objects is a rival, and so is any malformed list that is not prose.
		return later.first == '{' || (violations == nil && !c.aside)
	case answer.first == '}':
		return violations == nil // after {}, only a malformed object is
	}
	return answer.first == later.first
}

// isForeign reports whether a violation suggests another kind of document, and not a fault in one of
// the right kind: the document, or an item of it if it is a list, has the wrong type or members.
func (o outline) isForeign(v Violation) bool {
	depth := strings.Count(v.Pointer, "/")
	if o.kind == '[' {
		depth--
	}
	switch v.Keyword {
	case "type", "required", "anyOf", "oneOf":
		return depth <= 0
	case "additionalProperties", "unevaluatedProperties", "propertyNames":
		return depth <= 1
	case "enum", "const":
		return v.Pointer == ""
	}
	return false
}

// sharesNames compares two outlines. After {"id":1,"agent":"a","status":"done"}, it holds for
//
//	{"id":"x","status":0,"a":1,"b":2}    which has most of the answer's names
//	{"result":{"id":1,"agent":"b"}}      which wraps most of its members
//	{"status":"failed"}                  which has little else
//
// and not for {"status":200} or {"status":"ok","uptime":5}.
func sharesNames(answer, later outline) bool {
	names, members := countShared(later.top, answer.top), countShared(later.members, answer.topMembers)
	hasMost := 2*max(names, members) > len(answer.top)
	hasLittleElse := members > 0 && 2*names > len(later.top)
	return hasMost || hasLittleElse
}

func countShared[K comparable](some, others map[K]bool) (count int) {
	for k := range some {
		if others[k] {
			count++
		}
	}
	return count
}
