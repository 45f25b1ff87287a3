package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

// readers has a command line for each way in which a command reads a file, here FILE.
var readers = []string{
	"generate --ts out FILE",
	"generate --check --go out FILE",
	"generate --config FILE",
	"validate FILE plain.json",
	"validate --format json FILE plain.json",
	"validate closed.json FILE",
	"example FILE",
	"export --for openai FILE",
	"diff plain.json FILE",
	"diff --format json plain.json FILE",
	"migrate go-jsonschema -p out -o out/out.go FILE",
	"migrate oapi-codegen -package out -o out/out.go FILE",
}

// runOn runs a command line in a new module that has one file of interest, and returns all that it printed.
func runOn(t *testing.T, line, name, content string) (output string, code int) {
	t.Helper()
	dir := t.TempDir()
	for file, text := range map[string]string{
		"go.mod": "module example.com/app\n", "plain.json": "{}", "closed.json": `{"additionalProperties": false}`, name: content,
	} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.Replace(args[i], "FILE", name, 1)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "schemagen", args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil || ctx.Err() != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func TestHostileTextStaysText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("file names cannot have control characters")
	}
	const name = "a\x1b[31m\n::error::##[x].json"
	const key = `"k\u001b[2J\u009b\u202e\r\n::error::##[y]"`
	steers := regexp.MustCompile(`(?m)[\x00-\x08\x0b-\x1f\x7f-\x9f\x{202e}]|^\s*::|##\[`)
	for _, schema := range []string{
		`{"type": "object", "required": [KEY], "properties": {KEY: {"description": KEY, "enum": [KEY], "minLength": 1, "default": 1}}}`,
		`{"properties": {KEY: {"type": KEY}}}`,
		`{"$ref": KEY}`,
		`{KEY: 1, KEY: 2}`,
	} {
		for _, line := range readers {
			output, _ := runOn(t, line, name, strings.ReplaceAll(schema, "KEY", key))
			if output == "" || steers.MatchString(output) {
				t.Errorf("%s on %s printed %.600q", line, schema, output)
			}
		}
	}
}

func TestFilesPastALimit(t *testing.T) {
	bomb := "a0: &a0 [" + strings.Repeat("x", 1<<16) + "]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	deep := strings.Repeat(`{"items": `, 5000) + "true" + strings.Repeat("}", 5000)
	for name, content := range map[string]string{"bomb.yaml": bomb, "deep.json": deep, "deep.yaml": deep} {
		want := regexp.MustCompile(`^` + name + `:\d+:\d+: .* the limit .*\n$`)
		for _, line := range readers {
			if output, code := runOn(t, line, name, content); code != 2 || !want.MatchString(output) {
				t.Errorf("%s on %s exited with %d and printed %.300q", line, name, code, output)
			}
		}
	}
}

func TestSchemasJustWithinTheLimits(t *testing.T) {
	nested := func(open, shut string, depth int) string {
		return strings.Repeat(open, depth) + `{"type": "string"}` + strings.Repeat(shut, depth)
	}
	var choices []string
	for i := range 20 {
		choices = append(choices, fmt.Sprintf(`{"oneOf": [
			{"properties": {"a%d": {"type": "string"}}, "required": ["a%[1]d"]},
			{"properties": {"b%[1]d": {"type": "string"}}, "required": ["b%[1]d"]}]}`, i))
	}
	for name, schema := range map[string]string{
		"lists.json":   nested(`{"type": "array", "items": `, "}", 990),
		"objects.json": nested(`{"type": "object", "properties": {"a": `, "}}", 490),
		"choices.json": `{"type": "object", "allOf": [` + strings.Join(choices, ",") + "]}",
	} {
		if output, code := runOn(t, "generate --go out --ts web FILE", name, schema); code != 0 {
			t.Errorf("%s: exited with %d and printed %.300q", name, code, output)
		}
	}
}
