package source

import (
	"bytes"
	"io"
	"path/filepath"
	"strings"
)

// The limits on one document.
const (
	// MaxBytes is the size of the largest.
	MaxBytes = 64 << 20
	// MaxDepth is how deeply arrays and objects may nest.
	MaxDepth = 1000
	// MaxValues is how many values it may hold. Each takes up to 200 bytes of the tree.
	MaxValues = 5_000_000
	// MaxAliasValues is how many values its YAML aliases may stand for in all.
	MaxAliasValues = 1_000_000
	// MaxAliasBytes is how much text they may stand for.
	MaxAliasBytes = MaxBytes
)

// Parse reads a schema or a config: one document, in JSON (where comments and trailing commas are
// allowed) or in YAML. The extension of name tells which, and failing that the text does.
func Parse(name string, data []byte) (*Value, error) {
	documents, err := ParseAll(name, data)
	if err != nil {
		return nil, err
	}
	return Only(documents)
}

// Only returns the first of a file's documents, or an error if there is another.
func Only(documents []*Value) (*Value, error) {
	if len(documents) > 1 {
		return nil, Errorf(documents[1].Pos, "a second YAML document starts here; put each in a file of its own")
	}
	return documents[0], nil
}

// ParseAll is Parse for a file that may have several YAML documents. It returns at least one.
func ParseAll(name string, data []byte) ([]*Value, error) {
	if len(data) > MaxBytes {
		return nil, fileTooLarge(name, MaxBytes)
	}
	text, err := readAll(name, Text(bytes.NewReader(data)), MaxBytes)
	if err != nil {
		return nil, err
	}
	if !isJSON(name, text) {
		return parseYAML(name, text)
	}
	document, err := parseJSON(Pos{name, 1, 1}, text)
	if err != nil {
		return nil, err
	}
	return []*Value{document}, nil
}

func isJSON(name string, text []byte) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json", ".jsonc":
		return true
	case ".yaml", ".yml":
		return false
	}
	start := bytes.TrimLeft(text, " \t\r\n")
	return len(start) == 0 || strings.IndexByte("{[/", start[0]) >= 0
}

// ReadJSONC reads one document of JSON with comments and trailing commas, from what Text returns.
func ReadJSONC(name string, in io.Reader) (*Value, error) {
	text, err := readAll(name, in, MaxBytes)
	if err != nil {
		return nil, err
	}
	return parseJSON(Pos{name, 1, 1}, text)
}

func parseYAML(name string, text []byte) ([]*Value, error) {
	var documents []*Value
	for v, err := range ReadYAML(name, bytes.NewReader(text), Tags{}) {
		if err != nil {
			return nil, err
		}
		documents = append(documents, v)
	}
	if documents == nil {
		return nil, emptyFile(name)
	}
	return documents, nil
}

func emptyFile(name string) *Diagnostic {
	return Errorf(Pos{name, 1, 1}, "the file is empty; write one JSON or YAML value in it")
}

func fileTooLarge(name string, limit int) *Diagnostic {
	return noVerdict(Pos{File: name}, "the file is larger than the limit of %d MiB; split it", limit>>20)
}

func tooDeep(pos Pos) *Diagnostic {
	return noVerdict(pos, "values are nested past the limit of %d levels; flatten them", MaxDepth)
}

func tooManyValues(pos Pos) *Diagnostic {
	return noVerdict(pos, "the document is past the limit of %d values; split it", MaxValues)
}
