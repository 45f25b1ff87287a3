// Package source reads JSON and YAML into a tree that remembers where each value was written.
package source

// Kind is the JSON type of a Value.
type Kind uint8

// The kinds of Value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// Value is one JSON value. The tree is never changed once it is read.
type Value struct {
	Kind Kind
	Pos  Pos
	// Text is a string's content, or a number's literal in JSON syntax.
	Text    string
	Bool    bool
	Items   []*Value
	Members []Member // in the order written
}

// Member is one name and value of an object.
type Member struct {
	Name  string
	Pos   Pos // of the name
	Value *Value
}

// Get returns the member with the given name, or nil if v is nil, no object, or has none.
func (v *Value) Get(name string) *Value {
	if v == nil {
		return nil
	}
	for _, m := range v.Members {
		if m.Name == name {
			return m.Value
		}
	}
	return nil
}
