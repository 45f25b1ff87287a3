package ts

import (
	"fmt"
	"io/fs"
	"regexp"

	"github.com/schemagen-go/schemagen/templates"
)

var (
	siblingImport = regexp.MustCompile(`from "\./([\w-]+)\.js";`)
	// otherFolder matches the start of an import from another folder of the runtime.
	otherFolder = regexp.MustCompile(`from "\.\./\w+/`)
)

// Runtime returns, by file name, the given runtime modules, those that Index needs, and all that
// they import.
func Runtime(modules []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	pending := append([]string{"canonical", "errors", "extract", "feedback", "json", "level"}, modules...)
	for i := 0; i < len(pending); i++ {
		name := pending[i] + ".ts"
		if files[name] != nil {
			continue
		}
		text, err := flatCopy(name)
		if err != nil {
			return nil, fmt.Errorf("the TypeScript runtime: %w", err)
		}
		files[name] = text
		for _, match := range siblingImport.FindAllSubmatch(text, -1) {
			pending = append(pending, string(match[1]))
		}
	}
	return files, nil
}

// flatCopy returns a file of the runtime as users get it, with all the others in its own folder.
func flatCopy(name string) ([]byte, error) {
	paths, err := fs.Glob(templates.Files, "runtime/*/"+name)
	if err != nil {
		return nil, err
	}
	if len(paths) != 1 {
		return nil, fmt.Errorf("%d files are named %s", len(paths), name)
	}
	text, err := templates.Files.ReadFile(paths[0])
	if err != nil {
		return nil, err
	}
	return otherFolder.ReplaceAllLiteral(text, []byte(`from "./`)), nil
}
