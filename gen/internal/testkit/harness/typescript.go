package harness

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/internal/nodetool"
)

// The root comes first in its module, and its three functions in this order.
var tsRoot = regexp.MustCompile(`(?ms)^export function (\S+)\(_?value: unknown\): _?value is (\S+) \{` +
	`.*?^export function (\S+)\(value: unknown\): Violation\[\].*?^export function (\S+)\(text: string\)`)

func (w *workspace) runTS(t *testing.T, cases []*Case) {
	node, tsc := nodetool.Node(t), nodetool.Bin(t, "tsc")
	config, err := json.Marshal(map[string]any{
		"extends":         filepath.Join(nodetool.Root(t), "tsconfig.json"),
		"compilerOptions": map[string]any{"noEmit": false, "rootDir": ".", "outDir": "_js"},
		"include":         []string{"**/*.ts"},
	})
	if err != nil {
		t.Fatal(err)
	}
	w.write(t, "tsconfig.json", string(config))
	w.write(t, "package.json", `{"type": "module"}`)

	var driven []*Case
	for _, c := range cases {
		if len(c.Documents) == 0 {
			continue
		}
		dir := c.Config.Outputs[0].TS.Dir
		root := tsRoot.FindStringSubmatch(c.source(dir))
		if root == nil {
			c.Faults = append(c.Faults, "the TypeScript has no root with a guard, a validator and a parser")
			continue
		}
		from := fmt.Sprintf("from %q;\n", "./"+dir+"/index.js")
		entry := fmt.Sprintf("export { %s as is, %s as validate, %s as parse, %sSchema as schema } %s", root[1], root[3], root[4], root[2], from)
		w.write(t, c.Name+"/entry.ts", entry+"export * as all "+from)

		// Every valid document must be assignable to its type.
		var typed strings.Builder
		fmt.Fprintf(&typed, "import type { %s as Root } %sexport const documents: Root[] = [\n", root[2], from)
		for _, d := range c.Documents {
			if d.Want == Valid && !d.NotTS {
				fmt.Fprintf(&typed, "%s,\n", d.Text)
			}
		}
		w.write(t, c.Name+"/documents.ts", typed.String()+"];\n")
		driven = append(driven, c)
	}
	w.check(t, cases, tsc, "--pretty", "false")

	w.copyDriver(t, "lenient.mjs", "main.mjs", "stream.mjs", "wrapper.mjs")
	for d, outcome := range w.drive(t, driven, w.command(t, node, "driver/main.mjs")) {
		d.TS = outcome
	}
}
