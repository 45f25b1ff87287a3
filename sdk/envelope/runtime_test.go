package envelope_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
)

const module = "github.com/schemagen-go/schemagen"

func goCommand(t *testing.T, arguments ...string) string {
	t.Helper()
	out, err := exec.Command("go", arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", arguments[0], err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestImportsOnlyTheStandardLibrary(t *testing.T) {
	// The runtime, whose engine a stream needs, has only the standard library too.
	for _, path := range strings.Fields(goCommand(t, "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}")) {
		if !strings.HasPrefix(path, module+"/sdk/envelope") && !strings.HasPrefix(path, module+"/schemart") {
			t.Errorf("depends on %s", path)
		}
	}
}

// enterModule moves the test into a copy of a folder, as a module that may import this one.
func enterModule(t *testing.T, folder string) {
	t.Helper()
	root, version, _ := strings.Cut(goCommand(t, "list", "-m", "-f", "{{.Dir}}\n{{.GoVersion}}", module), "\n")
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	t.Setenv("GOWORK", "off")
	goMod := fmt.Sprintf("module example.com/own\ngo %s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", version, module, root)
	if err := os.WriteFile("go.mod", []byte(goMod), 0o666); err != nil {
		t.Fatal(err)
	}
}

func generate(t *testing.T, output gen.Output) {
	t.Helper()
	generated, err := gen.Generate(gen.Config{Outputs: []gen.Output{output}})
	if err == nil {
		err = generated.Write()
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestTypeWithItsOwnRuntime(t *testing.T) {
	enterModule(t, "testdata/ownruntime")
	generate(t, gen.Output{Schemas: []string{"tickets.schema.json"}, Go: gen.GoOutput{Dir: "tickets"}})
	if _, err := os.Stat(filepath.Join("tickets", "schemart", "schemart.go")); err != nil {
		t.Fatal(err)
	}

	want := strings.Join([]string{
		`200, 1 items, 0 violations, ""`,
		`422, 0 items, 2 violations, .*- /0/seat: .*- /1: .*`,
		`422, 0 items, 1 violations, .*- /0/seat: is outside .*`,
		`400, 0 items, 0 violations, .*malformed JSON at line 1.*`,
		`400, 0 items, 0 violations, .*cut off.*`,
		`413, 1 items, 0 violations, ""`,
		`413, 0 items, 0 violations, .*exceeds the limit.*`,
	}, "\n")
	if got := goCommand(t, "run", "."); !regexp.MustCompile("^" + want + "$").MatchString(got) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
