package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/schemagen-go/schemagen/internal/nodetool"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"schemagen": main}) }

func TestScripts(t *testing.T) {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	tsc := nodetool.Bin(t, "tsc")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
			env.Setenv("GOPROXY", "off")
			// The first folder is where testscript puts schemagen.
			env.Setenv("OWNPATH", filepath.SplitList(env.Getenv("PATH"))[0])
			env.Setenv("GOFLAGS", "-trimpath")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status,
			"recode": recode,
			"await":  await,
			"files":  listFiles,
			"prepend": func(ts *testscript.TestScript, _ bool, files []string) {
				ts.Check(os.WriteFile(ts.MkAbs(files[1]), []byte(ts.ReadFile(files[0])+ts.ReadFile(files[1])), 0o666))
			},
			"tsc": func(ts *testscript.TestScript, _ bool, files []string) {
				ts.Check(ts.Exec(tsc, append([]string{"--strict", "--noEmit", "--target", "es2022", "--module", "nodenext"}, files...)...))
			},
		},
	})
}

// status CODE ARG... runs schemagen, and demands an exit code.
func status(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec("schemagen", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d; want %s", code, args[0])
	}
}

// files DIR prints the files in and below a folder.
func listFiles(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(args[0])), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_, err = fmt.Fprintln(ts.Stdout(), path)
		}
		return err
	}))
}

// await FILE REGEXP waits until a file matches, or with !, until it does not.
func await(ts *testscript.TestScript, negated bool, args []string) {
	wanted := regexp.MustCompile(args[1])
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		content, err := os.ReadFile(ts.MkAbs(args[0]))
		if err == nil && wanted.Match(content) != negated {
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("gave up on %s, which holds %.2000q, %v", args[0], content, err)
		}
	}
}

// recode FORM FROM TO saves a file again as Windows would, with CRLF and a byte-order mark. FORM is
// utf8, utf16le or utf16be.
func recode(ts *testscript.TestScript, _ bool, args []string) {
	text := "\uFEFF" + strings.ReplaceAll(ts.ReadFile(args[1]), "\n", "\r\n")
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if args[0] == "utf16be" {
			unit = unit<<8 | unit>>8
		}
		data = append(data, byte(unit), byte(unit>>8))
	}
	if args[0] == "utf8" {
		data = []byte(text)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), data, 0o666))
}
