package promises

import (
	"encoding/json"
	"go/token"
	"go/types"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/tools/cover"
	"golang.org/x/tools/go/packages"
)

// reachesAll fails for each name in a list of what the release could print, unless it was reached.
func reachesAll(t *testing.T, list string, reached map[string]bool) {
	t.Helper()
	for _, name := range lines(read(t, filepath.Join("testdata", list))) {
		if !reached[name] {
			t.Errorf("no frozen code that runs uses %s", name)
		}
	}
}

// TestFrozenGoReachesTheRuntime runs the old generated code on today's runtime, and finds what the
// statements that ran refer to.
func TestFrozenGoReachesTheRuntime(t *testing.T) {
	profile := filepath.Join(t.TempDir(), "cover.out")
	goTest(t, "-coverpkg=./frozen/...", "-coverprofile="+profile)
	profiles, err := cover.ParseProfiles(profile)
	if err != nil {
		t.Fatal(err)
	}
	blocks := map[string][]cover.ProfileBlock{}
	for _, p := range profiles {
		blocks[p.FileName] = p.Blocks
	}

	reached := map[string]bool{}
	mode := packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	for _, p := range load(t, &packages.Config{Mode: mode}, "./frozen", "./frozen/reach/...") {
		for id, object := range p.TypesInfo.Uses {
			at := p.Fset.Position(id.Pos())
			skipped := slices.ContainsFunc(blocks[p.PkgPath+"/"+filepath.Base(at.Filename)], func(b cover.ProfileBlock) bool {
				return b.Count == 0 && holds(b, at)
			})
			if !skipped && object.Pkg() != nil {
				reached[qualifiedName(object)] = true
			}
		}
	}
	reachesAll(t, "printed-go.txt", reached)
}

func holds(b cover.ProfileBlock, at token.Position) bool {
	place := []int{at.Line, at.Column}
	return slices.Compare([]int{b.StartLine, b.StartCol}, place) <= 0 && slices.Compare(place, []int{b.EndLine, b.EndCol}) < 0
}

// qualifiedName gives names such as impl.Keys and impl.Decoder.Int. A field has none.
func qualifiedName(object types.Object) string {
	if field, ok := object.(*types.Var); ok && field.IsField() {
		return ""
	}
	name := object.Name()
	if f, ok := object.(*types.Func); ok && f.Signature().Recv() != nil {
		receiver := f.Signature().Recv().Type()
		if pointer, ok := receiver.(*types.Pointer); ok {
			receiver = pointer.Elem()
		}
		if named, ok := receiver.(*types.Named); ok {
			name = named.Obj().Name() + "." + name
		}
	}
	return object.Pkg().Name() + "." + name
}

// runtimeUse matches guard.isJson, this.set in a builder, and a call of dfaMatcher.
var runtimeUse = regexp.MustCompile(`\b[a-z]+\.\w+|\b[a-z]+Matcher\(`)

// TestFrozenTypeScriptReachesTheRuntime does the same for TypeScript. The compiler checks the types.
func TestFrozenTypeScriptReachesTheRuntime(t *testing.T) {
	dir := oldTypeScript(t, frozenTypeScript, lines(read(t, "testdata/printed-typescript-files.txt")))
	frozen := filesBelow(t, frozenTypeScript, ".ts")
	compiled, reports := compile(t, dir), t.TempDir()
	runTypeScript(t, compiled, "NODE_V8_COVERAGE="+reports)

	reached := map[string]bool{}
	for _, script := range readCoverage(t, reports) {
		for _, name := range frozen {
			name = strings.TrimSuffix(name, ".ts") + ".js"
			if name == "program.js" || !strings.HasSuffix(script.URL, "/"+name) {
				continue
			}
			code := string(read(t, filepath.Join(compiled, name)))
			for _, at := range runtimeUse.FindAllStringIndex(code, -1) {
				if script.ran(len(utf16.Encode([]rune(code[:at[0]])))) {
					reached[strings.TrimSuffix(code[at[0]:at[1]], "(")] = true
				}
			}
		}
	}
	reachesAll(t, "printed-typescript.txt", reached)
}

// scriptCoverage is what V8 reports of a module. Offsets count UTF-16 units.
type scriptCoverage struct {
	URL       string
	Functions []struct {
		Ranges []struct{ StartOffset, EndOffset, Count int }
	}
}

func readCoverage(t *testing.T, dir string) (scripts []scriptCoverage) {
	t.Helper()
	for _, name := range filesBelow(t, dir, ".json") {
		var report struct{ Result []scriptCoverage }
		if err := json.Unmarshal(read(t, filepath.Join(dir, name)), &report); err != nil {
			t.Fatal(err)
		}
		scripts = append(scripts, report.Result...)
	}
	return scripts
}

// ran reports whether the narrowest range around an offset was entered.
func (s scriptCoverage) ran(offset int) bool {
	narrowest, count := math.MaxInt, 0
	for _, f := range s.Functions {
		for _, r := range f.Ranges {
			width := r.EndOffset - r.StartOffset
			if r.StartOffset <= offset && offset < r.EndOffset && width <= narrowest {
				narrowest, count = width, r.Count
			}
		}
	}
	return count > 0
}
