package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
)

var (
	sourceExtensions = []string{".go", ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte", ".astro"}
	quotedPath       = regexp.MustCompile(`["'][^"'\s]*/[^"'\s]*["']`)
)

// stillImported returns the paths of those files of a runtime that some code in the project around
// dir will import once the plan is carried out. Other runs may share the runtime, so a file stays
// in case of doubt.
func stillImported(runtime []File, dir string, plan []Change) map[string]bool {
	if len(runtime) == 0 {
		return nil
	}
	root := projectRoot(dir)
	imported, skipped := map[string]bool{}, map[string]bool{}
	for _, f := range runtime {
		skipped[paths.Absolute(f.Path)] = true
	}
	for _, c := range plan {
		skipped[paths.Absolute(c.Path)] = true
		noteImports(imported, File{c.Path, c.New})
	}
	err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case !entry.Type().IsRegular() || skipped[path] || !slices.Contains(sourceExtensions, filepath.Ext(path)):
			return nil
		}
		content, err := os.ReadFile(path)
		noteImports(imported, File{path, content})
		return err
	})

	needed := map[string]bool{}
	for grown := true; grown; {
		grown = false
		for _, f := range runtime {
			name := importName(f.Path)
			outside := !strings.HasPrefix(paths.Absolute(f.Path), root+string(filepath.Separator))
			inDoubt := err != nil || outside || name == ""
			byAlias := filepath.Ext(f.Path) == ".ts" && imported[aliasKey(filepath.ToSlash(name))]
			if !needed[f.Path] && (inDoubt || imported[name] || byAlias) {
				needed[f.Path] = true
				grown = true
				noteImports(imported, f)
			}
		}
	}
	return needed
}

// projectRoot returns the repository around dir, or else the Go module, or else dir.
func projectRoot(dir string) string {
	for _, mark := range []string{".git", "go.mod"} {
		for at := paths.Absolute(dir); at != filepath.Dir(at); at = filepath.Dir(at) {
			if paths.Exists(filepath.Join(at, mark)) {
				return at
			}
		}
	}
	return paths.Absolute(dir)
}

// importName returns what noteImports notes for an import of a file, or "" if that is unknown.
func importName(path string) string {
	if filepath.Ext(path) != ".go" {
		return strings.TrimSuffix(paths.Absolute(path), ".ts")
	}
	name, _ := gomodule.ImportPath(filepath.Dir(path))
	return name
}

// noteImports notes each string in a file that could be an import.
func noteImports(imported map[string]bool, f File) {
	for _, quoted := range quotedPath.FindAll(f.Content, -1) {
		name := string(quoted[1 : len(quoted)-1])
		module := strings.TrimSuffix(strings.TrimSuffix(name, ".js"), ".ts")
		if name[0] == '.' {
			imported[paths.Absolute(filepath.Join(filepath.Dir(f.Path), module))] = true
			continue
		}
		imported[name] = true
		if filepath.Ext(f.Path) != ".go" {
			imported[aliasKey(module)] = true
		}
	}
}

// aliasKey returns what an import through an alias has in common with its file: @/api/schemart/json gives
// */schemart/json.
func aliasKey(module string) string {
	steps := strings.Split(module, "/")
	return "*/" + strings.Join(steps[max(0, len(steps)-2):], "/")
}
