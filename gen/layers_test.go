package gen_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// layers lists the groups of gen/internal from the bottom up, each with the other groups that it may
// import. A package belongs to the first group that it is in or below. Tests may import anything.
var layers = []struct{ group, imports string }{
	{"input/source", ""}, // parsed files, positions and diagnostics
	{"input/paths", ""},
	{"schema", "input/source"},
	{"input", "input/source input/paths schema"}, // resolve builds the graph
	{"types", "input/source schema"},
	{"emit", "input/source schema types"},
	{"workspace", "input/source input/paths schema input types"},
	{"config", "input/source input/paths schema input types workspace"},
	{"pipeline", "input/source input/paths schema input types emit workspace config"},
	{"tools", "input/source input/paths schema input types emit workspace config pipeline"},
}

func TestImportsPointDownTheLayers(t *testing.T) {
	const internal = "github.com/schemagen-go/schemagen/gen/internal/"
	layerOf := func(name string) int {
		for i, layer := range layers {
			if strings.HasPrefix(name+"/", layer.group+"/") {
				return i
			}
		}
		return -1
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports}, internal+"...")
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatal("loading the packages: ", err)
	}
	for _, p := range loaded {
		name := strings.TrimPrefix(p.PkgPath, internal)
		if strings.HasPrefix(name, "testkit/") {
			continue
		}
		own := layerOf(name)
		if own < 0 {
			t.Errorf("%s is in no group; move it into one, or add one to layers", name)
			continue
		}
		for path := range p.Imports {
			imported, isInternal := strings.CutPrefix(path, internal)
			other := layerOf(imported)
			if !isInternal || other == own {
				continue
			}
			if other < 0 || !slices.Contains(strings.Fields(layers[own].imports), layers[other].group) {
				t.Errorf("%s imports %s, but %s may import only: %s", name, imported, layers[own].group, layers[own].imports)
			}
		}
	}
}
