package gen

import (
	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/tools/migrate"
)

// Migration is a config that keeps the names that go-jsonschema or oapi-codegen gave.
type Migration struct {
	// Config is the config file.
	Config File
	// Differences lists, by folder, what code written for that program will still find changed.
	Differences []Diagnostic
	// Causes has the same differences in groups, the largest of each folder first.
	Causes []MigrationCause
	// Steps lists what is left for the user to do, by file, and the settings that have no equal.
	Steps    []Diagnostic
	Warnings []Diagnostic
}

// MigrationCause is one reason why a package differs, with all the differences that it makes.
type MigrationCause struct {
	Dir, Reason string
	Differences []string
}

// Migrate takes a command line of go-jsonschema, or one that starts with oapi-codegen, and returns the
// config, to be written at path, that keeps the names of its packages, types, fields and constants.
// go-jsonschema is run in memory, and of oapi-codegen the output is read. Nothing is fetched.
func Migrate(path string, commandLine []string, d Dialect) (*Migration, error) {
	m, err := migrate.Plan(path, commandLine, config.Dialect(d))
	if m == nil {
		return nil, public(err)
	}
	var causes []MigrationCause
	for _, cause := range m.Causes {
		causes = append(causes, MigrationCause(cause))
	}
	return &Migration{
		Config:      File{Path: path, Content: m.Config},
		Differences: diagnostics(m.Differences),
		Causes:      causes,
		Steps:       diagnostics(m.Steps),
		Warnings:    diagnostics(m.Warnings),
	}, public(err)
}

// Write creates the config file. It replaces none.
func (m *Migration) Write() error {
	return public(migrate.Create(m.Config.Path, m.Config.Content))
}
