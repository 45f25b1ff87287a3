package ts_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/internal/nodetool"
)

// project generates testdata/order.schema.json into a folder that also has the programs of testdata.
func project(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	result, err := gen.Generate(gen.Config{Outputs: []gen.Output{{
		Schemas: []string{filepath.Join(dir, "order.schema.json")}, TS: gen.TSOutput{Dir: filepath.Join(dir, "order")},
	}}})
	if err != nil {
		t.Fatal(err)
	}
	if err := result.Write(); err != nil {
		t.Fatal(err)
	}
	config, err := json.Marshal(map[string]any{"extends": filepath.Join(nodetool.Root(t), "tsconfig.json"), "include": []string{"."}})
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string][]byte{"tsconfig.json": config, "package.json": []byte(`{"type": "module"}`)} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func run(t *testing.T, dir, program string, arguments ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, arguments...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", filepath.Base(program), err, out)
	}
	return string(out)
}

func TestModule(t *testing.T) {
	dir := project(t)
	bundle := func(t *testing.T, arguments ...string) string {
		return run(t, dir, nodetool.Bin(t, "esbuild"), append(arguments, "--bundle", "--format=esm", "--log-level=error")...)
	}
	t.Run("types", func(t *testing.T) { run(t, dir, nodetool.Bin(t, "tsc")) })
	t.Run("lint", func(t *testing.T) {
		run(t, dir, nodetool.Bin(t, "oxlint"), "--config", filepath.Join(nodetool.Root(t), ".oxlintrc.json"), "order")
	})
	for _, name := range []string{"validators", "builders"} {
		t.Run(name, func(t *testing.T) {
			bundle(t, name+".ts", "--outfile="+name+".mjs")
			run(t, dir, nodetool.Node(t), name+".mjs")
		})
	}
	t.Run("one guard", func(t *testing.T) {
		code := bundle(t, "guard.ts")
		if !strings.Contains(code, "function isLine") {
			t.Errorf("the bundle lacks its guard:\n%s", code)
		}
		for _, other := range []string{"isOrder", "schema$", "Engine", "Builder", "Matcher", "isEmail"} {
			if strings.Contains(code, other) {
				t.Errorf("the bundle holds %s:\n%s", other, code)
			}
		}
	})
}
