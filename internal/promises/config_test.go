package promises

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
)

// TestConfigKeys holds each key of schemagen.yaml, and the words that it takes, as the schema for editors lists them.
func TestConfigKeys(t *testing.T) {
	dir := t.TempDir()
	if err := gen.InitConfig(filepath.Join(dir, gen.ConfigFile), gen.Dialect{}); err != nil {
		t.Fatal(err)
	}
	var root configSchema
	if err := json.Unmarshal(read(t, filepath.Join(dir, ".schemagen.schema.json")), &root); err != nil {
		t.Fatal(err)
	}
	onlyGrows(t, "config.txt", root.keys("", root.Definitions))
}

type configSchema struct {
	Ref         string `json:"$ref"`
	Definitions map[string]*configSchema
	Properties  map[string]*configSchema
	Items       *configSchema
	Enum        []any
}

// keys returns lines such as "/outputs/omit" and "/outputs/omit: builders".
func (s *configSchema) keys(path string, defs map[string]*configSchema) (lines []string) {
	if s == nil {
		return nil
	}
	for name, member := range s.Properties {
		lines = append(lines, path+"/"+name)
		lines = append(lines, member.keys(path+"/"+name, defs)...)
	}
	for _, value := range s.Enum {
		lines = append(lines, fmt.Sprint(path, ": ", value))
	}
	lines = append(lines, s.Items.keys(path, defs)...)
	return append(lines, defs[filepath.Base(s.Ref)].keys(path, defs)...)
}
