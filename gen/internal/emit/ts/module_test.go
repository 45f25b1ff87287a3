package ts_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/internal/nodetool"
)

func generate(t *testing.T, dir, name string) {
	t.Helper()
	generateEdition(t, dir, name, 1)
}

func generateEdition(t *testing.T, dir, name string, edition int, exports ...string) {
	t.Helper()
	result, err := gen.Generate(gen.Config{Edition: edition, Outputs: []gen.Output{{
		Schemas: []string{filepath.Join(dir, name+".schema.json")}, TS: gen.TSOutput{Dir: filepath.Join(dir, name)},
		Export: exports,
	}}})
	if err != nil {
		t.Fatal(err)
	}
	if err := result.Write(); err != nil {
		t.Fatal(err)
	}
}

// objectWith returns the schema of an object with many members: m0, which is required, m1 and so on.
func objectWith(members int) string {
	properties := []string{`"🌲": {"type": "string"}`}
	for i := range members {
		properties = append(properties, fmt.Sprintf(`"m%d": {"type": "integer", "minimum": %d}`, i, i%2))
	}
	return `{"type": "object", "required": ["m0"], "properties": {` + strings.Join(properties, ", ") + `}}`
}

// project generates the schemas of testdata into a folder that also has its programs.
func project(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	generate(t, dir, "order")
	generate(t, dir, "dialects")
	generate(t, dir, "forms")
	generateEdition(t, dir, "tree", 2)
	generateEdition(t, dir, "route", 2)
	generateEdition(t, dir, "ticket", 2, "openai", "tool")
	generate(t, dir, "account")
	write(t, dir, "wide.schema.json", `{"$defs": {"wide": `+objectWith(20)+`, "huge": `+objectWith(300)+`}}`)
	generate(t, dir, "wide")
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
	// This only ends a run whose cost has grown out of bounds.
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, arguments...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", filepath.Base(program), err, out)
	}
	return string(out)
}

func TestModule(t *testing.T) {
	dir := project(t)
	if err := os.CopyFS(filepath.Join(dir, "node_modules", "yaml"), os.DirFS(nodetool.Package(t, "yaml"))); err != nil {
		t.Fatal(err)
	}
	bundle := func(t *testing.T, arguments ...string) string {
		return run(t, dir, nodetool.Bin(t, "esbuild"), append(arguments, "--bundle", "--format=esm", "--log-level=error")...)
	}
	t.Run("types", func(t *testing.T) { run(t, dir, nodetool.Bin(t, "tsc")) })
	t.Run("types where an optional member may be undefined", func(t *testing.T) {
		run(t, dir, nodetool.Bin(t, "tsc"), "--exactOptionalPropertyTypes", "false")
	})
	t.Run("lint", func(t *testing.T) {
		run(t, dir, nodetool.Bin(t, "oxlint"), "--config", filepath.Join(nodetool.Root(t), ".oxlintrc.json"), "order", "dialects", "forms", "wide", "tree", "route", "account")
	})
	program := func(t *testing.T, name string) string {
		bundle(t, name+".ts", "--outfile="+name+".mjs")
		return run(t, dir, nodetool.Node(t), "--max-old-space-size=512", name+".mjs")
	}
	for _, name := range []string{"validators", "builders", "standard", "extract", "repair", "hostile", "forms", "edition2", "secrets", "layers", "copies"} {
		t.Run(name, func(t *testing.T) { program(t, name) })
	}
	t.Run("without __proto__", func(t *testing.T) {
		bundle(t, "edition2.ts", "--outfile=hardened.mjs")
		run(t, dir, nodetool.Node(t), "--disable-proto=throw", "hardened.mjs")
	})
	t.Run("dialects", func(t *testing.T) { checkDialects(t, program(t, "dialects")) })
	t.Run("one schema", func(t *testing.T) {
		write(t, dir, "one.ts", `export { CardSchema } from "./order/index.js";`)
		if code := bundle(t, "one.ts"); strings.Count(code, "function json$") != 1 || strings.Contains(code, "isOrder") {
			t.Errorf("the bundle holds more than one schema:\n%s", code)
		}
	})
	t.Run("one guard", func(t *testing.T) {
		code := bundle(t, "guard.ts")
		if !strings.Contains(code, "function isLine") {
			t.Errorf("the bundle lacks its guard:\n%s", code)
		}
		for _, other := range []string{"isOrder", "schema$", "Engine", "Builder", "Matcher", "isEmail", "json$", "standard", "extract", "feedback"} {
			if strings.Contains(code, other) {
				t.Errorf("the bundle holds %s:\n%s", other, code)
			}
		}
	})
}

