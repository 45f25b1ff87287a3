package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/schemagen-go/schemagen/bench/internal/race"
)

// workspace is a scratch module for generators to write to.
type workspace struct{ dir string }

func newWorkspace() (workspace, error) {
	dir, err := os.MkdirTemp("", "schemagen-bench")
	if err != nil {
		return workspace{}, err
	}
	w := workspace{dir}
	return w, os.WriteFile(w.path("go.mod"), []byte("module scratch\n\ngo 1.24\n"), 0o666)
}

func (w workspace) build(module, name, pkg string) error {
	cmd := exec.Command("go", "build", "-o", w.path(name), pkg)
	cmd.Dir, cmd.Stderr = module, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("building %s; run this in bench/: %w", name, err)
	}
	return nil
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w workspace) remove() { check(os.RemoveAll(w.dir)) }

// run panics if the program fails.
func (w workspace) run(program string, args ...string) *os.ProcessState {
	cmd := exec.Command(program, args...)
	cmd.Dir = w.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%s %v: %v\n%s", program, args, err, out))
	}
	return cmd.ProcessState
}

func (w workspace) writeJSON(name string, value any) {
	check(os.WriteFile(w.path(name), must(json.Marshal(value)), 0o666))
}

type object = map[string]any

// definitions returns a schema with n objects, each with an enum, constraints and references.
func definitions(n int) object {
	ref := func(i int) object { return object{"$ref": "#/$defs/item" + strconv.Itoa(i%n)} }
	defs := object{}
	for i := range n {
		defs["item"+strconv.Itoa(i)] = object{
			"type": "object", "required": []string{"id", "state"}, "additionalProperties": false,
			"properties": object{
				"id":       object{"type": "string", "minLength": 1},
				"count":    object{"type": "integer", "minimum": 0},
				"state":    object{"type": "string", "enum": []string{"open", "closed"}},
				"parent":   ref(i / 2),
				"siblings": object{"type": "array", "items": ref(i * 7)},
			},
		}
	}
	return object{
		"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Catalog", "type": "object",
		"properties": object{"first": ref(0)}, "$defs": defs,
	}
}

// manyChoices returns a schema that is all of n oneOfs, whose product has 2^n members.
func manyChoices(n int) object {
	var all []object
	for i := range n {
		branch := func(name string) object {
			name += strconv.Itoa(i)
			return object{"properties": object{name: object{"type": "string"}}, "required": []string{name}}
		}
		all = append(all, object{"oneOf": []object{branch("left"), branch("right")}})
	}
	return object{"type": "object", "allOf": all}
}

func generator(*settings) error {
	w, err := newWorkspace()
	if err != nil {
		return err
	}
	defer w.remove()
	if err := w.build(".", "go-jsonschema", "github.com/atombender/go-jsonschema"); err != nil {
		return err
	}
	if err := w.build("..", "schemagen", "./cmd/schemagen"); err != nil {
		return err
	}
	var peak int64
	generate := func(name string, schema object) func() {
		w.writeJSON(name+".json", schema)
		return func() {
			check(os.RemoveAll(w.path(name)))
			peak = max(peak, peakMemory(w.run(w.path("schemagen"), "generate", "--go", name, name+".json")))
		}
	}
	peer := func() { w.run(w.path("go-jsonschema"), "-p", "small", "-o", "peer/types.go", "small.json") }
	few := race.Options{Rounds: 3, Turn: time.Millisecond}
	t := race.Run(few, generate("small", definitions(1000)), generate("large", definitions(10_000)), peer)
	choices := race.Run(few, generate("twenty", manyChoices(20)), generate("many", manyChoices(200)))

	table("The generator, writing Go (3 rounds)", "measure", "value")
	growth, overPeer, gigabytes := t[0].SpeedOver(t[1]), t[0].SpeedOver(t[2]), float64(peak)/(1<<30)
	row("time for 10,000 definitions over that for 1,000", ratio(growth))
	if peak > 0 {
		row("peak memory for 10,000 definitions, in GB", ratio(gigabytes))
	}
	row("speed for 1,000 definitions relative to go-jsonschema", ratio(overPeer))
	growth = choices[0].SpeedOver(choices[1])
	row("time for 200 oneOfs in an allOf over that for 20", ratio(growth))
	return nil
}
