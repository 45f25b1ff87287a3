package gen

import (
	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/tools/starter"
)

// InitConfig writes a first config file, with the dialect and an output for each schema in and below
// its folder, and beside it the JSON Schema of the format, for editors. It replaces no file.
func InitConfig(path string, d Dialect) error {
	return public(starter.Write(path, config.Dialect(d)))
}
