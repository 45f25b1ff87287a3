package promises

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

func TestFlags(t *testing.T) {
	tool := filepath.Join(t.TempDir(), "schemagen")
	if out, err := exec.Command("go", "build", "-o", tool, module+"/cmd/schemagen").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	find := func(pattern string, args ...string) (found []string) {
		help, err := exec.Command(tool, append([]string{"help"}, args...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(help), -1) {
			found = append(found, m[1])
		}
		return found
	}
	var lines []string
	for _, command := range find(`(?m)^  ([a-z]+)  +[A-Z]`) {
		for _, flag := range find(`(?m)^  (?:-\w, |    )(--[a-z-]+)`, command) {
			lines = append(lines, command+" "+flag)
		}
	}
	onlyGrows(t, "flags.txt", lines)
}
