package output

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

func content(letter string, size int) []byte {
	return []byte("// " + headerFor("a.json") + "\n" + strings.Repeat(letter, size))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// failsWhole replaces one file, removes one and adds a large one under a hardship, which returns
// its own undoing. The error must name the cause, and nothing may change.
func failsWhole(t *testing.T, dir, cause string, hardship func() (undo func())) {
	old, a, b := content("o", 10), filepath.Join(dir, "a.go"), filepath.Join(dir, "b.go")
	must(t, Apply([]Change{{Path: a, New: old}, {Path: b, New: old}}))
	undo := hardship()
	err := Apply([]Change{{Path: a, New: content("n", 10)}, {Path: b, Old: old}, {Path: filepath.Join(dir, "c.go"), New: content("n", 4<<20)}})
	undo()
	if err == nil || !strings.Contains(err.Error(), ".go: cannot be written: "+cause) {
		t.Errorf("got %v; want %s", err, cause)
	}
	for _, path := range []string{a, b} {
		if got, err := os.ReadFile(path); !bytes.Equal(got, old) {
			t.Errorf("%s holds %q, %v", path, got, err)
		}
	}
	if entries, err := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}

func TestFullDisk(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=64k"); err != nil {
		t.Skipf("cannot mount a small file system to fill: %v", err)
	}
	defer func() { must(t, syscall.Unmount(dir, 0)) }()
	failsWhole(t, dir, "no space left on device", func() func() { return func() {} })
}

// A limit on file size cuts a write short as a full disk does, and needs no privilege.
func TestWriteCutShort(t *testing.T) {
	failsWhole(t, t.TempDir(), "file too large", func() func() {
		var limit syscall.Rlimit
		must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
		return func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }
	})
}

func TestReadOnlyFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	failsWhole(t, ".", "permission denied", func() func() {
		user := os.Geteuid()
		if user == 0 {
			const nobody = 65534
			if err := syscall.Seteuid(nobody); err != nil {
				t.Skipf("no folder is read-only for root, and there is no other user to be: %v", err)
			}
			must(t, syscall.Seteuid(user))
			must(t, os.Chmod(".", 0o555))
			must(t, syscall.Seteuid(nobody))
		} else {
			must(t, os.Chmod(".", 0o555))
		}
		return func() {
			must(t, syscall.Seteuid(user))
			must(t, os.Chmod(".", 0o755))
		}
	})
}

func version(dir, letter string) (changes []Change) {
	for i := range 8 {
		changes = append(changes, Change{Path: filepath.Join(dir, fmt.Sprint(i, ".go")), New: content(letter, 1<<19)})
	}
	return changes
}

func TestKilledRun(t *testing.T) {
	const variable = "SCHEMAGEN_TEST_REWRITE"
	if dir := os.Getenv(variable); dir != "" {
		for range 1000 {
			must(t, Apply(version(dir, "n")))
			must(t, Apply(version(dir, "o")))
		}
		return
	}
	dir := t.TempDir()
	must(t, Apply(version(dir, "o")))
	must(t, os.WriteFile(filepath.Join(dir, ".notes.tmp"), nil, 0o666))
	leftOver := func() bool {
		found, err := filepath.Glob(filepath.Join(dir, "*"+temporarySuffix))
		must(t, err)
		return len(found) > 0
	}
	for deadline := time.Now().Add(time.Minute); !leftOver(); {
		child := exec.Command(os.Args[0], "-test.run=^TestKilledRun$")
		child.Env = append(os.Environ(), variable+"="+dir)
		must(t, child.Start())
		for !leftOver() && time.Now().Before(deadline) {
			time.Sleep(time.Millisecond)
		}
		must(t, child.Process.Kill())
		if err := child.Wait(); err == nil || time.Now().After(deadline) {
			t.Fatal("the run was never caught writing")
		}
	}
	for _, c := range version(dir, "n") {
		if got, err := os.ReadFile(c.Path); !bytes.Equal(got, c.New) && !bytes.Equal(got, content("o", 1<<19)) {
			t.Errorf("%s is neither old nor new: %d bytes, %v", c.Path, len(got), err)
		}
	}
	Sweep([]string{filepath.Join(dir, "0.go")})
	if entries, err := os.ReadDir(dir); len(entries) != 9 || leftOver() {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}

func TestSweepSparesALiveRun(t *testing.T) {
	dir := t.TempDir()
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			changes := version(dir, "n")
			Sweep([]string{changes[0].Path})
			if err := Apply(changes); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if entries, err := os.ReadDir(dir); len(entries) != 8 {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}
