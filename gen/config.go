package gen

import "github.com/schemagen-go/schemagen/gen/internal/config"

// RuntimeImport, as a Config's GoRuntime, makes generated code import this module's runtime rather
// than a copy of it.
const RuntimeImport = "github.com/schemagen-go/schemagen/schemart"

// Dialect says how schemas are read. Its zero value suits most.
type Dialect struct {
	// Draft is for schemas without $schema: "4", "6", "7", "2019-09", or the default, "2020-12".
	Draft string
	// AnnotateFormats leaves formats unchecked.
	AnnotateFormats bool
	// AssumeObjects reads properties without type as type: object, which most authors mean.
	AssumeObjects bool
	// Map gives the folder that holds the schemas whose URIs start with a prefix. Nothing is fetched.
	Map map[string]string
	// Side is for API descriptions, in which a required member that is readOnly or writeOnly is optional. With
	// "request" the writeOnly ones are required, and with "response" the readOnly ones.
	Side string
}

// Config is one run of the generator. Its paths are relative to the working directory.
type Config struct {
	Dialect
	Outputs []Output

	// Edition is the edition of generated code, 1 or 2, unless an output has its own. Zero stands for 1.
	Edition int
	// ExactNumbers holds numbers as json.Number, unless an int64 surely holds them.
	ExactNumbers bool
	// Initialisms are words that Go names keep as written, in addition to the usual ones.
	Initialisms []string
	// GoFormatTypes gives a Go type of the user's to the strings of a format, such as "time.Time"
	// to "date-time". A type from elsewhere has its import path: "github.com/google/uuid.UUID".
	GoFormatTypes map[string]string

	// GoRuntime and TSRuntime are the folders that the runtimes are copied to, for all the outputs
	// to share. The default is schemart within the first output's folder.
	GoRuntime, TSRuntime string
	// TSImportExtension is what relative imports end in: "js", which is the default, "ts" or "none".
	TSImportExtension string

	written config.Setting
}

// Output is a set of schemas that become one Go package, one TypeScript folder, or both.
//
// Its maps take places as keys. A place is a JSON pointer into the output's one schema, such as
// "/properties/items", or a file and a pointer, such as "order.json#/properties/items". In an
// Output from LoadConfig, that file stays relative to the config file.
type Output struct {
	// Schemas lists files, folders and globs. A file may have a fragment, as in
	// "openapi.yaml#/components/schemas".
	Schemas []string
	Go      GoOutput
	TS      TSOutput
	Docs    DocsOutput

	// Edition, unless it is zero, takes the place of the Config's.
	Edition int
	// TypesOnly writes plain types and enum constants, and no runtime.
	TypesOnly bool
	// Root names the type of the output's one schema.
	Root string
	// Names gives names to types, by place.
	Names map[string]string
	// Prefix starts the names of inline types with that of their root.
	Prefix bool
	// Only keeps just the types with these names, and what they need.
	Only []string
	// Omit lists parts to leave out: "builders", "getters", "yaml", or "x-go-type" for the types that an API
	// description names by that keyword.
	Omit []string
	// Export lists APIs for which each root gets its schema, and the code that reads a reply: "mcp",
	// "openai", "anthropic", "gemini" or "tool".
	Export []string

	// Side, unless it is empty, takes the place of the Dialect's.
	Side string
	// Operations and OperationTags keep just some operations of an API description, and the types that those need.
	// An operation is given by its id, or as in "GET /pets". They add to each other, and to Only.
	Operations, OperationTags []string

	written config.Setting
}

// GoOutput is the Go side of an Output. Without Dir there is none.
type GoOutput struct {
	Dir string
	// Package is by default that of the files in Dir, or else the name of Dir.
	Package string
	// Tags lists struct tag keys, such as "yaml", that every field gets beside json.
	Tags []string
	// Types gives Go types of the user's, by place, in the form of Config.GoFormatTypes.
	Types map[string]string
	// Fields steers single fields, by the place of their schemas.
	Fields map[string]GoField
	// Constants names the constants of enums, by the place of the enum and then by value.
	Constants map[string]map[string]string
}

// GoField steers one field of a Go struct.
type GoField struct {
	Name string
	// Tags holds more struct tags, by key.
	Tags map[string]string
}

// TSOutput is the TypeScript side of an Output. Without Dir there is none.
type TSOutput struct {
	Dir string
	// Open gives an index signature to every object type whose schema allows unlisted members, as edition 1 does.
	Open bool
}

// DocsOutput is the reference pages of an Output, one in Markdown for each schema. Without Dir there are none.
type DocsOutput struct {
	// Dir may be that of other outputs too.
	Dir string
}

// ConfigFile is the usual name of the file that holds a Config.
const ConfigFile = "schemagen.yaml"

// LoadConfig reads a config file, whose paths are relative to itself. The Config remembers where
// each setting was written, so that errors from Generate point into the file.
func LoadConfig(path string) (Config, error) {
	c, err := config.Load(path)
	return publicConfig(c), public(err)
}
