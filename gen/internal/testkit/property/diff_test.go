package property

import (
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
	"github.com/schemagen-go/schemagen/gen/internal/tools/sample"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

var diffPairs = flag.Uint64("pairs", 400, "how many random pairs of schemas TestDiffIsSound compares")

// edited returns a copy of a value in which the object with a number, counted depth first, is changed.
func edited(value any, number *int, change func(object) any) any {
	switch value := value.(type) {
	case object:
		*number--
		chosen, copied := *number == -1, object{}
		for _, name := range keys(value) {
			copied[name] = edited(value[name], number, change)
		}
		if chosen {
			return change(copied)
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, item := range value {
			copied[i] = edited(item, number, change)
		}
		return copied
	}
	return value
}

// nextVersion makes one small edit. The result may be no valid schema.
func nextVersion(d dice, schema object) object {
	a := &author{dice: d, names: plainNames, numbers: numbers, refRate: 1000}
	for draft, uri := range drafts {
		if schema["$schema"] == uri {
			a.draft = draft
		}
	}
	count := -1
	edited(schema, &count, nil)
	number := d.IntN(-1 - count)
	return edited(schema, &number, func(s object) any {
		other := pick(d, []object{a.scalar(), a.composite(place{depth: 1})})
		switch n := d.IntN(6); {
		case n < 2 && len(s) > 0:
			delete(s, pick(d, keys(s)))
		case n < 4 && len(other) > 0:
			keyword := pick(d, keys(other))
			s[keyword] = other[keyword]
		case n == 4 && s["$schema"] == nil:
			return object{pick(d, []string{"anyOf", "oneOf", "allOf"}): []any{s, other}}
		default:
			maps.Copy(s, other)
		}
		return s
	}).(object)
}

func loadVersion(text []byte) *graph.Root {
	g, _, err := resolve.Load([]resolve.Input{{Path: "schema.json"}}, resolve.Options{ReadFile: func(string) ([]byte, error) { return text, nil }})
	if err != nil {
		return nil
	}
	return g.Roots[0]
}

// TestDiffIsSound checks that where diff reports nothing, no document of one version is refused by the other.
func TestDiffIsSound(t *testing.T) {
	verdicts := map[compat.Level]int{}
	for seed := range *diffPairs {
		d := newDice(seed)
		schemas := []object{randomSchema(d), nil}
		if seed%4 != 0 {
			// In a small schema, an edit more often matters, and documents more often hit it.
			a := &author{dice: d, draft: pick(d, []int{4, 2019, 2020, 2020}), names: plainNames, numbers: numbers, refRate: 6}
			schemas[0] = a.composite(place{depth: 1 + d.IntN(2)})
			schemas[0]["$schema"] = drafts[a.draft]
		}
		schemas[1] = nextVersion(d, schemas[0])
		texts := [][]byte{encode(d, schemas[0]), encode(d, schemas[1])}
		roots := []*graph.Root{loadVersion(texts[0]), loadVersion(texts[1])}
		if slices.Contains(roots, nil) {
			continue
		}
		for i, direction := range []compat.Direction{compat.Backward, compat.Forward} {
			verdict := compat.Level("safe")
			for _, c := range compat.Compare(roots[0], roots[1], compat.Options{Directions: []compat.Direction{direction}}) {
				if c.Definition == "" && verdict != compat.Breaking {
					verdict = c.Level
				}
			}
			if verdicts[verdict]++; verdict == compat.MayBreak {
				t.Logf("seed %d may break %s:\n%s\n%s", seed, direction, texts[0], texts[1])
			}
			if verdict != "safe" {
				continue
			}
			tables := table.New()
			from, to := roots[i].Node, roots[1-i].Node
			sampler, w := sample.New(tables, seed), &writer{dice: d, root: schemas[i], respell: true}
			samples := 10
			for n := range 60 {
				document := encode(d, w.document(schemas[n/2%2], 1+n%2))
				if n < samples {
					if v, ok := sampler.Value(from); ok {
						document = v.JSON()
					} else {
						samples = 0
					}
				}
				if impl.Validate(tables.Schema(from), document) == nil && impl.Validate(tables.Schema(to), document) != nil {
					t.Fatalf("seed %d is called safe %s, but for %s:\n%s\n%s", seed, direction, document, texts[0], texts[1])
				}
			}
		}
	}
	t.Log(verdicts)
	if decided := verdicts["safe"] + verdicts[compat.Breaking]; verdicts["safe"] < decided/10 || verdicts[compat.Breaking] < decided/10 || verdicts[compat.MayBreak] > decided/20 {
		t.Errorf("too many pairs have one verdict, or none: %v", verdicts)
	}
}
