package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/internal/nodetool"
)

func TestTutorial(t *testing.T) {
	r := newReader(t)
	// This stands in for the page's one download, the compiler.
	modules := filepath.Dir(filepath.Dir(nodetool.Bin(t, "tsc")))
	if err := os.Symlink(modules, filepath.Join(r.dir, "node_modules")); err != nil {
		t.Fatal(err)
	}
	r.follow("../../docs/tutorial.md")
}

func TestReadme(t *testing.T) {
	r := newReader(t)
	r.save("go.mod", "module example.com/app\n\ngo 1.24\n")
	r.follow("../../README.md")
}

// A reader follows a page in an empty folder.
type reader struct {
	t   *testing.T
	dir string
}

func newReader(t *testing.T) reader {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for sh")
	}
	return reader{t: t, dir: t.TempDir()}
}

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)(?: (file|excerpt)=(\\S+))?\n(.*?)^```$")

// follow acts on each code block by what its first line says:
//
//	console            commands after "$ ", each with all that it prints
//	diff file=NAME     lines to replace in a file
//	LANG file=NAME     a file to save
//	LANG excerpt=NAME  a part of a generated file
func (r reader) follow(page string) {
	text, err := os.ReadFile(page)
	if err != nil {
		r.t.Fatal(err)
	}
	sessions := 0
	for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
		language, role, name, body := block[1], block[2], block[3], block[4]
		switch {
		case language == "console":
			r.run(body)
			sessions++
		case language == "diff":
			r.edit(name, body)
		case role == "file":
			r.save(name, body)
		case role == "excerpt":
			r.mustHold(name, body)
		}
	}
	if sessions == 0 {
		r.t.Errorf("%s has no commands", page)
	}
}

func (r reader) run(session string) {
	script, want := splitLines(session, "$ ")
	shell := exec.Command("sh", "-c", script)
	shell.Dir = r.dir
	shell.Env = append(os.Environ(), "GOFLAGS=-trimpath", "GOPROXY=off", "npm_config_offline=true",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com")
	got, err := shell.CombinedOutput()
	if err != nil {
		r.t.Fatalf("%sfailed with %v:\n%s", script, err, got)
	}
	if string(got) != want {
		r.t.Errorf("%sprints:\n%sbut the page has:\n%s", script, got, want)
	}
}

func (r reader) edit(name, change string) {
	removed, rest := splitLines(change, "-")
	added, _ := splitLines(rest, "+")
	r.save(name, strings.Replace(r.mustHold(name, removed), removed, added, 1))
}

func (r reader) save(name, content string) {
	if err := os.WriteFile(filepath.Join(r.dir, name), []byte(content), 0o666); err != nil {
		r.t.Fatal(err)
	}
}

// mustHold returns the content of a file that must have part in it.
func (r reader) mustHold(name, part string) string {
	content, err := os.ReadFile(filepath.Join(r.dir, name))
	if err != nil {
		r.t.Fatal(err)
	}
	if !strings.Contains(string(content), part) {
		r.t.Fatalf("%s lacks:\n%sIt has:\n%s", name, part, content)
	}
	return string(content)
}

// splitLines returns the lines that start with a mark, without it, and then the other lines.
func splitLines(text, mark string) (marked, others string) {
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, mark); ok {
			marked += rest
		} else {
			others += line
		}
	}
	return marked, others
}
