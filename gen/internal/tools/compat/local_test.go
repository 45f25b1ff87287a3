package compat

import (
	"fmt"
	"strings"
	"testing"
)

// The solver counts its steps, so growth is measured without a clock.
func TestWorkIsLinearInMembers(t *testing.T) {
	object := func(members, firstLimit, otherLimit int) string {
		var properties, required []string
		for i := range members {
			limit := otherLimit + i
			if i == 0 {
				limit = firstLimit
			}
			properties = append(properties, fmt.Sprintf(`"m%d":{str,"maxLength":%d}`, i, limit))
			required = append(required, fmt.Sprintf(`"m%d"`, i))
		}
		return fmt.Sprintf(`{obj,closed,"properties":{%s},"required":[%s]}`, strings.Join(properties, ","), strings.Join(required, ","))
	}
	steps := func(members int) int {
		before, after := load(t, "old.json", object(members, 9, 10)), load(t, "new.json", object(members, 3, 11))
		s := newSolver(append(entries(before), entries(after)...), nil)
		changes := newWalk(s, Backward).compare([]pair{{"", before.Node, after.Node}})
		if len(changes) != 1 || changes[0].Rule != "max-length-lowered" || changes[0].Witness == nil {
			t.Fatalf("got %v, want one lower maxLength with its witness", changes)
		}
		return s.steps
	}
	if small, large := steps(100), steps(1000); large > 15*small {
		t.Errorf("100 members take %d steps, and 1,000 take %d", small, large)
	}
}
