package golang

import (
	"bytes"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen"
)

const ownRuntime = "github.com/schemagen-go/schemagen/schemart"

// Runtime returns a copy of the runtime's packages that the generated files import, directly or not,
// for use under another import path. Names are relative to the runtime's folder.
func Runtime(importPath, header string, generated [][]byte) ([]File, error) {
	needed := []string{"."}
	note := func(content []byte) error {
		f, err := parser.ParseFile(token.NewFileSet(), "", content, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range f.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if dir, ok := strings.CutPrefix(imported, importPath+"/impl"); ok && !slices.Contains(needed, "impl"+dir) {
				needed = append(needed, "impl"+dir)
			}
		}
		return nil
	}
	for _, content := range generated {
		if err := note(content); err != nil {
			return nil, err
		}
	}

	var files []File
	for i := 0; i < len(needed); i++ {
		names, err := fs.Glob(schemagen.Runtime, path.Join("schemart", needed[i], "*.go"))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			content, err := schemagen.Runtime.ReadFile(name)
			if err != nil {
				return nil, err
			}
			content = relocate(content, importPath)
			if err := note(content); err != nil {
				return nil, err
			}
			files = append(files, File{strings.TrimPrefix(name, "schemart/"), slices.Concat([]byte("// "+header+"\n\n"), content)})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

// relocate points a file's imports at the copy, and drops the lines that only serve this repository.
func relocate(content []byte, importPath string) []byte {
	top := strconv.Quote(importPath)
	if path.Base(importPath) != "schemart" {
		top = "schemart " + top
	}
	var moved []byte
	for line := range bytes.Lines(content) {
		if !bytes.HasPrefix(line, []byte("//go:generate ")) {
			line = bytes.Replace(line, []byte(strconv.Quote(ownRuntime)), []byte(top), 1)
			moved = append(moved, bytes.Replace(line, []byte(`"`+ownRuntime+"/"), []byte(`"`+importPath+"/"), 1)...)
		}
	}
	return append(bytes.TrimRight(moved, "\n"), '\n')
}
