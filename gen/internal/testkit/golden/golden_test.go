// Package golden tests the generator on the cases in testdata/golden at the top of the repository.
// docs/internals/testing.md describes their files.
package golden

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemagen-go/schemagen/gen/internal/testkit/harness"
)

var (
	update = flag.Bool("update", false, "rewrite the expected files")
	only   = flag.String("cases", "", "try only the cases, or the files of a suite, whose names match this `regexp`")
)

const (
	top       = "../../../.."
	goldenDir = top + "/testdata/golden"
)

// goldenCase is a folder of testdata/golden.
type goldenCase struct {
	harness.Case
	dir     string
	entries []*entry
}

func selection(t *testing.T) *regexp.Regexp {
	t.Helper()
	selected, err := regexp.Compile(*only)
	if err != nil {
		t.Fatal(err)
	}
	return selected
}

func TestGolden(t *testing.T) {
	folders, err := os.ReadDir(goldenDir)
	if err != nil {
		t.Fatal(err)
	}
	var goldens []*goldenCase
	var cases []*harness.Case
	for _, folder := range folders {
		if selection(t).MatchString(folder.Name()) {
			c, err := readCase(folder.Name())
			if err != nil {
				t.Fatalf("%s: %v", folder.Name(), err)
			}
			goldens, cases = append(goldens, c), append(cases, &c.Case)
		}
	}
	if len(cases) == 0 {
		t.Fatal("there is no such case")
	}
	var second []*harness.Case
	for _, c := range cases {
		if c.Config.Edition == 0 && len(c.Documents) > 0 {
			second = append(second, inSecondEdition(c))
		}
	}
	harness.Run(t, slices.Concat(cases, second), harness.Options{Mutations: 100})
	for _, c := range second {
		t.Run(c.Name, func(t *testing.T) {
			if c.Err != nil {
				t.Fatal(c.Err)
			}
			for _, fault := range c.AllFaults() {
				t.Error(fault)
			}
		})
	}
	for _, c := range goldens {
		t.Run(c.Name, c.check)
	}
}

// inSecondEdition returns a copy of a case that must give the same verdicts. Its files are not kept.
func inSecondEdition(c *harness.Case) *harness.Case {
	copied := &harness.Case{Name: c.Name + "-2", Config: c.Config}
	copied.Config.Edition = 2
	copied.Config.Outputs = slices.Clone(c.Config.Outputs)
	for i := range copied.Config.Outputs {
		copied.Config.Outputs[i].TS.Open = true // or a document with unlisted members would not compile
	}
	for _, d := range c.Documents {
		document := *d
		copied.Documents = append(copied.Documents, &document)
	}
	return copied
}

func readCase(name string) (*goldenCase, error) {
	dir, err := filepath.Abs(filepath.Join(goldenDir, name))
	if err != nil {
		return nil, err
	}
	c := &goldenCase{Case: harness.Case{Name: name}, dir: dir}
	c.Config.Outputs = harness.OneSchema("*.schema.json")

	// The options are laid over those defaults.
	if options, err := os.ReadFile(filepath.Join(dir, "options.json")); err == nil {
		dec := json.NewDecoder(bytes.NewReader(options))
		dec.DisallowUnknownFields()
		if err := dec.Decode(&c.Config); err != nil {
			return nil, err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for i, o := range c.Config.Outputs {
		var paths []string
		for _, pattern := range o.Schemas {
			glob, _, _ := strings.Cut(pattern, "#")
			fragment := pattern[len(glob):]
			matches, err := fs.Glob(os.DirFS(dir), glob)
			if err != nil || len(matches) == 0 {
				return nil, fmt.Errorf("no file matches %s", glob)
			}
			for _, match := range matches {
				paths = append(paths, filepath.Join(dir, match)+fragment)
			}
		}
		c.Config.Outputs[i].Schemas = paths
	}

	text, err := os.ReadFile(filepath.Join(dir, documentsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return nil, err
	}
	c.entries, err = parseEntries(string(text))
	for _, e := range c.entries {
		c.Documents = append(c.Documents, &e.Document)
	}
	return c, err
}

func (c *goldenCase) check(t *testing.T) {
	switch {
	case c.Err != nil && len(c.Documents) > 0:
		t.Fatal(c.Err)
	case c.Err == nil && len(c.Documents) == 0:
		t.Fatalf("the schema is accepted, so the case needs a %s", documentsFile)
	}
	for _, fault := range append(c.AllFaults(), wordingFaults(c.entries)...) {
		t.Error(fault)
	}

	got := map[string]string{}
	for name, content := range c.Files {
		got["want/"+name] = content
	}
	var diagnostics strings.Builder
	for _, warning := range c.Warnings {
		fmt.Fprintln(&diagnostics, "warning:", warning)
	}
	if c.Err != nil {
		fmt.Fprintln(&diagnostics, c.Err)
	}
	if diagnostics.Len() > 0 {
		got["want/diagnostics.txt"] = strings.ReplaceAll(diagnostics.String(), c.dir+string(filepath.Separator), "")
	}
	if len(c.entries) > 0 {
		got[documentsFile] = formatEntries(c.entries)
	}

	stale, err := filesBelow(c.dir, "want")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(got)) {
		expectFile(t, filepath.Join(c.dir, name), got[name])
	}
	for _, name := range stale {
		if _, ok := got[name]; ok {
			continue
		}
		if !*update {
			t.Errorf("%s is no longer generated; run with -update", name)
		} else if err := os.Remove(filepath.Join(c.dir, name)); err != nil {
			t.Error(err)
		}
	}
}

// filesBelow lists the files in a folder of dir, if there is one, by their paths from dir.
func filesBelow(dir, folder string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return names, err
}

// expectFile compares a file with what it should hold, or under -update rewrites it.
func expectFile(t *testing.T, path, got string) {
	t.Helper()
	want, err := os.ReadFile(path)
	switch {
	case err == nil && string(want) == got:
	case *update:
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(got), 0o666)); err != nil {
			t.Error(err)
		}
	case err != nil:
		t.Errorf("%v; run with -update", err)
	default:
		t.Errorf("%s differs (-want +got); if that is intended, run with -update:\n%s", path, cmp.Diff(string(want), got))
	}
}
