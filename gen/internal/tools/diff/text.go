package diff

import (
	"fmt"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// lineWidth is where a list of places is broken.
const lineWidth = 120

// Lines returns the report for a terminal. The changes with one cause are told together, with the position and the
// witness of the first.
func (r *Report) Lines() []string {
	ofAPI, ofDocuments := split(r.told(), func(c Change) bool { return c.Direction == compat.API })
	safe, others := split(ofDocuments, Change.isMerelySafe)
	lines := linesOf(others)
	if n := len(grouped(safe)); n > fewCauses {
		lines = append(lines, fmt.Sprintf("%s: safe: %d more changes, which --format markdown lists", safe[0].location(), n))
	} else {
		lines = append(lines, linesOf(safe)...)
	}
	if len(lines) > 0 && len(ofAPI) > 0 {
		lines = append(lines, "")
	}
	return append(lines, linesOf(inBrief(ofAPI))...)
}

// inBrief gives one cause to the types in generated code that have changed, if they are many and fail no check.
func inBrief(ofAPI []Change) []Change {
	retyped, others := split(ofAPI, func(c Change) bool { return c.Rule == compat.APITypeChanged && !c.Fails })
	if len(grouped(retyped)) <= fewCauses {
		return ofAPI
	}
	for i := range retyped {
		retyped[i].Gist.Noun, retyped[i].Gist.Cause = "name", "has another type, which --api spells out"
	}
	return append(others, retyped...)
}

func linesOf(changes []Change) (lines []string) {
	for _, g := range grouped(changes) {
		first := g[0]
		lines = append(lines, fmt.Sprintf("%s: %s: %s [%s]", first.location(), first.verdict(), g.message(), first.Rule))
		if len(g.subjects()) > 1 {
			lines = append(lines, listLines(g.subjects())...)
		}
		if first.Witness != nil && first.Level != compat.Safe {
			lines = append(lines, "  "+first.shownWitness())
		}
		positionNamesInput := slices.Equal(first.Inputs, []string{first.Pos.File})
		if len(first.Inputs) > 0 && !positionNamesInput {
			lines = append(lines, "  in "+first.inputList())
		}
	}
	return lines
}

// listLines breaks a list only between its items, which may have spaces.
func listLines(items []string) []string {
	lines := []string{"  " + items[0]}
	for _, item := range items[1:] {
		last := &lines[len(lines)-1]
		if len(*last)+len(", ")+len(item) < lineWidth {
			*last += ", " + item
		} else {
			*last += ","
			lines = append(lines, "  "+item)
		}
	}
	return lines
}
