package output

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// attempts bounds the retries that other runs in the same folder can cause.
const attempts = 100

// temporarySuffix ends the name of a file on its way in. Neither Go nor TypeScript looks at those.
const temporarySuffix = ".schemagen-tmp"

// Apply makes the changes, in order. All new content is written beside its place before any of it
// moves in, so a full disk changes nothing, and a run that is killed leaves each file whole.
func Apply(changes []Change) (err error) {
	staged := make([]string, len(changes))
	defer func() {
		for _, temporary := range staged {
			if temporary != "" {
				_ = os.Remove(temporary) // the error that led here matters more
			}
		}
	}()
	for i, c := range changes {
		if c.New != nil {
			staged[i], err = stage(c)
			if err != nil {
				return err
			}
		}
	}
	for i, c := range changes {
		if c.New == nil {
			if err := os.Remove(c.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fileError(c.Path, "cannot be removed", err)
			}
			continue
		}
		err := os.Rename(staged[i], c.Path)
		for n := 1; errors.Is(err, fs.ErrNotExist) && n < attempts; n++ { // another run has swept it up
			staged[i], err = stage(c)
			if err != nil {
				return err
			}
			err = os.Rename(staged[i], c.Path)
		}
		if err != nil {
			return fileError(c.Path, "cannot be replaced", err)
		}
		staged[i] = ""
	}
	for _, c := range changes {
		if c.New == nil {
			prune(filepath.Dir(c.Path))
		}
	}
	return nil
}

// stage writes a change's content to a temporary file, which may exist even after an error.
func stage(c Change) (temporary string, err error) {
	dir := filepath.Dir(c.Path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", fileError(dir, "cannot be created", err)
	}
	temporary = filepath.Join(dir, "."+rand.Text()[:12]+temporarySuffix)
	if err := os.WriteFile(temporary, c.New, 0o666); err != nil {
		return temporary, fileError(c.Path, "cannot be written", err)
	}
	return temporary, nil
}

// prune removes a folder, and those above it, for as long as they are empty.
func prune(dir string) {
	for ; filepath.Base(dir) != "." && filepath.Base(dir) != ".."; dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
			return
		}
		if err := os.Remove(dir); err != nil {
			return // it is not empty
		}
	}
}

// Sweep removes the temporary files that killed runs left beside the paths. It cannot tell them
// from those of a live run, which writes its own again.
func Sweep(paths []string) {
	swept := map[string]bool{}
	for _, path := range paths {
		dir := filepath.Dir(path)
		if swept[dir] {
			continue
		}
		swept[dir] = true
		entries, _ := os.ReadDir(dir) // a folder that is needed fails when it is written
		for _, entry := range entries {
			if name := entry.Name(); entry.Type().IsRegular() && name[0] == '.' && strings.HasSuffix(name, temporarySuffix) {
				_ = os.Remove(filepath.Join(dir, name)) // it does no harm where it must stay
			}
		}
	}
}

// Settle rewrites a file that depends on its folder until it is up to date. Where several runs write
// to the folder at once, the last to replace the file looks again afterwards, so none is left out.
func Settle(current func() (File, error)) error {
	for n := 1; ; n++ {
		f, err := current()
		if err != nil {
			return err
		}
		changes, err := Plan([]File{f}, nil)
		if err != nil || len(changes) == 0 {
			return err
		}
		if n == attempts {
			return fileError(f.Path, "cannot be replaced", errors.New("something else keeps changing it"))
		}
		if err := Apply(changes); err != nil {
			return err
		}
	}
}
