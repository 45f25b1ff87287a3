package golden

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// engineCalls are the ways in which generated code reaches an engine. The first that fits a call names it.
var engineCalls = []struct {
	extension, how string
	call           *regexp.Regexp
}{
	{".go", "if a scan finds items alike", regexp.MustCompile(`at\.Confirms\([^,]+, impl\.UniqueItems\)`)},
	{".go", "after a test of its own fails", regexp.MustCompile(`\|\|\s+at\.Confirms\(`)},
	{".go", "if trials are given up", regexp.MustCompile(`\bd\.Choose\(|impl\.Try\(`)},
	{".go", "for a value that is no object", regexp.MustCompile(`\bd\.NonObject\(`)},
	{".go", "always", regexp.MustCompile(`\.(Confirms|Verify|Matches|ChooseOne|ChooseAny)\(`)},
	{".ts", "after a test of its own fails", regexp.MustCompile(`\(value\) &&\s+!engine\.accepts\(`)},
	{".ts", "always", regexp.MustCompile(`\bengine\.\w+\(`)},
}

// TestEngineCalls counts the places in the goldens where a parser or a guard reaches the engine, which is
// several times slower than their own code. So a change that adds one shows in a diff.
func TestEngineCalls(t *testing.T) {
	names, err := filesBelow(goldenDir, ".")
	if err != nil {
		t.Fatal(err)
	}
	var list strings.Builder
	totals := make([]int, len(engineCalls))
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(goldenDir, name))
		if err != nil {
			t.Fatal(err)
		}
		for i, kind := range engineCalls {
			count := len(kind.call.FindAll(content, -1))
			if path.Ext(name) != kind.extension || count == 0 {
				continue
			}
			content = kind.call.ReplaceAll(content, nil)
			totals[i] += count
			fmt.Fprintf(&list, "%s: %d %s\n", name, count, kind.how)
		}
	}
	list.WriteString("\n")
	for i, kind := range engineCalls {
		fmt.Fprintf(&list, "all *%s: %d %s\n", kind.extension, totals[i], kind.how)
	}
	expectFile(t, top+"/testdata/engine-calls.txt", list.String())
}
