package promises

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/internal/nodetool"
)

func TestTypeScriptAPI(t *testing.T) {
	const top = "../../sdk/ts/"
	files, err := filepath.Glob(top + "*/*.ts")
	if err != nil {
		t.Fatal(err)
	}
	exported := regexp.MustCompile(`(?m)^export (?:(function|const|class|interface|type) (\w+)|(?:type )?\{([^}]*)\})`)
	var lines []string
	for _, file := range files {
		folder := filepath.Base(filepath.Dir(file))
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if folder == "schemart" {
			continue // users get its names through each index
		}
		for _, m := range exported.FindAllStringSubmatch(string(data), -1) {
			for name := range strings.SplitSeq(m[2]+m[3], ",") {
				if words := strings.Fields(name); len(words) > 0 {
					lines = append(lines, folder+": "+words[len(words)-1])
				}
			}
		}
	}
	onlyGrows(t, "typescript.txt", lines)
}

// Every module counts, and not only those that generated code imports: a program may import any of them, and
// a user's folder may keep a module of an older runtime, which then imports its newer neighbours. The folder is
// fresh, as after a checkout that ignores generated code.
func TestTypeScriptRuntime(t *testing.T) {
	compiled := filepath.Join(compile(t, newTypeScript(t, frozenTypeScript), "--declaration"), "schemart")
	own := declarations(t, compiled)
	// A released module that has been joined with others now forwards all that the joined file has.
	for _, name := range filesBelow(t, compiled, ".d.ts") {
		path := filepath.Join(compiled, name)
		if match := forwarding.FindSubmatch(read(t, path)); match != nil {
			write(t, path, read(t, filepath.Join(compiled, string(match[1])+".d.ts")))
		}
	}
	declared := declarations(t, compiled)
	// A module that passed a name on may now lie in the file that declares it.
	for _, line := range declared {
		file, declaration, _ := strings.Cut(line, ": ")
		if match := declaredName.FindStringSubmatch("export " + declaration); match != nil {
			declared = append(declared, file+": export "+match[1])
		}
	}
	onlyGrows(t, "typescript-runtime.txt", own, declared...)
}

// The record has the files that the release wrote for each of these schemas, in a fresh folder and with no setting.
func TestTypeScriptPaths(t *testing.T) {
	const schemas = "testdata/paths"
	var written []string
	for _, name := range filesBelow(t, schemas, ".json") {
		dir := t.TempDir()
		output := gen.Output{Schemas: []string{filepath.Join(schemas, name)}, TS: gen.TSOutput{Dir: dir}}
		for _, f := range generate(t, gen.Config{Outputs: []gen.Output{output}}) {
			written = append(written, name+": "+filepath.ToSlash(strings.TrimPrefix(absolute(t, f.Path), dir)[1:]))
		}
	}
	const sdk = "../../sdk/ts"
	for _, name := range filesBelow(t, sdk, ".ts") {
		written = append(written, "sdk: "+name)
	}
	onlyGrows(t, "typescript-paths.txt", written)
}

// compile runs the compiler on all of a folder, and returns the folder of its output.
func compile(t *testing.T, dir string, flags ...string) string {
	t.Helper()
	out := t.TempDir()
	for _, folder := range []string{dir, out} {
		write(t, filepath.Join(folder, "package.json"), []byte(`{"type": "module"}`))
	}
	write(t, filepath.Join(dir, "tsconfig.json"), []byte(`{"compilerOptions":
		{"strict": true, "target": "es2022", "module": "nodenext", "lib": ["es2022"], "types": [], "rootDir": ".", "removeComments": true}}`))
	tsc := exec.Command(nodetool.Bin(t, "tsc"), append([]string{"--project", dir, "--outDir", out}, flags...)...)
	if output, err := tsc.CombinedOutput(); err != nil {
		t.Fatalf("tsc: %v\n%s", err, output)
	}
	return out
}

var (
	forwarding    = regexp.MustCompile(`^export \* from "\./([\w-]+)\.js";\s*$`)
	declaredName  = regexp.MustCompile(`^export (?:declare )?(?:abstract )?\w+ ([^\s<(:=]+)`)
	exportList    = regexp.MustCompile(`^export (?:type )?\{(.*)\}`)
	parameterName = regexp.MustCompile(`(\(|, )(\.\.\.)?[\w$]+(\?)?: `)
	lastOptional  = regexp.MustCompile(`(?:, )?(?:\?[^?() ][^?()]*|\.\.\.\w+ \| \[\])(\): )`)
)

// declarations lists the modules whose declaration files are below a folder, and what they export,
// with a line for each thing that can be added on its own.
func declarations(t *testing.T, dir string) (all []string) {
	t.Helper()
	for _, name := range filesBelow(t, dir, ".d.ts") {
		// The names in a module of types count as those of the module that re-exports them.
		file := strings.TrimSuffix(strings.TrimSuffix(name, ".d.ts"), ".types") + ".ts"
		all = append(all, file)
		for _, line := range exports(lines(read(t, filepath.Join(dir, name)))) {
			for _, form := range callForms(line) {
				all = append(all, file+": "+form)
			}
		}
	}
	return all
}

// exports returns the exported declarations in a file, and each of their members after their name.
func exports(source []string) (found []string) {
	owner := "" // the exported declaration that a line is part of
	for _, line := range source {
		text := strings.TrimSuffix(strings.TrimSpace(line), ";")
		list, declared := exportList.FindStringSubmatch(line), declaredName.FindStringSubmatch(line)
		switch {
		case list != nil:
			for item := range strings.SplitSeq(list[1], ",") {
				if words := strings.Fields(item); len(words) > 0 {
					found = append(found, "export "+words[len(words)-1])
				}
			}
		case declared != nil:
			owner = declared[1]
			found = append(found, strings.TrimPrefix(strings.TrimPrefix(text, "export "), "declare "))
		case text == "}", text == "#private", strings.HasPrefix(text, "private "):
		case !strings.HasPrefix(line, " ") && !strings.HasPrefix(line, "}"):
			owner = ""
		case owner != "":
			found = append(found, owner+" > "+text)
		}
	}
	return found
}

// callForms drops the names of parameters, and lets a function gain optional ones:
// f(a: A, b?: B): C gives f(A, ?B): C and f(A): C. A rest that may be empty, ...b: B | [], counts as optional.
func callForms(line string) []string {
	forms := []string{parameterName.ReplaceAllString(line, "$1$2$3")}
	for last := forms[0]; lastOptional.MatchString(last); {
		last = lastOptional.ReplaceAllString(last, "$1")
		forms = append(forms, last)
	}
	return forms
}

func TestCallForms(t *testing.T) {
	const released = "function f(A): C"
	for declaration, keeps := range map[string]bool{
		"function f(a: A, b?: B): C":           true,
		"function f(a: A, ...rest: B | []): C": true,
		"function f(a: A, b: B): C":            false,
		"function f(a: A, b: B | []): C":       false,
		"function f(a: A, ...rest: B): C":      false,
	} {
		if forms := callForms(declaration); slices.Contains(forms, released) != keeps {
			t.Errorf("%s has the forms %q", declaration, forms)
		}
	}
}
