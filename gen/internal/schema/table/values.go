package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// mostListed is how much of an enum a message spells out, in bytes.
const mostListed = 600

func values(all []*source.Value) *impl.Values {
	set := &impl.Values{}
	var listed []string
	length := 0
	for _, v := range all {
		if v.Kind == source.String {
			set.Strings = append(set.Strings, v.Text)
		} else {
			set.Others = append(set.Others, Canonical(v))
		}
		if length < mostListed {
			listed = append(listed, show(v))
			length += len(listed[len(listed)-1])
		}
	}
	set.Text = strings.Join(listed, ", ")
	if len(listed) < len(all) {
		set.Text += fmt.Sprintf(" and %d more", len(all)-len(listed))
	}
	slices.Sort(set.Strings)
	slices.Sort(set.Others)
	set.Strings, set.Others = slices.Compact(set.Strings), slices.Compact(set.Others)
	return set
}

// Canonical returns the spelling that v shares with all values equal to it.
func Canonical(v *source.Value) string {
	text, err := impl.Canonical(v.JSON())
	if err != nil {
		// v is past a limit on documents, so it equals none of them.
		return string(v.JSON())
	}
	return text
}

// show spells a value as JSON, with an escape for whatever could steer a terminal.
func show(v *source.Value) string {
	var b strings.Builder
	for _, r := range string(v.JSON()) {
		if strconv.IsPrint(r) || r > 0xffff {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}
