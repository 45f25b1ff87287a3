// Package reply turns a reply written against an exported schema into a document of the original.
// Only generated code calls it.
//
// An export changes a schema to fit an API's rules, and its plan records each change. The plan and a reply
// go in, and [Parse] gives the validated value. For example, where an API wants every member to be
// required, the export lets an optional one be null, and Parse takes such a null out again. [Encode] puts it in.
package reply

// Plan says how the values of a reply differ from those of the document. Its first Step is for the
// whole reply. A Step refers to another by its position counted from 1, so zero means "as it is".
type Plan []Step

// Step says what to do with a value of each kind. A value that it says nothing of stays as it is.
type Step struct {
	// Text says that a string holds JSON text.
	Text bool `json:"text,omitempty"`
	// Words are the strings that are allowed, which may come back in another letter case.
	Words []string `json:"words,omitempty"`
	// Originals are strings of the document, by the stand-ins that a reply has for them.
	Originals map[string]string `json:"originals,omitempty"`
	// Items is the step for an array's items.
	Items int `json:"items,omitempty"`
	// Entries says that an array holds the members of an object.
	Entries *Entries `json:"entries,omitempty"`
	// Objects are the shapes that an object may have. No object fits two that differ in effect.
	Objects []Object `json:"objects,omitempty"`
}

// Entries has the steps for a list of {"key": ..., "value": ...}.
type Entries struct {
	Key   int `json:"key,omitempty"`
	Value int `json:"value,omitempty"`
}

// Object is one shape of object.
type Object struct {
	Members []Member `json:"members"`
	// Box says that the object stands for the value of its one member.
	Box bool `json:"box,omitempty"`
}

// member returns the member with a name. One that is not listed stays as it is.
func (o *Object) member(name string) Member {
	for _, m := range o.Members {
		if m.Name == name {
			return m
		}
	}
	return Member{}
}

// Member is a member of an Object.
type Member struct {
	Name string `json:"name"`
	// Original is the name in the document, if Name is a stand-in for it.
	Original *string `json:"original,omitempty"`
	Step     int     `json:"step,omitempty"`
	// Absent says how a reply says that the document lacks the member. It is empty if it cannot.
	Absent Absence `json:"absent,omitempty"`
	// Tags, if any, are the values, in lower case, by which the member tells this shape from the others.
	Tags []string `json:"tags,omitempty"`
	// Spread says that the members of the value belong to the object itself.
	Spread bool `json:"spread,omitempty"`
}

// Absence is a way to write that a member is absent.
type Absence string

// The ways to write that a member is absent.
const (
	Omitted Absence = "omitted"
	Null    Absence = "null"
	// Empty is an empty list. A member that is present is then a list of one.
	Empty Absence = "empty"
)