// TestBundles imports one name at a time through index.ts. Each optional part of the runtime is known by a function.
func TestBundles(t *testing.T) {
	dir := project(t)
	parts := []string{
		"faultsOf", "parseJson", "markSecrets", "redact", "logic", "contains", "unevaluated", "toDraft07", "extract", "feedback", "canonicalJson",
		"readLayer", "filledIn",
		"repair", "tolerant", "retry", "newStream",
	}
	for _, test := range []struct {
		folder, name string
		want         []string
	}{
		{"account", "isAccount", nil},
		{"account", "validateWord", []string{"faultsOf"}},
		{"account", "parseWord", []string{"faultsOf", "parseJson"}},
		{"account", "WordSchema", []string{"faultsOf", "toDraft07"}},
		{"account", "validateKey", []string{"faultsOf", "markSecrets"}},
		{"account", "redactKey", []string{"markSecrets", "redact"}},
		{"account", "validateAccount", []string{"faultsOf", "markSecrets", "logic"}},
		{"route", "validateRoute", []string{"faultsOf", "logic", "unevaluated"}},
		{"tree", "extract", []string{"parseJson", "extract"}},
		{"tree", "repair", []string{"faultsOf", "parseJson", "repair"}},
		{"tree", "tolerant", []string{"faultsOf", "parseJson", "tolerant"}},
		{"tree", "retry", []string{"faultsOf", "parseJson", "feedback", "retry"}},
		{"tree", "newStream", []string{"faultsOf", "parseJson", "newStream"}},
		{"tree", "feedback", []string{"feedback"}},
		{"tree", "canonicalJson", []string{"canonicalJson"}},
		{"tree", "merge", []string{"faultsOf", "parseJson", "readLayer"}},
		{"tree", "withDefaults", []string{"faultsOf", "filledIn"}},
	} {
		write(t, dir, "entry.ts", fmt.Sprintf(`export { %s } from "./%s/index.js";`, test.name, test.folder))
		code := run(t, dir, nodetool.Bin(t, "esbuild"), "entry.ts", "--bundle", "--format=esm", "--log-level=error")
		held := slices.DeleteFunc(slices.Clone(parts), func(part string) bool {
			return !regexp.MustCompile(`(?m)^(async )?function\*? ` + part + `\d*\(`).MatchString(code)
		})
		if !slices.Equal(held, test.want) {
			t.Errorf("a bundle of %s holds %v, want %v", test.name, held, test.want)
		}
	}

	// A part that the list above does not know still shows here, if loading it does anything.
	for _, folder := range []string{"order", "tree"} {
		write(t, dir, "entry.ts", fmt.Sprintf(`import "./%s/index.js";`, folder))
		if code := run(t, dir, nodetool.Bin(t, "esbuild"), "entry.ts", "--bundle", "--format=esm", "--minify", "--log-level=error"); code != "" {
			t.Errorf("a bundle that uses nothing of %s holds:\n%s", folder, code)
		}
	}
}

func TestNewerRuntimeIsKept(t *testing.T) {
	dir := project(t)
	runtime := filepath.Join(dir, "order", "schemart")
	current, level := read(t, runtime, "guard.ts"), read(t, runtime, "errors.ts")
	for _, newer := range []bool{true, false} {
		write(t, runtime, "guard.ts", current+"// changed\n")
		if write(t, runtime, "errors.ts", level); newer {
			write(t, runtime, "errors.ts", level+"export const level999 = true;\n")
		}
		if err := os.Remove(filepath.Join(runtime, "standard.ts")); err != nil {
			t.Fatal(err)
		}
		generate(t, dir, "order")
		if kept := read(t, runtime, "guard.ts") != current; kept != newer || read(t, runtime, "standard.ts") == "" {
			t.Errorf("newer: %v, kept: %v", newer, kept)
		}
	}
}
