package watch

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
)

// Sources is what a run depends on.
type Sources struct {
	Files []string
	// Patterns holds the schemas as they are listed: files, folders and globs.
	Patterns []string
}

// Equal reports whether both name the same files and patterns, in the same order.
func (s Sources) Equal(other Sources) bool {
	return slices.Equal(s.Files, other.Files) && slices.Equal(s.Patterns, other.Patterns)
}

// Trees returns the folders in and below which a new file may be a new schema.
func (s Sources) Trees() []string {
	var trees []string
	for _, text := range s.Patterns {
		path := find.Input(text).Path
		info, err := os.Stat(path)
		switch {
		case err == nil && info.IsDir():
			trees = append(trees, path)
		case err != nil && find.IsGlob(path):
			// A glob such as a/*.json needs no tree: it is among Files, so its folder is watched.
			dir := paths.Existing(path)
			reachesDeeper := dir != filepath.Dir(path) || strings.Contains(path, "**")
			if reachesDeeper {
				trees = append(trees, dir)
			}
		}
	}
	return trees
}

// Digest changes whenever the sources do.
func (s Sources) Digest() string {
	var state []byte
	for _, text := range s.Patterns {
		inputs, err := find.Schemas(text)
		state = fmt.Appendln(state, inputs, err)
	}
	for _, path := range s.Files {
		sum, err := checksum(path)
		state = fmt.Appendln(state, sum, err)
	}
	return fmt.Sprint(sha256.Sum256(state))
}

func checksum(path string) ([]byte, error) {
	// Reading a pipe would never end.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	return hash.Sum(nil), errors.Join(err, f.Close())
}
