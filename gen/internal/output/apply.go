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
