// Package ts emits TypeScript: types from the model, and validators from the graph.
package ts

import (
	"errors"

	"github.com/schemagen-go/schemagen/gen/internal/model"
	"github.com/schemagen-go/schemagen/gen/internal/naming"
)

// Options says where a module stands and what it holds.
type Options struct {
	// Runtime is the import path of the runtime's folder from the output folder.
	Runtime string
	// Module gives the import specifier of another unit's module.
	Module func(*model.Unit) string
	// Header is the sentence that marks the file as generated.
	Header string
	// Schema is the root's self-contained JSON Schema, compact.
	Schema     []byte
	NoBuilders bool
}

// Emit returns the module of a unit, and the runtime modules that it imports.
func Emit(m *model.Model, u *model.Unit, names *naming.Names, o Options) (code []byte, runtime []string, err error) {
	return nil, nil, errors.ErrUnsupported
}

// Index returns index.ts, which re-exports the modules and the runtime's public names.
func Index(header string, modules []string, runtime string) []byte { return nil }

// Runtime returns, by file name, the given runtime modules and all that they import.
func Runtime(modules []string) (map[string][]byte, error) { return nil, errors.ErrUnsupported }
