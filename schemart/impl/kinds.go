package impl

import "strings"

// Kinds is a set of JSON kinds. Numbers come in two, since "integer" is a type of its own.
type Kinds uint8

// The kinds, and the sets of them that have a name.
const (
	Null Kinds = 1 << iota
	Boolean
	Integer  // a number with a whole value, however it is written
	Fraction // any other number
	String
	Array
	Object

	Number  = Integer | Fraction
	AnyKind = Null | Boolean | Number | String | Array | Object
)

// describe names the kinds for a message: "a string or null".
func (k Kinds) describe() string {
	var names []string
	for _, kind := range [...]struct {
		set  Kinds
		name string
	}{
		{Object, "an object"}, {Array, "an array"}, {String, "a string"}, {Number, "a number"},
		{Integer, "an integer"}, {Fraction, "a number"}, {Boolean, "a boolean"}, {Null, "null"},
	} {
		if k&kind.set == kind.set {
			names = append(names, kind.name)
			k &^= kind.set
		}
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}

// kindNames has the name of each bit of Kinds.
var kindNames = []string{"null", "boolean", "integer", "fraction", "string", "array", "object"}

// Names lists the kinds for a [Table]: "null string".
func (k Kinds) Names() string {
	var names []string
	for bit, name := range kindNames {
		if k&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

func kindsNamed(names string) (k Kinds) {
	for bit, name := range kindNames {
		if strings.Contains(names, name) {
			k |= 1 << bit
		}
	}
	return k
}
