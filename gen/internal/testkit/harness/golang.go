package harness

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var goRoot = regexp.MustCompile(`(?m)^func \((?:v )?(\S+)\) JSONSchema\(\)`)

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
		fmt.Fprintf(&entries, "\t%q: parserOf(p%d.%s),\n", c.Name, i, parser)
		driven = append(driven, c)
	}
	w.check(t, cases, "go", vet...)

	w.copyDriver(t, "main.go", "mutate.go", "same.go")
	w.write(t, "driver/cases.go", fmt.Sprintf("package main\n\n%s\nvar cases = map[string]parser{\n%s}\n", &imports, &entries))
	program := filepath.Join(w.dir, "driver.exe")
	w.check(t, nil, "go", "build", quickly, "-ldflags=-s -w", "-buildvcs=false", "-o", program, "./driver")
	for d, outcome := range w.drive(t, driven, w.command(t, program)) {
		d.Go = outcome
	}
}
