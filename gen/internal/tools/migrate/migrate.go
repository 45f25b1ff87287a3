// Package migrate moves a project from go-jsonschema. That program's command line goes in. The text of
// a config that keeps its names comes out, with a list of what still differs. Nothing is written
// before Create.
//
// For "-p order -o order/order.go order.json" it
//   - runs go-jsonschema in memory (command.go, run.go),
//   - builds our model of order.json, and finds their name for each part of it (match.go),
//   - adds overrides until our names are theirs (adopt.go), and prints those as a config (print.go),
//   - generates from that config, and compares the two packages (api.go).
package migrate

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// Migration is a config file, and what to tell the user about it.
type Migration struct {
	Config []byte
	// Differences is by folder, and Steps by file.
	Differences, Steps, Warnings []*source.Diagnostic
}

// Plan returns the config that is to be written at path. If only the comparison fails, the error
// comes with the config.
func Plan(path string, commandLine []string, d config.Dialect) (*Migration, error) {
	command, err := ParseCommand(commandLine)
	if err != nil {
		return nil, source.Problem("", "%v", err)
	}
	if _, err := os.Lstat(path); err == nil {
		return nil, configExists(path)
	}
	packages, err := runOnAllFiles(command, d)
	if err != nil {
		return nil, err
	}
	c := config.Config{Dialect: d}
	for _, p := range packages {
		// go-jsonschema starts inline names with their root's too, which leaves fewer to list.
		o := config.Output{Prefix: true, Go: config.GoOutput{Dir: p.Dir, Package: p.Name, Tags: command.Tags()}}
		for _, doc := range p.Documents {
			o.Schemas = append(o.Schemas, doc.Path)
		}
		c.Outputs = append(c.Outputs, o)
	}
	modeled, err := modelOf(c)
	if err != nil {
		return nil, err
	}
	modeled, err = adopt(modeled, packages)
	if err != nil {
		return nil, err
	}
	m := &Migration{Config: printConfig(modeled, filepath.Dir(path))}
	return m, m.compare(path, packages)
}

// Create writes a migration's config. It replaces no file.
func Create(path string, content []byte) error {
	return output.Create(path, content, configExists(path))
}

func configExists(path string) error {
	return source.Problem(path, "there is a config already; name another file with --config, and merge the two")
}

// runOnAllFiles runs go-jsonschema on the command's files and on those that they refer to.
func runOnAllFiles(command *Command, d config.Dialect) ([]*Package, error) {
	options, err := d.Options()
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
			return nil, source.Problem("", "go-jsonschema fails on this command line (%v); give one that it can run, or start anew with schemagen init", err)
		}
		return packages, nil
	}
}

// modelOf takes a config as far as its model, while go-jsonschema's files are still there.
func modelOf(c config.Config) (*pipeline.Modeled, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	loaded, err := pipeline.Load(c)
	if err != nil {
		return nil, err
	}
	modeled, err := pipeline.Model(loaded)
	if err != nil {
		return nil, err
	}
	modeled.Overrides.ForgetPackages() // what those files declare is no clash
	return modeled, nil
}

func preview(c config.Config) (*pipeline.Emitted, error) {
	modeled, err := modelOf(c)
	if err != nil {
		return nil, err
	}
	named, err := pipeline.Name(modeled)
	if err != nil {
		return nil, err
	}
	return pipeline.PreviewGo(named)
}

// compare generates from the config's own text, so that the list of differences is that of real code.
func (m *Migration) compare(path string, packages []*Package) error {
	file, err := source.Parse(path, m.Config)
	if err != nil {
		return err
	}
	emitted, err := preview(config.Read(config.SettingOf(file)))
	if err != nil {
		return unwritten(err, path)
	}
	m.Warnings = emitted.Warnings
	for _, p := range packages {
		ours, err := apiIn(p.Dir, emitted.Files)
		if err != nil {
			return err
		}
		for _, sentence := range p.Differences(ours) {
			m.Differences = append(m.Differences, source.Errorf(source.Pos{File: p.Dir}, "%s", sentence))
		}
		m.Steps = append(m.Steps, stepsFor(p, path)...)
	}
	return nil
}

func apiIn(dir string, files []output.File) (*API, error) {
	var found API
	for _, f := range files {
		if !paths.Same(filepath.Dir(f.Path), dir) {
			continue
		}
		if err := found.Read(f.Path, f.Content); err != nil {
			return nil, err
		}
	}
	return &found, nil
}

// stepsFor says what the user has to do about the files of one of go-jsonschema's packages.
func stepsFor(p *Package, configPath string) []*source.Diagnostic {
	var steps []*source.Diagnostic
	for _, file := range p.Files {
		switch {
		case file == "-":
			steps = append(steps, source.Errorf(source.Pos{File: configPath},
				"package %s went to standard output; correct go.dir if it is not in %s, and remove the file that holds it", p.Name, p.Dir))
		case paths.Exists(file):
			steps = append(steps, source.Errorf(source.Pos{File: file}, "remove this file, which declares the same names, before schemagen generate"))
		}
	}
	return steps
}

// unwritten takes the position off an error that points into a config which will not be written.
func unwritten(err error, path string) error {
	if d, ok := errors.AsType[*source.Diagnostic](err); ok && d.Pos.File == path {
		return source.Problem("", "%s", d.Message)
	}
	return err
}
