// Package npm_test packs the command for this machine, and uses it as a project without Go would.
package npm_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/internal/nodetool"
)

// installCommands returns the lines of the manual that install the tarballs.
func installCommands(t *testing.T) []string {
	t.Helper()
	manual, err := os.ReadFile("../docs/install.md")
	commands := regexp.MustCompile(`(?m)^npm install .*\.tgz`).FindAllString(string(manual), -1)
	if err != nil || len(commands) == 0 {
		t.Fatal("the manual has no command that installs the tarballs: ", err)
	}
	return commands
}

func TestTarballsWorkWithoutGo(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it builds the command, with bash")
	}
	nodetool.Bin(t, "tsc") // for npm
	packed, project, path := t.TempDir(), t.TempDir(), t.TempDir()
	run := func(want int, dir string, command ...string) string {
		t.Helper()
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir = dir
		if dir == project {
			cmd.Env = append(os.Environ(), "PATH="+path, "npm_config_offline=true", "npm_config_cache="+filepath.Join(packed, "cache"))
		}
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != want { // it is -1 if the command did not start
			t.Fatalf("%v: %v; want exit code %d\n%s", command, err, want, out)
		}
		return string(out)
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, program := range []string{"node", "npm", "sh"} {
		found, err := exec.LookPath(program)
		check(err)
		check(os.Symlink(found, filepath.Join(path, program)))
	}

	if out := run(2, ".", "./pack", packed, "plan9/386"); !strings.Contains(out, "there is no platform plan9/386") {
		t.Errorf("for an unknown platform: %s", out)
	}
	run(0, ".", "./pack", packed, runtime.GOOS+"/"+runtime.GOARCH)
	tarballs, err := filepath.Glob(filepath.Join(packed, "*.tgz"))
	if err != nil || len(tarballs) != 2 {
		t.Fatalf("got the tarballs %v, %v; want two", tarballs, err)
	}
	check(os.WriteFile(filepath.Join(project, "package.json"), []byte(`{"private": true}`), 0o666))
	check(os.WriteFile(filepath.Join(project, "order.json"), []byte(`{"type": "object", "required": ["id"]}`), 0o666))
	check(os.Mkdir(filepath.Join(project, "vendor"), 0o777))
	for _, tarball := range tarballs {
		check(os.Rename(tarball, filepath.Join(project, "vendor", filepath.Base(tarball))))
	}
	for _, command := range installCommands(t) {
		run(0, project, "sh", "-c", command+" --ignore-scripts --no-audit --no-fund")
	}
	run(0, project, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund") // as a teammate does

	run(0, project, "npx", "schemagen", "generate", "--edition", "2", "--ts", "src/order", "order.json")
	_, err = os.Stat(filepath.Join(project, "src/order/index.ts"))
	check(err)
	if out := run(1, project, "npx", "schemagen", "validate", "order.json", "package.json"); !strings.Contains(out, `"id"`) {
		t.Errorf("validate printed: %s", out)
	}

	var manifest struct{ Version string }
	text, err := os.ReadFile(filepath.Join(project, "node_modules/schemagen/package.json"))
	check(err)
	check(json.Unmarshal(text, &manifest))
	if got := run(0, project, "npx", "schemagen", "--version"); got != "schemagen version v"+manifest.Version+"\n" {
		t.Errorf("the package has version %s, and the command says: %s", manifest.Version, got)
	}

	check(os.RemoveAll(filepath.Join(project, "node_modules/@schemagen")))
	if out := run(2, project, "npx", "schemagen", "--version"); !strings.Contains(out, "which holds the binary, is not installed") {
		t.Errorf("without the platform's package: %s", out)
	}
}
