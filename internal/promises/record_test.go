package promises

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "at a release, add what is new to the records; nothing is ever taken out")

const module = "github.com/schemagen-go/schemagen"

// onlyGrows fails for each line of a record that is not among the current ones, or among those that
// are also true but not worth recording.
func onlyGrows(t *testing.T, record string, current []string, alsoTrue ...string) {
	t.Helper()
	path := filepath.Join("testdata", record)
	if *update {
		earlier, err := os.ReadFile(path)
		if err != nil && !os.IsNotExist(err) {
			t.Fatal(err)
		}
		all := slices.Concat(lines(earlier), current)
		slices.Sort(all)
		write(t, path, []byte(strings.Join(slices.Compact(all), "\n")+"\n"))
	}
	recorded := lines(read(t, path))
	if len(recorded) == 0 {
		t.Fatalf("%s records nothing", path)
	}
	for _, line := range recorded {
		if !slices.Contains(current, line) && !slices.Contains(alsoTrue, line) {
			t.Errorf("gone or changed, which breaks programs: %s", line)
		}
	}
}

func lines(text []byte) []string {
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

// filesBelow returns the files that end in suffix, with slashes and relative to dir.
func filesBelow(t *testing.T, dir, suffix string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, suffix) {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return path
}
