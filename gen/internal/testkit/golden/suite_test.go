package golden

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/gen/internal/testkit/harness"
)

var suite = flag.String("suite", "", "run the files of this `folder`, in the format of the JSON Schema Test Suite; "+
	"a relative path starts at the top of the repository")

// group is a schema with its tests, as the suite's files list them.
type group struct {
	Description string
	Schema      json.RawMessage
	Tests       []struct {
		Description string
		Data        json.RawMessage
		Valid       bool
	}

	file string
	harness.Case
}

// TestSuite runs a folder in the official suite's format: by default a small one of our own.
func TestSuite(t *testing.T) {
	dir := *suite
	if dir == "" {
		dir = "testdata/suite/tests/draft7"
	} else if !filepath.IsAbs(dir) {
		dir = filepath.Join(top, dir)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		t.Fatal(err)
	}
	groups := readSuite(t, dir)
	var cases []*harness.Case
	for _, g := range groups {
		cases = append(cases, &g.Case)
	}
	harness.Run(t, cases, harness.Options{})

	var inGo, inTS tally
	for _, g := range groups {
		if g.Err != nil {
			g.Faults = append(g.Faults, g.Err.Error())
		}
		for _, fault := range g.Faults {
			t.Errorf("%s: %s: %s", g.file, g.Description, fault)
		}
		for i, d := range g.Documents {
			inGo.add(d, d.Go)
			if !d.NotTS {
				inTS.add(d, d.TS)
			}
			for _, fault := range d.Faults {
				t.Errorf("%s: %s: %s: %s", g.file, g.Description, g.Tests[i].Description, fault)
			}
		}
	}
	t.Logf("%d schemas; Go passes %d of %d tests, TypeScript %d of %d", len(groups), inGo.passed, inGo.all, inTS.passed, inTS.all)
}

type tally struct{ passed, all int }

func (t *tally) add(d *harness.Document, got *harness.Outcome) {
	if t.all++; got != nil && got.Verdict == d.Want && len(got.Faults) == 0 {
		t.passed++
	}
}

// suiteConfig gives a folder the settings that its place in the suite calls for.
func suiteConfig(dir string) gen.Config {
	var below []string
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		draft, ok := strings.CutPrefix(filepath.Base(dir), "draft")
		if !ok || !slices.Contains([]string{"4", "6", "7", "2019-09", "2020-12"}, draft) {
			below = append(below, filepath.Base(dir))
			continue
		}
		return gen.Config{
			Dialect: gen.Dialect{
				Draft: draft, AnnotateFormats: len(below) == 0,
				Map: map[string]string{"http://localhost:1234/": filepath.Join(dir, "..", "..", "remotes")},
			},
			ExactNumbers: slices.Equal(below, []string{"optional"}),
		}
	}
	return gen.Config{}
}

func readSuite(t *testing.T, dir string) []*group {
	files, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	optional := filepath.Base(dir) == "optional"
	var all []*group
	for _, f := range files {
		name := f.Name()
		// The content keywords are annotations here, as the specification allows.
		if filepath.Ext(name) != ".json" || !selection(t).MatchString(name) || optional && name == "content.json" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		var groups []*group
		if err := json.Unmarshal(text, &groups); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		// JSON.parse drops the digits that these are about.
		notTS := optional && (name == "bignum.json" || name == "zeroTerminatedFloats.json")
		for _, g := range groups {
			path := filepath.Join(t.TempDir(), "root.json")
			if err := os.WriteFile(path, g.Schema, 0o666); err != nil {
				t.Fatal(err)
			}
			g.file, g.Name, g.Config = name, fmt.Sprint("group", len(all)), suiteConfig(dir)
			g.Config.Outputs = harness.OneSchema(path)
			g.Config.Outputs[0].Root = "Root"
			for _, test := range g.Tests {
				d := &harness.Document{Text: test.Data, Want: harness.Invalid, NotTS: notTS, NotOracle: true}
				if test.Valid {
					d.Want = harness.Valid
				}
				g.Documents = append(g.Documents, d)
			}
			all = append(all, g)
		}
	}
	if len(all) == 0 {
		t.Fatalf("%s has no tests", dir)
	}
	return all
}
