package promises

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/schemagen-go/schemagen/gen"
)

const goldenDir = "../../testdata/golden"

// secondEdition ends the name of the record for a golden case that names no edition, and is generated as edition 2.
const secondEdition = ".edition-2"

// TestGeneratedNames holds the exported names and types that each golden schema got, in each edition.
func TestGeneratedNames(t *testing.T) {
	// The Go files exist only in an overlay, but within this module, so that they find the runtime.
	goDir, tsDir := absolute(t, "generated"), t.TempDir()
	overlay := map[string][]byte{}
	cases := recordedCases(t)
	for _, name := range cases {
		config := goldenConfig(t, name)
		config.GoRuntime, config.TSRuntime = gen.RuntimeImport, filepath.Join(tsDir, "schemart")
		for i := range config.Outputs {
			o := &config.Outputs[i]
			o.Go.Dir, o.TS.Dir = filepath.Join(goDir, name, o.Go.Dir), filepath.Join(tsDir, name, o.TS.Dir)
		}
		for _, f := range generate(t, config) {
			switch filepath.Ext(f.Path) {
			case ".go":
				overlay[f.Path] = f.Content
			case ".ts":
				write(t, f.Path, f.Content)
			}
		}
	}

	goNames := map[string][]string{}
	mode := packages.NeedName | packages.NeedTypes | packages.NeedSyntax
	for _, p := range load(t, &packages.Config{Mode: mode, Overlay: overlay}, "./generated/...") {
		_, path, _ := strings.Cut(p.PkgPath, "/promises/generated/")
		name, folder, _ := strings.Cut(path, "/")
		for _, feature := range features(p.Types) {
			goNames[name] = append(goNames[name], folder+": "+feature)
		}
	}
	declared := compile(t, tsDir, "--declaration", "--emitDeclarationOnly")
	for _, name := range cases {
		t.Run(name, func(t *testing.T) {
			onlyGrows(t, "golden/"+name+".txt", append(goNames[name], declarations(t, filepath.Join(declared, name))...))
		})
	}
}

// recordedCases returns the golden cases that have a record, or with -update all that give code.
func recordedCases(t *testing.T) (names []string) {
	if *update {
		for _, file := range filesBelow(t, goldenDir, "/documents.txt") {
			name := filepath.Dir(file)
			names = append(names, name)
			if goldenConfig(t, name).Edition == 0 {
				names = append(names, name+secondEdition)
			}
		}
		return names
	}
	for _, file := range filesBelow(t, "testdata/golden", ".txt") {
		names = append(names, strings.TrimSuffix(file, ".txt"))
	}
	return names
}

// goldenConfig returns the settings of a golden case, with output folders that are relative.
func goldenConfig(t *testing.T, name string) gen.Config {
	name, isSecond := strings.CutSuffix(name, secondEdition)
	dir := absolute(t, filepath.Join(goldenDir, name))
	config := gen.Config{Outputs: []gen.Output{
		{Schemas: []string{"*.schema.json"}, Go: gen.GoOutput{Dir: "go", Package: "example"}, TS: gen.TSOutput{Dir: "ts"}},
	}}
	options, err := os.ReadFile(filepath.Join(dir, "options.json"))
	if err == nil {
		err = json.Unmarshal(options, &config)
	}
	if err != nil && !os.IsNotExist(err) {
		t.Fatal(err)
	}
	if isSecond {
		config.Edition = 2
	}
	for _, o := range config.Outputs {
		for i, glob := range o.Schemas {
			o.Schemas[i] = filepath.Join(dir, glob)
		}
	}
	return config
}

func generate(t *testing.T, config gen.Config) []gen.File {
	t.Helper()
	result, err := gen.Generate(config)
	if err != nil {
		t.Fatal(err)
	}
	return result.Files
}
