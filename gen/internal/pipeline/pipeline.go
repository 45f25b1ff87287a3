// Package pipeline turns a config into files in memory, in four steps:
//
//	loaded, err := Load(c)              // the schemas, as one graph
//	modeled, err := Model(loaded)       // the types that hold their documents
//	named, err := Name(modeled)         // the names of those in each language
//	emitted, err := Emit(named, record) // the code
//
// Modeled embeds Loaded, and Named embeds Modeled, so a tool starts from whichever it needs. Emitted has
// only the files and the warnings. A step leaves its argument as it is, except that Name drops from the
// model the types that were not asked for. Steps read the disk, and none writes to it.
package pipeline

import (
	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// Generate checks a config and runs all the steps. Even when it fails, read lists the schema files
// that it read or looked for. addPages is a tool's step, which adds the reference pages that the config asks for.
func Generate(c config.Config, addPages func(*Named, *Emitted) error) (emitted *Emitted, read []string, err error) {
	if err := c.Check(); err != nil {
		return nil, nil, err
	}
	record, err := readRecord(c)
	if err != nil {
		return nil, nil, err
	}
	loaded, err := Load(c)
	read = loaded.files()
	if err != nil {
		return nil, read, err
	}
	modeled, err := Model(loaded)
	if err != nil {
		return nil, read, err
	}
	named, err := Name(modeled)
	if err != nil {
		return nil, read, err
	}
	emitted, err = Emit(named, record)
	if err != nil {
		return nil, read, err
	}
	return emitted, read, addPages(named, emitted)
}

// readRecord returns the list of what the config file has generated before. A run with other outputs
// than the file's, or only some of them, has no say over that list, and gets nil.
func readRecord(c config.Config) (*output.Record, error) {
	if !c.IsWholeFile() {
		return nil, nil
	}
	return output.ReadRecord(c.File())
}
