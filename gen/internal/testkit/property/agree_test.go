// Package property tests the generator on random schemas. Each schema comes from a seed of its own.
package property

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/gen/internal/testkit/harness"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first schema; each further one takes the next")
	schemas   = flag.Uint64("schemas", 40, "how many random schemas to try")
)

// Of so many candidates, each schema keeps at most so many documents of each verdict.
const candidates, perVerdict = 300, 25

// longest bounds a document's bytes, since the oracle's time can be exponential in their nesting.
const longest = 250

func writeSchema(t *testing.T, dir, name string, text []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, text, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// TestAgreement holds the generated Go and TypeScript, and the engine, to the oracle's verdicts. Odd seeds
// get the second edition.
func TestAgreement(t *testing.T) { agree(t, randomSchema) }

// TestPlannedChecks does the same for schemas that are dense in what generated code decides by itself.
func TestPlannedChecks(t *testing.T) { agree(t, plannedSchema) }

func agree(t *testing.T, draw func(dice) object) {
	var cases []*harness.Case
	texts, counts := map[*harness.Case][]byte{}, map[harness.Verdict]int{}
	for seed := *firstSeed; seed < *firstSeed+*schemas; seed++ {
		c, text := randomCase(t, seed, draw)
		for _, d := range c.Documents {
			counts[d.Want]++
		}
		cases, texts[c] = append(cases, c), text
	}
	t.Logf("%d schemas; documents: %v", len(cases), counts)

	harness.Run(t, cases, harness.Options{Mutations: 20})
	replies, recovered := map[string]int{}, map[string]int{}
	for _, c := range cases {
		for _, d := range c.Documents {
			if d.Go != nil {
				for target := range d.Go.Replies {
					replies[target]++
				}
				for name, reading := range d.Go.Readings {
					if reading.Accepted && d.Want == harness.Invalid {
						recovered[name]++
					}
				}
			}
		}
		faults := c.AllFaults()
		if c.Err != nil {
			faults = append(faults, c.Err.Error())
		}
		if len(faults) > 0 {
			t.Errorf("%s has %d faults: %s\n%s", c.Name, len(faults), texts[c], strings.Join(faults[:min(3, len(faults))], "\n"))
		}
	}
	t.Logf("invalid documents that were recovered: %v", recovered)
	if len(recovered) < 2 && len(cases) > 20 {
		t.Error("Repair and Tolerant have not both recovered a document")
	}
	t.Logf("documents that went through a wrapper and back: %v", replies)
	if len(replies) == 0 && len(cases) > 5 {
		t.Error("no wrapper has encoded a document")
	}
}

// randomCase returns a seed's case and its schema. Many random schemas contradict themselves, which
// tests little, so most seeds draw again until they have several valid documents.
func randomCase(t *testing.T, seed uint64, draw func(dice) object) (*harness.Case, []byte) {
	t.Helper()
	d, dir := newDice(seed), t.TempDir()
	for {
		schema := draw(d)
		text := encode(d, schema)
		path := writeSchema(t, dir, "root.json", text)
		oracle, err := harness.Oracle(path, gen.Dialect{})
		if err != nil {
			t.Fatalf("seed %d: %s\n%v", seed, text, err)
		}
		c := &harness.Case{Name: fmt.Sprint("seed", seed), Config: gen.Config{Outputs: harness.OneSchema(path), ExactNumbers: d.oneIn(8)}}
		c.Config.Edition = int(1 + seed%2)
		c.Config.Outputs[0].TS.Open = true // or a document with unlisted members would not compile
		w := &writer{dice: d, root: schema, respell: schema["$schema"] != drafts[4]}
		// TypeScript rounds a schema's numbers too, and these become numbers that documents have.
		rounded := bytes.Contains(text, []byte("0.99999999999999999999")) || bytes.Contains(text, []byte("1e-400"))
		seen, kept := map[string]bool{}, map[harness.Verdict]int{}
		for range candidates {
			plain := encode(d, w.document(schema, 1+d.IntN(3)))
			if len(plain) > longest || seen[string(plain)] {
				continue
			}
			seen[string(plain)] = true
			document := respace(d, plain)
			if verdict := oracle(document).Verdict; kept[verdict] < perVerdict {
				kept[verdict]++
				c.Documents = append(c.Documents, &harness.Document{Text: document, Want: verdict, NotTS: rounded || isHard(plain), MayBeRange: isHard(plain)})
			}
		}
		// A root that refuses nothing may be no more than a holder of definitions, and have no type.
		if kept[harness.Invalid] > 0 && (kept[harness.Valid] >= 10 || d.oneIn(10)) {
			c.Config.Outputs[0].Export = targetsFor(seed, path)
			// With dice of its own, this leaves the rest of a seed's case as it is.
			spoiled := sloppy(newDice(seed), oracle, c.Documents)
			c.Documents = append(c.Documents, damaged(t, d, path, c.Documents, !w.respell)...)
			c.Documents = append(c.Documents, spoiled...)
			if root, library, ok := split(d, schema); ok && d.oneIn(2) {
				writeSchema(t, dir, "root.json", root)
				c.Config.Outputs = append(c.Config.Outputs, gen.Output{
					Schemas: []string{writeSchema(t, dir, "library.json", library)}, Go: gen.GoOutput{Dir: "library"}, TS: gen.TSOutput{Dir: "library", Open: true},
				})
				c.Config.Outputs[1].Edition = int(1 + seed/2%2)
				text = fmt.Appendf(root, " with library.json: %s", library)
			}
			return c, text
		}
	}
}

// targetsFor returns the strict targets and one more, apart from those that cannot express the schema.
func targetsFor(seed uint64, path string) []string {
	return slices.DeleteFunc([]string{"openai", "anthropic", []string{"tool", "mcp", "gemini"}[seed%3]}, func(target string) bool {
		_, _, err := gen.Export(path, gen.Dialect{}, target)
		return err != nil
	})
}

// split moves a schema's definitions to a file for another package, unless they refer to the root.
func split(d dice, schema object) (root, library []byte, ok bool) {
	for _, container := range []string{"$defs", "definitions"} {
		if schema[container] == nil {
			continue
		}
		library = encode(d, object{"$schema": schema["$schema"], container: schema[container]})
		rest := maps.Clone(schema)
		delete(rest, container)
		root = bytes.ReplaceAll(encode(d, rest), []byte(`"#/`), []byte(`"library.json#/`))
		return root, library, !bytes.Contains(library, []byte(`"#"`))
	}
	return nil, nil, false
}

// damaged returns copies of documents with a fault in their text, or a number as draft 4 would not
// have it. JSON.parse and the oracle forgive some of those, so the engine gives the verdicts.
func damaged(t *testing.T, d dice, path string, documents []*harness.Document, draft4 bool) (all []*harness.Document) {
	t.Helper()
	engine, err := harness.Engine(path, gen.Dialect{})
	if err != nil {
		t.Fatal(err)
	}
	for _, document := range documents {
		text := damage(d, document.Text)
		// In draft 4, a float64 cannot hold 1.0 where 1 would get another verdict.
		mayBeRange := isHard(text) || draft4 && bytes.Contains(text, []byte(".0"))
		all = append(all, &harness.Document{Text: text, Want: engine(text).Verdict, NotTS: true, NotOracle: true, MayBeRange: mayBeRange})
	}
	return all
}
