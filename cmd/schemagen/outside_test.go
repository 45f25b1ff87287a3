package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestOutside runs the scripts that build programs from the checkout and from the module cache, as
// another repository would. None of them may reach the network.
func TestOutside(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the command several times")
	}
	settings, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE", "GOMOD").Output()
	if err != nil {
		t.Fatal(err)
	}
	paths := strings.Split(strings.TrimSpace(string(settings)), "\n")
	buildCache, moduleCache, checkout := paths[0], paths[1], filepath.Dir(paths[2])
	testscript.Run(t, testscript.Params{
		Dir: "testdata/outside",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "CHECKOUT="+checkout, "GOCACHE="+buildCache, "GOMODCACHE="+moduleCache,
				"GOPROXY=off", "GOSUMDB=off", "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false",
				"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+filepath.Join(env.WorkDir, "gitconfig"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "repository" {
				return false, errors.New("unknown condition")
			}
			return exec.Command("git", "-C", checkout, "ls-files", "--error-unmatch", "go.mod").Run() == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "snapshot": snapshot},
	})
}

// snapshot FROM TO copies the files in a folder of the checkout that a commit would hold.
func snapshot(ts *testscript.TestScript, _ bool, args []string) {
	names, err := exec.Command("git", "-C", args[0], "ls-files", "-z", "--cached", "--others", "--exclude-standard").Output()
	ts.Check(err)
	for name := range strings.SplitSeq(strings.TrimSuffix(string(names), "\x00"), "\x00") {
		from, to := filepath.Join(args[0], name), filepath.Join(ts.MkAbs(args[1]), name)
		info, err := os.Lstat(from)
		if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
			continue // deleted, or a link, which a module leaves out
		}
		ts.Check(err)
		content, err := os.ReadFile(from)
		ts.Check(err)
		ts.Check(os.MkdirAll(filepath.Dir(to), 0o777))
		ts.Check(os.WriteFile(to, content, info.Mode()))
	}
}
