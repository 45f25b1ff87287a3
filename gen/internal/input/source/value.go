// Package source reads JSON, YAML and TOML into a tree that remembers where each value was written.
//
// Bytes go in, and a [Value] comes out, or a [Diagnostic] with the position of the fault. The YAML
//
//	size: 1.50
//
// gives an Object whose one [Member] is at 1:1, with a Number at 1:7 whose Text is "1.50". Numbers stay text,
// so no digit is lost, and members keep their order. Later stages share the tree, so none may change it.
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
	Text     string
	Bool     bool
	Octal    bool // for a number that YAML wrote with a leading zero, as in 0755
	Unquoted bool // for a string that YAML wrote without quotes or a block header
	Items    []*Value
	Members  []Member // in the order written

	// index finds the members of a large object that was read from a file. A copy of the Value shares it, so
	// to give an object other members, make a new Value.
	index map[string]int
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
	if i := v.find(name); i >= 0 {
		return v.Members[i].Value
	}
	return nil
}

func (v *Value) find(name string) int {
	if v.index != nil {
		if i, ok := v.index[name]; ok {
			return i
		}
		return -1
	}
	for i := range v.Members {
		if v.Members[i].Name == name {
			return i
		}
	}
	return -1
}

// indexFrom is the number of members from which a map beats a scan.
const indexFrom = 32

// add appends a member to an object that is being read, unless its name is taken.
func (v *Value) add(m Member) error {
	if i := v.find(m.Name); i >= 0 {
		return Errorf(m.Pos, "duplicate key %q, first written on line %d; remove one of them", m.Name, v.Members[i].Pos.Line)
	}
	v.Members = append(v.Members, m)
	switch {
	case v.index != nil:
		v.index[m.Name] = len(v.Members) - 1
	case len(v.Members) == indexFrom:
		v.index = make(map[string]int, 2*indexFrom)
		for i, m := range v.Members {
			v.index[m.Name] = i
		}
	}
	return nil
}
