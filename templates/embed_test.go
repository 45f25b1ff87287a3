package templates

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"testing"
)

// folders is the list in the package's comment.
var folders = []string{"base", "patterns", "formats", "guards", "engine", "reports", "builders", "standard", "replies", "agents", "layers"}

var importPath = regexp.MustCompile(`from "(\.[^"]*)\.js";`)

// runtimeImports returns the files that each file of the runtime imports.
func runtimeImports(t *testing.T) map[string][]string {
	t.Helper()
	files, err := fs.Glob(Files, "runtime/*/*.ts")
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files: %v", len(files), err)
	}
	imports := map[string][]string{}
	for _, file := range files {
		text, err := Files.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		imports[file] = nil
		for _, match := range importPath.FindAllStringSubmatch(string(text), -1) {
			imports[file] = append(imports[file], path.Join(path.Dir(file), match[1]+".ts"))
		}
	}
	return imports
}

func TestFoldersImportOneWay(t *testing.T) {
	rank := func(file string) int { return slices.Index(folders, path.Base(path.Dir(file))) }
	for file, imports := range runtimeImports(t) {
		if rank(file) < 0 {
			t.Errorf("the folder of %s is not listed", file)
		}
		for _, imported := range imports {
			if rank(imported) > rank(file) {
				t.Errorf("%s imports %s, from a later folder", file, imported)
			}
		}
	}
}

func TestFilesImportOneWay(t *testing.T) {
	imports := runtimeImports(t)
	// A Schema lists its steps, and a Step takes a Schema and the Engine, so these types need each other.
	// The import is of a type alone, and is gone at run time.
	const schema, engine = "runtime/engine/schema.ts", "runtime/engine/engine.ts"
	imports[schema] = slices.DeleteFunc(imports[schema], func(file string) bool { return file == engine })

	var follow func(chain []string)
	follow = func(chain []string) {
		for _, next := range imports[chain[len(chain)-1]] {
			if slices.Contains(chain, next) {
				t.Fatalf("imports go in a circle: %v, then %s", chain, next)
			}
			follow(append(chain, next))
		}
	}
	for file := range imports {
		follow([]string{file})
	}
}

func TestFileNamesDiffer(t *testing.T) {
	byName := map[string]string{}
	for file := range runtimeImports(t) {
		name := path.Base(file)
		if other, taken := byName[name]; taken {
			t.Errorf("%s and %s would be copied to one path", file, other)
		}
		byName[name] = file
	}
}
