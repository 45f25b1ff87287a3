package promises

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/internal/nodetool"
)

const frozenTypeScript = "frozen/reach/ts"

// newCode returns what the generator writes today in the place of the frozen code.
func newCode(t *testing.T) []gen.File {
	t.Helper()
	shop := gen.Config{GoRuntime: gen.RuntimeImport, Outputs: []gen.Output{
		{Schemas: []string{"frozen/shop.schema.json"}, Go: gen.GoOutput{Dir: "frozen"}},
	}}
	files := generate(t, shop)
	for _, name := range filesBelow(t, "frozen", "/"+gen.ConfigFile) {
		config, err := gen.LoadConfig(filepath.Join("frozen", name))
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, generate(t, config)...)
	}
	return files
}

func isGenerated(content []byte) bool { return bytes.HasPrefix(content, []byte("// Code generated ")) }

func goTest(t *testing.T, flags ...string) {
	t.Helper()
	if out, err := exec.Command("go", append(append([]string{"test", "-vet=off"}, flags...), "./frozen/...")...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

// The tests of ./frozen run its old generated code on today's runtime. This runs them again on what
// the generator writes today.
func TestFrozenProgramOnNewCode(t *testing.T) {
	dir, replace := t.TempDir(), map[string]string{}
	for _, name := range filesBelow(t, "frozen", ".go") {
		if path := absolute(t, filepath.Join("frozen", name)); isGenerated(read(t, path)) {
			replace[path] = ""
		}
	}
	for i, f := range newCode(t) {
		if filepath.Ext(f.Path) == ".go" {
			stored := filepath.Join(dir, strconv.Itoa(i)+".go")
			write(t, stored, f.Content)
			replace[absolute(t, f.Path)] = stored
		}
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	if err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, "overlay.json"), overlay)
	goTest(t, "-overlay", filepath.Join(dir, "overlay.json"))
}

// newTypeScript returns a folder with the frozen program, and today's generated code and runtime.
func newTypeScript(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for _, f := range newCode(t) {
		if name, ok := strings.CutPrefix(absolute(t, f.Path), absolute(t, frozenTypeScript)); ok {
			write(t, filepath.Join(dir, name), f.Content)
		}
	}
	write(t, filepath.Join(dir, "program.ts"), read(t, frozenTypeScript+"/program.ts"))
	return dir
}

// runTypeScript runs the compiled program in a folder, with more variables in its environment.
func runTypeScript(t *testing.T, dir string, env ...string) {
	t.Helper()
	const script = `import { run } from "./program.js";
		import { readFileSync } from "node:fs";
		console.log(run(JSON.parse(readFileSync(0, "utf8"))).join("\n") || "ok");`
	node := exec.Command(nodetool.Node(t), "--input-type=module", "--eval", script)
	node.Dir = dir
	node.Env = append(node.Environ(), env...)
	node.Stdin = bytes.NewReader(read(t, "frozen/reach/documents.json"))
	if out, err := node.CombinedOutput(); err != nil || string(out) != "ok\n" {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestFrozenTypeScriptProgramOnNewCode(t *testing.T) {
	runTypeScript(t, compile(t, newTypeScript(t)))
}
