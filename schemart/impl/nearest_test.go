package impl

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/schemart"
)

func TestSuggestionsHaveABudgetForEachDocument(t *testing.T) {
	rules := &ObjectRules{Additional: &Schema{Never: true}}
	for i := range 500 {
		rules.Properties = append(rules.Properties, Property{fmt.Sprintf("setting%04d", i), &Schema{}})
	}
	var members []string
	for i := range 1000 {
		members = append(members, fmt.Sprintf(`"settinx%04d":1`, i))
	}
	document := []byte("{" + strings.Join(members, ",") + "}")

	for range 2 {
		var invalid *schemart.ValidationError
		if err := Validate(&Schema{Object: rules}, document); !errors.As(err, &invalid) || len(invalid.Violations) != 1000 {
			t.Fatalf("got %.200v, want 1,000 violations", err)
		}
		if got := invalid.Violations[0].Message; !strings.HasSuffix(got, `did you mean "setting0000"?`) {
			t.Errorf("the first message is %s", got)
		}
		suggestions := 0
		for _, v := range invalid.Violations {
			suggestions += strings.Count(v.Message, "did you mean")
		}
		// Each search costs 12 for each of the 500 names.
		if suggestions != 9 {
			t.Errorf("%d messages suggest a name; want 9", suggestions)
		}
	}
}
