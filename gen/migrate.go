package gen

import (
	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/tools/migrate"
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
	m, err := migrate.Plan(path, commandLine, config.Dialect(d))
	if m == nil {
		return nil, public(err)
	}
	return &Migration{
		Config:      File{Path: path, Content: m.Config},
		Differences: diagnostics(m.Differences),
		Steps:       diagnostics(m.Steps),
		Warnings:    diagnostics(m.Warnings),
	}, public(err)
}

// Write creates the config file. It replaces none.
func (m *Migration) Write() error {
	return public(migrate.Create(m.Config.Path, m.Config.Content))
}
