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

	code := words(read("example_test.go") + read("../workflow/example_test.go") + read("../../examples/mcp/server.go"))
	snippets := regexp.MustCompile("(?s)```go\\s(.*?)```").FindAllStringSubmatch(read("../../docs/guides/agents.md"), -1)
	if len(snippets) == 0 {
		t.Error("docs/guides/agents.md has no Go")
	}
	for _, snippet := range snippets {
		if !strings.Contains(code, words(snippet[1])) {
			t.Errorf("docs/guides/agents.md has code that is in no example:\n%s", snippet[1])
		}
	}
}
