package harness

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
)

const module = "example.com/golden"

var keep = flag.String("keep", "", "make the scratch module in a new folder below `DIR`, and leave it there")

//go:embed testdata/driver
var drivers embed.FS

// Options steers Run.
type Options struct {
	// Mutations is how many times each valid document's Go value is changed at random and validated.
	Mutations int
}

// workspace is the scratch module.
type workspace struct {
	Options
	dir string
}

// job asks a driver about one document.
type job struct {
	Case      string
	Text      []byte
	Mutations int
}

// Run generates, compiles and tries the cases, and notes in them what it finds. It fails the test
// only if it cannot do so.
func Run(t *testing.T, cases []*Case, o Options) {
	w := &workspace{Options: o, dir: t.TempDir()}
	if *keep != "" {
		var err error
		w.dir, err = os.MkdirTemp(*keep, "scratch")
		if err != nil {
			t.Fatal(err)
		}
		t.Log("the scratch module is", w.dir)
	}
	w.write(t, "go.mod", "module "+module+"\n\ngo 1.24\n")

	shared := map[string]string{}
	var generated []*Case
	for _, c := range cases {
		c.Err = w.generate(c, shared)
		if c.Err != nil {
			continue
		}
		for name, content := range c.Files {
			w.write(t, c.Name+"/"+name, content)
		}
		generated = append(generated, c)
	}
	if len(generated) == 0 {
		return
	}
	for name, content := range shared {
		w.write(t, name, content)
	}
	// Subtests, so that one language can be skipped or selected.
	t.Run("go", func(t *testing.T) { w.runGo(t, generated) })
	t.Run("ts", func(t *testing.T) { w.runTS(t, generated) })
	for _, c := range generated {
		compare(c)
		w.checkReplies(t, c)
	}
}

// generate fills in the case's files, and adds those of the runtimes to shared.
func (w *workspace) generate(c *Case, shared map[string]string) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	config := c.Config
	config.GoRuntime, config.TSRuntime = filepath.Join(w.dir, "schemart"), filepath.Join(w.dir, "schemart-ts")
	config.Outputs = slices.Clone(config.Outputs)
	for i := range config.Outputs {
		o := &config.Outputs[i]
		o.Go.Dir, o.TS.Dir = filepath.Join(w.dir, c.Name, o.Go.Dir), filepath.Join(w.dir, c.Name, o.TS.Dir)
	}
	result, err := gen.Generate(config)
	if err != nil {
		return errors.New(strings.ReplaceAll(err.Error(), filepath.Join(w.dir, c.Name)+string(filepath.Separator), ""))
	}
	c.Files, c.Warnings = map[string]string{}, result.Warnings
	for _, f := range result.Files {
		path, err := filepath.Rel(w.dir, f.Path)
		if err != nil {
			return err
		}
		path = filepath.ToSlash(path)
		if name, own := strings.CutPrefix(path, c.Name+"/"); own {
			c.Files[name] = string(f.Content)
		} else {
			shared[path] = string(f.Content)
		}
	}
	return nil
}

func (w *workspace) write(t *testing.T, name, content string) {
	t.Helper()
	path := filepath.Join(w.dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func (w *workspace) copyDriver(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		content, err := drivers.ReadFile("testdata/driver/" + name)
		if err != nil {
			t.Fatal(err)
		}
		w.write(t, "driver/"+name, string(content))
	}
}

func (w *workspace) command(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = w.dir
	cmd.Env = append(os.Environ(), "GOWORK=off", "GOFLAGS=")
	return cmd
}

// check runs a compiler. It notes each complaint in the case whose file it names, and returns those cases.
func (w *workspace) check(t *testing.T, cases []*Case, program string, args ...string) map[*Case]bool {
	t.Helper()
	out, err := w.command(t, program, args...).CombinedOutput()
	if err == nil {
		return nil
	}
	blamed := map[*Case]bool{}
	for line := range strings.Lines(string(out)) {
		if strings.HasPrefix(line, "#") || strings.TrimLeft(line, " \t") != line {
			continue // a package's heading, or the rest of a message
		}
		folder, _, _ := strings.Cut(filepath.ToSlash(strings.TrimPrefix(line, "vet: ")), "/")
		i := slices.IndexFunc(cases, func(c *Case) bool { return c.Name == folder })
		if i < 0 {
			t.Fatalf("%s: %v\n%s", program, err, out)
		}
		blamed[cases[i]] = true
		cases[i].Faults = append(cases[i].Faults, strings.TrimSpace(line))
	}
	if len(blamed) == 0 {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return blamed
}

// drive hands the documents to a driver, and returns what it says of each.
func (w *workspace) drive(t *testing.T, cases []*Case, cmd *exec.Cmd) map[*Document]*Outcome {
	t.Helper()
	jobs := []job{}
	var documents []*Document
	for _, c := range cases {
		for _, d := range c.Documents {
			text := append([]byte{}, d.Text...) // not nil, which would be sent as null
			jobs = append(jobs, job{c.Name, text, w.Mutations})
			documents = append(documents, d)
		}
	}
	input, err := json.Marshal(jobs)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	out, err := cmd.Output()
	var outcomes []*Outcome
	if err := cmp.Or(err, json.Unmarshal(out, &outcomes)); err != nil || len(outcomes) != len(jobs) {
		t.Fatalf("the driver gave %d of %d outcomes: %v\n%.4000s", len(outcomes), len(jobs), err, &stderr)
	}
	byDocument := map[*Document]*Outcome{}
	for i, d := range documents {
		byDocument[d] = outcomes[i]
	}
	return byDocument
}

// source joins the case's files in a folder, in the order of their names.
func (c *Case) source(dir string) string {
	var names []string
	for name := range c.Files {
		if strings.HasPrefix(name, dir+"/") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	var all strings.Builder
	for _, name := range names {
		all.WriteString(c.Files[name])
	}
	return all.String()
}
