package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"github.com/schemagen-go/schemagen/gen"
)

// check prints what writing a result would change.
func check(result *gen.Result) error {
	drifts, err := result.Check()
	if err != nil || len(drifts) == 0 {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	for _, d := range drifts {
		for line := range strings.Lines(d.Diff()) {
			// Tabs and the CR of a CRLF are kept, or the diff would not apply.
			text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
			ending := strings.TrimSuffix(line[len(text):], "\n")
			cells := strings.Split(text, "\t")
			for i, cell := range cells {
				cells[i] = inert(cell)
			}
			_, _ = fmt.Fprintln(out, strings.Join(cells, "\t")+ending) // Flush returns the error
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "schemagen: the generated code is out of date; run the same command without --check")
	return errFinding
}
