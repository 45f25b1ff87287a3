package output

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Apply makes the changes. All new content is written beside its place before any of it moves in,
// so a full disk changes nothing, and a run that is killed leaves each file whole.
func Apply(changes []Change) error {
	staged := make([]string, len(changes))
	defer func() {
		for _, temporary := range staged {
			if temporary != "" {
				_ = os.Remove(temporary) // the error that led here matters more
			}
		}
	}()
	for i, c := range changes {
		if c.New == nil {
			continue
		}
		dir, name := filepath.Split(c.Path)
		if err := os.MkdirAll(filepath.Clean(dir), 0o777); err != nil {
			return fileError(filepath.Clean(dir), "cannot be created", err)
		}
		// Neither Go nor TypeScript looks at such a name.
		staged[i] = filepath.Join(dir, "."+name+"."+rand.Text()[:8]+".tmp")
		if err := os.WriteFile(staged[i], c.New, 0o666); err != nil {
			return fileError(c.Path, "cannot be written", err)
		}
	}
	for i, c := range changes {
		if c.New == nil {
			if err := os.Remove(c.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fileError(c.Path, "cannot be removed", err)
			}
		} else if err := os.Rename(staged[i], c.Path); err != nil {
			return fileError(c.Path, "cannot be replaced", err)
		}
		staged[i] = ""
	}
	return nil
}

// Settle rewrites a file that depends on its folder until it is up to date. Where several runs write
// to the folder at once, the last to replace the file looks again afterwards, so none is left out.
func Settle(current func() (File, error)) error {
	const attempts = 100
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
