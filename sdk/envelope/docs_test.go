package envelope_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestGuideShowsCodeThatRuns(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }

	code := words(read("example_test.go") + read("example_repair_test.go") + read("example_tools_test.go") + read("../workflow/example_test.go"))
	for _, page := range []string{"docs/guides/agents.md", "docs/reference/sdk.md"} {
		snippets := regexp.MustCompile("(?s)```go\\s(.*?)```").FindAllStringSubmatch(read("../../"+page), -1)
		if len(snippets) == 0 {
			t.Errorf("%s has no Go", page)
		}
		for _, snippet := range snippets {
			if !strings.Contains(code, words(snippet[1])) {
				t.Errorf("%s has code that is in no example:\n%s", page, snippet[1])
			}
		}
	}
}
