package promises

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
)

// The tests of ./frozen run its old generated code on today's runtime. This runs them again on what
// the generator writes today.
func TestFrozenProgramOnNewCode(t *testing.T) {
	result, err := gen.Generate(gen.Config{GoRuntime: gen.RuntimeImport, Outputs: []gen.Output{
		{Schemas: []string{"frozen/shop.schema.json"}, Go: gen.GoOutput{Dir: "frozen"}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	old, err := filepath.Glob(filepath.Join(here, "frozen", "shop_*.go"))
	if err != nil || len(old) == 0 {
		t.Fatal("no frozen code: ", err)
	}
	dir, replace := t.TempDir(), map[string]string{}
	write := func(name string, content []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	for _, path := range old {
		replace[path] = ""
	}
	for _, f := range result.Files {
		if filepath.Ext(f.Path) == ".go" {
			replace[filepath.Join(here, f.Path)] = write(filepath.Base(f.Path), f.Content)
		}
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "test", "-vet=off", "-overlay", write("overlay.json", overlay), "./frozen").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
