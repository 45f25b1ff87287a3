package impl

import "sync"

// Lists reports whether a struct with this schema may have a field for a member's name, or refuse the
// name. Such a name has no place among its extra members.
func (s *Schema) Lists(name string) bool { return s.listedNames()[name] }

// namesBySchema holds a map[string]bool for each *Schema that has been asked.
var namesBySchema sync.Map

func (s *Schema) listedNames() map[string]bool {
	if names, ok := namesBySchema.Load(s); ok {
		return names.(map[string]bool)
	}
	names := ListedNames(s.target())
	namesBySchema.Store(s, names)
	return names
}

// ListedNames returns the names that s declares under any condition, and those that it always requires.
func ListedNames(s *Schema) map[string]bool {
	names := map[string]bool{}
	for _, part := range inPlace(s, map[*Schema]bool{}, []*Schema{s}) {
		if part.Object != nil {
			for _, p := range part.Object.Properties {
				names[p.Name] = true
			}
		}
	}
	addRequired(names, s, map[*Schema]bool{})
	return names
}

func addRequired(names map[string]bool, s *Schema, seen map[*Schema]bool) {
	s = s.target()
	if seen[s] {
		return
	}
	seen[s] = true
	for _, name := range s.required() {
		names[name] = true
	}
	if s.Logic != nil {
		for _, part := range s.Logic.AllOf {
			addRequired(names, part, seen)
		}
	}
}
