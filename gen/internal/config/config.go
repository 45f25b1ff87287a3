// Package config holds the settings of a run. Flags, a Go program or a config file go in; a Config
// comes out, which later steps only read. Package gen documents each setting.
//
// A Config from a file remembers where each setting was written, so that an error can point there:
//
//	at := output.Written.Get("go", "dir")
//	return at.Blame(err) // schemagen.yaml:5:15: ...
package config

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// RuntimeImport, as a Config's GoRuntime, asks for this module's runtime rather than a copy of it.
const RuntimeImport = "github.com/schemagen-go/schemagen/schemart"

// Config is one run of the generator. Its paths are relative to the working directory.
type Config struct {
	Dialect
	Outputs []Output

	Edition              int
	ExactNumbers         bool
	Initialisms          []string
	GoFormatTypes        map[string]string
	GoRuntime, TSRuntime string
	TSImportExtension    string

	Written Setting
}

// File returns the path of the config file, or "" if there is none.
func (c Config) File() string { return c.Written.Pos.File }

// EditionOf returns the number of an output's edition.
func (c Config) EditionOf(o Output) int { return cmp.Or(o.Edition, c.Edition, 1) }

// IsWholeFile reports whether the outputs are exactly those of a config file.
func (c Config) IsWholeFile() bool {
	listed := c.Written.Get("outputs").value
	if listed == nil {
		return false
	}
	return slices.EqualFunc(c.Outputs, listed.Items, func(o Output, item *source.Value) bool { return o.Written.value == item })
}

// Output is a set of schemas that become one Go package, one TypeScript folder, or both. The keys of
// its maps are places: see [Target.Find].
type Output struct {
	Schemas []string
	Go      GoOutput
	TS      TSOutput
	Docs    DocsOutput

	Edition   int
	TypesOnly bool
	Root      string
	Names     map[string]string
	Prefix    bool
	Only      []string
	Omit      []string
	Export    []string

	Side                      string
	Operations, OperationTags []string

	Written Setting
}

// SelectsOperations reports whether the output asks for only some operations of an API.
func (o Output) SelectsOperations() bool { return len(o.Operations)+len(o.OperationTags) > 0 }

// Omits reports whether a part, such as "builders", is to be left out.
func (o Output) Omits(part string) bool { return slices.Contains(o.Omit, part) }

// SharesGoDir reports whether both outputs write Go to one folder.
func (o Output) SharesGoDir(other Output) bool { return sameDir(o.Go.Dir, other.Go.Dir) }

// SharesTSDir reports whether both outputs write TypeScript to one folder.
func (o Output) SharesTSDir(other Output) bool { return sameDir(o.TS.Dir, other.TS.Dir) }

func sameDir(a, b string) bool { return a != "" && b != "" && paths.Same(a, b) }

// GoOutput is the Go side of an Output. Without Dir there is none.
type GoOutput struct {
	Dir       string
	Package   string
	Tags      []string
	Types     map[string]string
	Fields    map[string]GoField
	Constants map[string]map[string]string
}

// GoField steers one field of a Go struct.
type GoField struct {
	Name string
	Tags map[string]string
}

// TSOutput is the TypeScript side of an Output. Without Dir there is none.
type TSOutput struct {
	Dir  string
	Open bool
}

// DocsOutput is the reference pages of an Output. Without Dir there are none.
type DocsOutput struct{ Dir string }
