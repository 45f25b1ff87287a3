package formats

import (
	"maps"
	"slices"
)

var byName = map[string]*Format{}

// Lookup returns the format that name stands for in a draft (4, 6, 7, 2019 or 2020), or nil if it
// is unknown. A format from a later draft is known in earlier ones too, as authors expect.
func Lookup(name string, draft int) *Format {
	return byName[name]
}

// Names returns the name of every known format, sorted.
func Names() []string {
	return slices.Sorted(maps.Keys(byName))
}
