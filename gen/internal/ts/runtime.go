package ts

import (
	"fmt"
	"regexp"

	"github.com/schemagen-go/schemagen/templates"
)

var siblingImport = regexp.MustCompile(`from "\./([\w-]+)\.js";`)

// Runtime returns, by file name, the given runtime modules, those that Index needs, and all that
// they import.
func Runtime(modules []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	pending := append([]string{"errors", "json"}, modules...)
	for i := 0; i < len(pending); i++ {
		name := pending[i] + ".ts"
		if files[name] != nil {
			continue
		}
		text, err := templates.Files.ReadFile("runtime/" + name)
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
