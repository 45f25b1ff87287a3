package harness

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/internal/nodetool"
)

var goRoot = regexp.MustCompile(`(?m)^func \((?:v )?(\S+)\) JSONSchema\(\)`)

// goWrapper matches a target and its wrapper, in the method JSONSchemaFor.
var goWrapper = regexp.MustCompile(`case "(\w+)":\s+return source(\S+), plan`)

// goParser returns the name of the function that parses the case's root.
func goParser(c *Case) (string, bool) {
	source := c.source(c.Config.Outputs[0].Go.Dir)
	root := goRoot.FindStringSubmatch(source)
	if root == nil {
		return "", false
	}
	parser := regexp.MustCompile(`(?m)^func (Parse\S+)\(data \[\]byte\) \(` + root[1] + `, error\)`).FindStringSubmatch(source)
	if parser == nil {
		return "", false
	}
	return parser[1], true
}

func (w *workspace) runGo(t *testing.T, cases []*Case) {
	// Optimising takes most of the compiler's time, and each function here runs a few times.
	const quickly = "-gcflags=" + module + "/...=-N -l -dwarf=false"
	broken := w.check(t, cases, "go", "build", quickly, "./...")
	cases = slices.DeleteFunc(slices.Clone(cases), func(c *Case) bool { return broken[c] })

	vet := []string{"vet", quickly, "./schemart/..."}
	var imports, entries strings.Builder
	var driven []*Case
	for i, c := range cases {
		vet = append(vet, "./"+c.Name+"/...")
		if len(c.Documents) == 0 {
			continue
		}
		parser, ok := goParser(c)
		if !ok {
			c.Faults = append(c.Faults, "the Go has no root with a parser")
			continue
		}
		fmt.Fprintf(&imports, "import p%d %q\n", i, module+"/"+c.Name+"/"+c.Config.Outputs[0].Go.Dir)
		fmt.Fprintf(&entries, "\t%q: entryOf(p%d.%s", c.Name, i, parser)
		for _, wrapper := range goWrapper.FindAllStringSubmatch(c.source(c.Config.Outputs[0].Go.Dir), -1) {
			fmt.Fprintf(&entries, ", wrapper{%q, p%d.%s{}}", wrapper[1], i, wrapper[2])
		}
		entries.WriteString("),\n")
		driven = append(driven, c)
	}
	w.check(t, cases, "go", vet...)

	w.copyDriver(t, "lenient.go", "main.go", "mutate.go", "same.go", "stream.go", "wrapper.go")
	w.write(t, "driver/cases.go", fmt.Sprintf("package main\n\n%s\nvar cases = map[string]entry{\n%s}\n", &imports, &entries))
	program := filepath.Join(w.dir, "driver.exe")
	// The driver also needs sdk/envelope, which the scratch module is too old to require.
	w.write(t, "driver.work", fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", nodetool.Root(t)))
	build := w.command(t, "go", "build", quickly, "-ldflags=-s -w", "-buildvcs=false", "-o", program, "./driver")
	build.Env = append(build.Env, "GOWORK="+filepath.Join(w.dir, "driver.work"))
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the driver: %v\n%s", err, out)
	}
	for d, outcome := range w.drive(t, driven, w.command(t, program)) {
		d.Go = outcome
	}
}
