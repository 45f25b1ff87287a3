package checks

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// Outline returns what the keys of an object can show against a variant, before it is tried: the variant
// needs each of the required names, and if closed, takes none but its Members.
func Outline(v *model.Variant) (required []string, closed bool) {
	object, ok := v.Use.Underlying().(*model.Struct)
	if !ok {
		return nil, false
	}
	closed = len(object.Extras) == 0
	for _, f := range object.Fields {
		_, isDeclared := slices.BinarySearch(v.Members, f.Name)
		closed = closed && isDeclared
		if isDeclared && f.Required {
			required = append(required, f.Name)
		}
	}
	return required, closed
}
