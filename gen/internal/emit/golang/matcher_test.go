package golang

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

// TestMatcherCode compiles the code, and compares what it builds with the generator's own matcher.
func TestMatcherCode(t *testing.T) {
	var want strings.Builder
	var prints []jen.Code
	for _, source := range []string{
		``, `^https://`, `^AOS-\d+$`, `^\p{L}*$`, `^(é|\p{Lu})+$`, `\_.`, `^(a|bc){1,60}$`, `a[ab]{20}$`, `(?=)`, `^(\_)(?i:\1){2}?\b`,
	} {
		p, err := pattern.Compile(source)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&want, "%T %+[1]v\n", p.Runtime().Matcher)
		code := matcherCode(p, "github.com/schemagen-go/schemagen/schemart")
		prints = append(prints, jen.Qual("fmt", "Printf").Call(jen.Lit("%T %+[1]v\n"), code))
	}
	file, path := jen.NewFile("main"), filepath.Join(t.TempDir(), "main.go")
	file.Func().Id("main").Params().Block(prints...)
	if err := file.Save(path); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("go", "run", path)
	cmd.Stderr = os.Stderr
	if got, err := cmd.Output(); err != nil || string(got) != want.String() {
		t.Errorf("%v\ngot  %.2000s\nwant %.2000s", err, got, want.String())
	}
}
