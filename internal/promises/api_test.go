package promises

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var update = flag.Bool("update", false, "add what is new to the records; nothing is ever taken out")

const module = "github.com/schemagen-go/schemagen"

// onlyGrows fails for a line of the record that is gone, and for a new one until it is recorded.
func onlyGrows(t *testing.T, record string, current []string) {
	t.Helper()
	path := filepath.Join("testdata", record)
	data, err := os.ReadFile(path)
	if err != nil && !*update {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	for _, line := range recorded {
		if !slices.Contains(current, line) {
			t.Errorf("gone or changed, which breaks programs: %s", line)
		}
	}
	for _, line := range current {
		if slices.Contains(recorded, line) {
			continue
		}
		if recorded = append(recorded, line); !*update {
			t.Errorf("new; if it is meant to stay for good, run with -update: %s", line)
		}
	}
	if *update {
		slices.Sort(recorded)
		if err := os.WriteFile(path, []byte(strings.Join(recorded, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestGoAPI(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, module+"/gen", module+"/gen/vet", module+"/schemart", module+"/sdk/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("loading the packages: ", err)
	}
	var lines []string
	for _, p := range loaded {
		for _, feature := range features(p.Types) {
			lines = append(lines, strings.TrimPrefix(p.PkgPath, module+"/")+": "+feature)
		}
	}
	onlyGrows(t, "go.txt", lines)
}

// features lists a package's API with a line for each thing that can be added on its own.
func features(p *types.Package) (lines []string) {
	short := func(other *types.Package) string {
		if other == p {
			return ""
		}
		return other.Name()
	}
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		named, isType := object.Type().(*types.Named)
		if _, declares := object.(*types.TypeName); !declares || !isType {
			line := types.ObjectString(object, short)
			if f, ok := object.(*types.Func); ok {
				line = signature(f, short)
			}
			if c, ok := object.(*types.Const); ok {
				line += " = " + c.Val().ExactString()
			}
			lines = append(lines, line)
			continue
		}
		if s, ok := named.Underlying().(*types.Struct); ok {
			lines = append(lines, "type "+types.TypeString(named, short)+" struct")
			for field := range s.Fields() {
				if field.Exported() {
					lines = append(lines, fmt.Sprintf("field %s.%s %s", name, field.Name(), types.TypeString(field.Type(), short)))
				}
			}
		} else {
			lines = append(lines, types.ObjectString(object, short))
		}
		for method := range named.Methods() {
			if method.Exported() {
				lines = append(lines, signature(method, short))
			}
		}
	}
	return lines
}

// signature leaves out the names of parameters and results, on which no caller depends.
func signature(f *types.Func, short types.Qualifier) string {
	s := f.Signature()
	list := func(tuple *types.Tuple) string {
		var all []string
		for v := range tuple.Variables() {
			all = append(all, types.TypeString(v.Type(), short))
		}
		return "(" + strings.Join(all, ", ") + ")"
	}
	line := "func " + f.Name()
	if s.Recv() != nil {
		line = "func (" + types.TypeString(s.Recv().Type(), short) + ") " + f.Name()
	}
	for p := range s.TypeParams().TypeParams() {
		line += "[" + p.String() + " " + types.TypeString(p.Constraint(), short) + "]"
	}
	if line += list(s.Params()) + " " + list(s.Results()); s.Variadic() {
		line += " variadic"
	}
	return line
}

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

func TestFlags(t *testing.T) {
	tool := filepath.Join(t.TempDir(), "schemagen")
	if out, err := exec.Command("go", "build", "-o", tool, module+"/cmd/schemagen").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	find := func(pattern string, args ...string) (found []string) {
		help, err := exec.Command(tool, append([]string{"help"}, args...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(help), -1) {
			found = append(found, m[1])
		}
		return found
	}
	var lines []string
	for _, command := range find(`(?m)^  ([a-z]+)  +[A-Z]`) {
		for _, flag := range find(`(?m)^  (?:-\w, |    )(--[a-z-]+)`, command) {
			lines = append(lines, command+" "+flag)
		}
	}
	onlyGrows(t, "flags.txt", lines)
}
