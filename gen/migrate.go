package gen

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/tools/legacy"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// Migration is a config that keeps the names that go-jsonschema gave.
type Migration struct {
	// Config is the config file.
	Config File
	// Differences lists, by folder, what code written for go-jsonschema will still find changed.
	Differences []Diagnostic
	// Steps lists what is left for the user to do, by file.
	Steps    []Diagnostic
	Warnings []Diagnostic
}

// Migrate runs a command line of go-jsonschema in memory, and returns the config, to be written at
// path, that keeps the names of its packages, types, fields and constants. Nothing is fetched.
func Migrate(path string, commandLine []string, d Dialect) (*Migration, error) {
	m, err := migrate(path, commandLine, d)
	return m, public(err)
}

// Write creates the config file. It replaces none.
func (m *Migration) Write() error {
	switch err := create(m.Config.Path, m.Config.Content); {
	case errors.Is(err, fs.ErrExist):
		return public(configExists(m.Config.Path))
	case err != nil:
		return public(problem(m.Config.Path, "cannot be written: %v", reason(err)))
	}
	return nil
}

func configExists(path string) error {
	return problem(path, "there is a config already; name another file with --config, and merge the two")
}

func migrate(path string, commandLine []string, d Dialect) (*Migration, error) {
	command, err := legacy.ParseCommand(commandLine)
	if err != nil {
		return nil, problem("", "%v", err)
	}
	if _, err := os.Lstat(path); err == nil {
		return nil, configExists(path)
	}
	packages, err := runLegacy(command, d)
	if err != nil {
		return nil, err
	}
	r := &run{Config: Config{Dialect: d}}
	for _, p := range packages {
		// go-jsonschema starts inline names with their root's too, which leaves fewer to list.
		o := Output{Prefix: true, Go: GoOutput{Dir: p.Dir, Package: p.Name, Tags: command.Tags()}}
		for _, doc := range p.Documents {
			o.Schemas = append(o.Schemas, doc.Path)
		}
		r.Outputs = append(r.Outputs, o)
	}
	if err := r.prepareBesideLegacy(); err != nil {
		return nil, err
	}
	wanted, err := r.matchLegacy(packages)
	if err == nil && len(wanted.Maps) > 0 { // a name makes them types, which changes the model
		maps.Copy(r.typeNames, wanted.Maps)
		wanted, err = r.matchLegacy(packages)
		clear(r.typeNames)
		for d, name := range wanted.Types {
			if _, isMap := d.Shape.(*model.Map); isMap && d.Role == model.Inline {
				r.typeNames[d.Node] = name
			}
		}
	}
	if err != nil {
		return nil, err
	}
	if err := r.adopt(wanted); err != nil {
		return nil, err
	}
	m := &Migration{Config: File{path, r.migratedConfig(filepath.Dir(path))}}
	return m, m.compare(packages)
}

func runLegacy(command *legacy.Command, d Dialect) ([]*legacy.Package, error) {
	options, err := d.options()
	if err != nil {
		return nil, err
	}
	var inputs []resolve.Input
	for _, file := range command.Files {
		inputs = append(inputs, resolve.Input{Path: file})
	}
	// go-jsonschema generates all of a file that it refers to, so each such file is an input too.
	for {
		g, _, err := resolve.Load(inputs, options)
		if err != nil {
			return nil, err
		}
		known := len(inputs)
		for _, file := range g.Files {
			if input := (resolve.Input{Path: file}); !slices.Contains(inputs, input) {
				inputs = append(inputs, input)
			}
		}
		if len(inputs) > known {
			continue
		}
		packages, err := command.Run(g)
		if err != nil {
			return nil, problem("", "go-jsonschema fails on this command line (%v); give one that it can run, or start anew with schemagen init", err)
		}
		return packages, nil
	}
}

// matchLegacy builds the model, and finds go-jsonschema's names for it. Each package is one output.
func (r *run) matchLegacy(packages []*legacy.Package) (_ legacy.Names, err error) {
	if r.model, err = model.Build(r.graph, r.modelOptions()); err != nil {
		return legacy.Names{}, err
	}
	homes, units := map[*model.Unit]*legacy.Package{}, r.model.Units
	for i, t := range r.targets {
		t.units, units = units[:len(t.roots)], units[len(t.roots):]
		for _, u := range t.units {
			homes[u] = packages[i]
		}
	}
	return legacy.Match(r.model, homes), nil
}

// prepareBesideLegacy takes a run as far as its model, while go-jsonschema's files are still there.
func (r *run) prepareBesideLegacy() error {
	for _, step := range []func() error{r.checkConfig, r.load, r.steer, r.steerGo} {
		if err := step(); err != nil {
			return err
		}
	}
	for _, t := range r.targets {
		t.scope = nil // what those files declare is no clash
	}
	return nil
}

// compare generates from the config's own text, so that the list of differences is that of real code.
func (m *Migration) compare(packages []*legacy.Package) error {
	file, err := source.Parse(m.Config.Path, m.Config.Content)
	if err != nil {
		return err
	}
	r := &run{Config: readConfig(setting{value: file, pos: file.Pos})}
	for _, step := range []func() error{r.prepareBesideLegacy, r.build, r.emitGo} {
		if err := step(); err != nil {
			return unwritten(err, m.Config.Path)
		}
	}
	m.Warnings = r.result.Warnings
	for _, p := range packages {
		var ours legacy.API
		for _, f := range r.result.Files {
			if samePath(filepath.Dir(f.Path), p.Dir) {
				if err := ours.Read(f.Path, f.Content); err != nil {
					return err
				}
			}
		}
		for _, sentence := range p.Differences(&ours) {
			m.Differences = append(m.Differences, Diagnostic{File: p.Dir, Message: sentence})
		}
		for _, file := range p.Files {
			if file == "-" {
				m.Steps = append(m.Steps, Diagnostic{File: m.Config.Path, Message: fmt.Sprintf(
					"package %s went to standard output; correct go.dir if it is not in %s, and remove the file that holds it", p.Name, p.Dir)})
			} else if _, err := os.Stat(file); err == nil {
				m.Steps = append(m.Steps, Diagnostic{File: file, Message: "remove this file, which declares the same names, before schemagen generate"})
			}
		}
	}
	return nil
}

// unwritten takes the position off an error that points into a config which will not be written.
func unwritten(err error, path string) error {
	if d, ok := errors.AsType[*source.Diagnostic](err); ok && d.Pos.File == path {
		return problem("", "%s", d.Message)
	}
	return err
}
