// Package nodetool gives tests Node and the pinned tools of the repository's package.json.
package nodetool

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Node returns the path of node. Without one the test is skipped, or fails under CI=true.
func Node(t testing.TB) string {
	t.Helper()
	return lookUp(t, "node")
}

// Bin returns the path of a pinned tool such as tsc or esbuild, installing the tools if need be.
func Bin(t testing.TB, name string) string {
	t.Helper()
	return Package(t, filepath.Join(".bin", name))
}

// Package returns the folder of a pinned package, installing the packages if need be.
func Package(t testing.TB, name string) string {
	t.Helper()
	Node(t)
	lookUp(t, "npm")
	if err := installOnce(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(Root(t), "node_modules", name)
}

// Root returns the top folder of the repository.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := root()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func lookUp(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	switch {
	case err == nil:
	case os.Getenv("CI") == "true":
		t.Fatalf("%s is not on PATH, and CI must run the TypeScript tests", program)
	default:
		t.Skipf("%s is not on PATH; install Node.js 20 or later to run the TypeScript tests", program)
	}
	return path
}

var root = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/schemagen-go/schemagen").Output()
	if err != nil {
		return "", fmt.Errorf("finding the repository: %w", err)
	}
	return strings.TrimSpace(string(out)), nil
})

var installOnce = sync.OnceValue(func() error {
	dir, err := root()
	if err != nil {
		return err
	}
	// go test runs packages side by side, and two installs into one folder ruin each other.
	unlock, err := lockedfile.MutexAt(filepath.Join(dir, ".npm-install.lock")).Lock()
	if err != nil {
		return err
	}
	defer unlock()

	wanted, err := os.ReadFile(filepath.Join(dir, "package-lock.json"))
	if err != nil {
		return err
	}
	stamp := filepath.Join(dir, "node_modules", ".installed-lock.json")
	installed, err := os.ReadFile(stamp)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if bytes.Equal(installed, wanted) {
		return nil
	}
	cmd := exec.Command("npm", "ci", "--no-audit", "--no-fund")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("npm ci: %w\n%s", err, out)
	}
	return os.WriteFile(stamp, wanted, 0o666)
})
