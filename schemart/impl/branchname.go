package impl

import (
	"slices"
	"strings"
)

// nameBranch tells one branch of a oneOf from another that accepts the same value: by the name of its
// definition, by the members that only it requires, or else by where it is written.
func (e *engine) nameBranch(branch, other *Schema, v ref) string {
	branch, other = branch.target(), other.target()
	if name := definitionName(branch.At); name != "" && name != definitionName(other.At) {
		return printable(name)
	}
	var own []string
	if e.tokens[v].kind == Object {
		for _, name := range branch.required() {
			if !slices.Contains(other.required(), name) {
				own = append(own, name)
			}
		}
	}
	if own != nil {
		return "the one with " + quoteAll(own)
	}
	return "the one at " + printable(branch.At)
}

func (s *Schema) required() []string {
	if s.Object == nil {
		return nil
	}
	return s.Object.Required
}

// definitionName returns Cat for "pets.json#/$defs/Cat", and "" for what is no definition.
func definitionName(location string) string {
	cut := strings.LastIndexByte(location, '/')
	for _, holder := range [...]string{"/$defs", "/definitions", "/components/schemas"} {
		if cut >= 0 && strings.HasSuffix(location[:cut], holder) {
			return location[cut+1:]
		}
	}
	return ""
}
