// Package migrate moves a project from go-jsonschema or from oapi-codegen. That program's command line goes
// in. The text of a config that keeps its names comes out, with a list of what still differs. Nothing is
// written before Create.
//
// For "-p order -o order/order.go order.json" it
//   - runs go-jsonschema in memory (jsonschema.go, command.go, run.go),
//   - builds our model of order.json, and finds their name for each part of it (match.go),
//   - adds overrides until our names are theirs (adopt.go), and prints those as a config (print.go),
//   - generates from that config, and compares the two packages (api.go, differences.go).
//
// For oapi-codegen only the first step differs (oapi*.go). That program is not run, since every user of
// schemagen would then depend on it and on kin-openapi. Its names are read from the file that it has written.
package migrate

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// The programs that a project can come from.
const (
	goJSONSchema = "go-jsonschema"
	oapiCodegen  = "oapi-codegen"
)

// Migration is a config file, and what to tell the user about it.
type Migration struct {
	Config []byte
	// Differences is by folder, and Steps by file.
	Differences, Steps, Warnings []*source.Diagnostic
	// Causes has the same differences, in groups.
	Causes []Cause
}

// origin is what has been learnt of the other program's run.
type origin struct {
	// config is ours for the same schemas, as yet without names.
	config   config.Config
	packages []*Package
	names    func(*pipeline.Modeled) Names
	// notes says what has become of its settings.
	notes []*source.Diagnostic
}

// Plan returns the config that is to be written at path. If only the comparison fails, the error
// comes with the config.
func Plan(path string, commandLine []string, d config.Dialect) (*Migration, error) {
	program, args := splitProgram(commandLine)
	study := fromJSONSchema
	if program == oapiCodegen {
		study = fromOapi
	}
	from, err := study(args, d)
	if err != nil {
		return nil, err
	}
	if _, err := os.Lstat(path); err == nil {
		return nil, configExists(path)
	}
	modeled, err := modelOf(from.config)
	if err != nil {
		return nil, err
	}
	modeled.Overrides.SteerAll() // equal schemas may have different names there
	modeled, err = pipeline.ModelWith(modeled.Loaded, modeled.Overrides)
	if err != nil {
		return nil, err
	}
	modeled, err = adopt(modeled, from.names)
	if err != nil {
		return nil, err
	}
	m := &Migration{Config: printConfig(modeled, program, filepath.Dir(path)), Steps: from.notes}
	return m, m.compare(path, from.packages)
}

// splitProgram drops what precedes the arguments, such as "//go:generate go tool go-jsonschema". A line that
// names no program is one of go-jsonschema.
func splitProgram(line []string) (program string, args []string) {
	for i, word := range line {
		name, _, _ := strings.Cut(path.Base(filepath.ToSlash(word)), "@")
		switch strings.TrimSuffix(name, ".exe") {
		case goJSONSchema, "gojsonschema":
			return goJSONSchema, line[i+1:]
		case oapiCodegen:
			return oapiCodegen, line[i+1:]
		case "go:generate", "go", "run", "tool":
		default:
			if i == 0 || !strings.HasPrefix(word, "-mod") {
				return goJSONSchema, line
			}
		}
	}
	return goJSONSchema, line
}

// Create writes a migration's config. It replaces no file.
func Create(path string, content []byte) error {
	return output.Create(path, content, configExists(path))
}

func configExists(path string) error {
	return source.Problem(path, "there is a config already; name another file with --config, before the program's name, and merge the two")
}

// modelOf takes a config as far as its model, while the other program's files are still there.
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
		differences := p.differences(ours)
		for _, d := range differences {
			m.Differences = append(m.Differences, source.Errorf(source.Pos{File: p.Dir}, "%s", d.sentence))
		}
		m.Causes = append(m.Causes, byCause(p.Dir, differences)...)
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

// stepsFor says what the user has to do about the files of one of their packages.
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
