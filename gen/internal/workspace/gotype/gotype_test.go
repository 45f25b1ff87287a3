package gotype

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestResolve(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module example.com/app\n\ngo 1.24\n",
		"kit.v2/kit.go": `package kit
			type Tree struct{ Children []Tree; skipped chan int; Also func() ` + "`json:\"-\"`" + ` }
			type Opaque struct{ n int }
			type OneWay struct{ n int }
			func (OneWay) MarshalJSON() ([]byte, error) { return nil, nil }
			type Busy struct{ C chan int }
			type Pair[K comparable, V any] struct{ K K; V V }
			type hidden int
			const Limit = 1`,
		"kit.v2/internal/deep/deep.go": "package deep\ntype T int",
		"user/user.go":                 "package user\nimport _ \"example.com/app/out\"\ntype T int",
		"out/own.go":                   "package out\ntype Own string\nvar _ NotYetGenerated",
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const kit = "example.com/app/kit.v2"
	cases := []struct{ text, want, fault string }{
		{text: "uint8", want: "uint8"},
		{text: "map[string]interface{}", want: "map[string]any"},
		{text: "*[2]" + kit + ".Tree // note", want: "*[2]kit.Tree"},
		{text: kit + ".Pair[string, Own]", want: "kit.Pair[string, out.Own]"},
		{text: kit + ".Pair", fault: "type arguments"},
		{text: kit + ".Opaque", fault: "cannot be held as JSON"},
		{text: kit + ".OneWay", fault: "cannot be held as JSON"},
		{text: kit + ".Busy", fault: "has a chan int"},
		{text: kit + ".hidden", fault: "not exported"},
		{text: kit + ".Limit", fault: "has no type Limit"},
		{text: kit + "/internal/deep.T", fault: "it is internal"},
		{text: "example.com/app/user.T", fault: "import cycle"},
		{text: "example.com/other.T", fault: "go get example.com/other"},
		{text: "uuid.UUID", fault: "whole import path"},
		{text: "Missing", fault: "no hand-written file"},
		{text: "error", fault: "cannot be held as JSON"},
		{text: "map[bool]int", fault: "cannot be held as JSON"},
		{text: "[len(func() string { return `` }())]int", fault: "not a Go type"},
		{text: "struct{ A int }", fault: "not a Go type"},
		{text: "func()", fault: "not a Go type"},
	}
	exprs := make([]*Expr, len(cases))
	for i, c := range cases {
		var err error
		if exprs[i], err = Parse(c.text); err != nil {
			t.Fatal(err)
		}
	}
	scope, err := Load(dir, "example.com/app/out", exprs)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		switch got, err := scope.Resolve(exprs[i]); {
		case err != nil && (c.fault == "" || !strings.Contains(err.Error(), c.fault)):
			t.Errorf("%s: %v; want %s%s", c.text, err, c.want, c.fault)
		case err == nil && got.Expr != c.want:
			t.Errorf("%s is %s; want %s%s", c.text, got.Expr, c.want, c.fault)
		}
	}
}

func TestImportsAreNoPatterns(t *testing.T) {
	for _, path := range []string{"-toolexec=x", "all", "./...", "a/.../b", "file=x.go", "../up", "a\"\nb"} {
		if _, err := ParseImported("a.T", []string{path}); err == nil {
			t.Errorf("%q passes as an import path", path)
		}
	}
}
