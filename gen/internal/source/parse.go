package source

import (
	"bytes"
	"path/filepath"
	"strings"
)

// The limits on one file.
const (
	// MaxBytes is the size of the largest file.
	MaxBytes = 64 << 20
	// MaxDepth is how deeply arrays and objects may nest.
	MaxDepth = 1000
	// MaxAliasValues is how many values the aliases of a YAML file may stand for in all.
	MaxAliasValues = 1_000_000
	// MaxAliasBytes is how much text they may stand for.
	MaxAliasBytes = MaxBytes
)

// Parse reads a schema or a config: one document, in JSON (where comments and trailing commas are
// allowed) or in YAML. The extension of name tells which, and failing that the text does.
func Parse(name string, data []byte) (*Value, error) {
	text, err := decode(name, data)
	if err != nil {
		return nil, err
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json", ".jsonc":
		return parseJSON(name, text)
	case ".yaml", ".yml":
		return parseOneYAML(name, text)
	}
	if start := bytes.TrimLeft(text, " \t\r\n"); len(start) == 0 || strings.IndexByte("{[/", start[0]) >= 0 {
		return parseJSON(name, text)
	}
	return parseOneYAML(name, text)
}

// ParseYAML reads every document of a YAML file, by the core schema of YAML 1.2. Documents with
// no content, such as the one after a final "---", are left out.
func ParseYAML(name string, data []byte) ([]*Value, error) {
	text, err := decode(name, data)
	if err != nil {
		return nil, err
	}
	return parseYAML(name, text)
}

func parseOneYAML(name string, text []byte) (*Value, error) {
	documents, err := parseYAML(name, text)
	switch {
	case err != nil:
		return nil, err
	case len(documents) == 0:
		return nil, emptyFile(name)
	case len(documents) > 1:
		return nil, Errorf(documents[1].Pos, "a second YAML document starts here; put each in a file of its own")
	}
	return documents[0], nil
}

func emptyFile(name string) *Diagnostic {
	return Errorf(Pos{name, 1, 1}, "the file is empty; write one JSON or YAML value in it")
}

func tooDeep(pos Pos) *Diagnostic {
	return Errorf(pos, "values are nested past the limit of %d levels; flatten them", MaxDepth)
}
