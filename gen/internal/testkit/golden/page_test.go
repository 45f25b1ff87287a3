package golden

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// excerpt is a part of docs/reference/constructs.md that comes from the case it names.
var excerpt = regexp.MustCompile(`(?s)<!-- golden: (\S+) -->\n.*?<!-- end -->`)

// tsType is a type, or an enum's object, up to the blank line after it.
var tsType = regexp.MustCompile(`(?m)^(?:/\*\*.*\n(?: \*.*\n)*)?export (?:interface|type) \w.*\n(?:.+\n)*|^export const \S+ = \{\n(?:.+\n)*?\} as const;\n`)

// TestConstructsPage keeps the page's code the same as that of the goldens. It follows TestGolden, in
// the order of the files' names, so that one run with -update rewrites both.
func TestConstructsPage(t *testing.T) {
	path := filepath.Join(top, "docs", "reference", "constructs.md")
	page := excerpt.ReplaceAllStringFunc(read(t, path), func(old string) string {
		name := excerpt.FindStringSubmatch(old)[1]
		dir := filepath.Join(goldenDir, name)
		files, err := filesBelow(dir, ".")
		if err != nil {
			t.Fatal(err)
		}
		blocks := map[string][]string{}
		for _, file := range files {
			switch text := read(t, filepath.Join(dir, file)); {
			case strings.HasSuffix(file, ".schema.json"):
				blocks["json"] = append(blocks["json"], text)
			case strings.HasSuffix(file, "_types.go"):
				blocks["go"] = append(blocks["go"], goTypes(t, text)...)
			case strings.HasSuffix(file, ".ts"):
				blocks["ts"] = append(blocks["ts"], tsType.FindAllString(text, -1)...)
			}
		}
		text := "<!-- golden: " + name + " -->\n"
		for _, language := range []string{"json", "go", "ts"} {
			if len(blocks[language]) == 0 {
				t.Errorf("the case %s has no %s to show", name, language)
			}
			text += "```" + language + "\n" + strings.Join(blocks[language], "\n") + "```\n\n"
		}
		return text + "<!-- end -->"
	})
	expectFile(t, path, page)
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// goTypes returns the declarations of types and constants, with their comments.
func goTypes(t *testing.T, source string) []string {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, decl := range file.Decls {
		if d, ok := decl.(*ast.GenDecl); ok && slices.Contains([]token.Token{token.TYPE, token.CONST}, d.Tok) {
			start := d.Pos()
			if d.Doc != nil {
				start = d.Doc.Pos()
			}
			all = append(all, source[files.Position(start).Offset:files.Position(d.End()).Offset]+"\n")
		}
	}
	return all
}
