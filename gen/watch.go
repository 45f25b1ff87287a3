package gen

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/watch"
)

// Watch generates now, and again whenever an input changes, until ctx is done. The inputs are
// configFile, which may be empty, the schemas, what their folders and globs hold, and each file that
// a $ref leads to, whether it exists or not.
//
// Each run gets its Config from load, and hands what Generate returns to done, which may write it.
// Watch returns an error only if it cannot watch.
func Watch(ctx context.Context, configFile string, load func() (Config, error), done func(*Result, error)) (err error) {
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, watcher.Close()) }()

	var known sources
	var seen string
	for ctx.Err() == nil {
		if err := watcher.Follow(known.files, known.trees()); err != nil {
			return err
		}
		now := known.digest()
		if now == seen {
			if err := watcher.Wait(ctx); err != nil {
				return err
			}
			continue
		}
		result, read, err := generateFrom(configFile, load)
		if slices.Equal(read.files, known.files) && slices.Equal(read.patterns, known.patterns) {
			seen = now
			done(result, err)
		} else {
			// Some of these were read before they were watched, and may have changed since.
			known, seen = read, ""
		}
	}
	return nil
}

// sources is what a run depends on.
type sources struct {
	files    []string
	patterns []string // the schemas as they are listed
}

func generateFrom(configFile string, load func() (Config, error)) (result *Result, read sources, err error) {
	if configFile != "" {
		read.files = []string{configFile}
	}
	c, err := load()
	if err != nil {
		return nil, read, err
	}
	for _, o := range c.Outputs {
		for _, text := range o.Schemas {
			read.patterns = append(read.patterns, text)
			read.files = append(read.files, parseInput(text).Path)
		}
	}
	r := &run{Config: c}
	result, err = r.generate()
	if r.graph != nil {
		read.files = slices.Concat(read.files, r.graph.Files, r.graph.Missing)
	}
	slices.Sort(read.files)
	return result, read, err
}

// trees returns the folders in which a new file may be a new schema.
func (s sources) trees() (trees []string) {
	for _, text := range s.patterns {
		path := parseInput(text).Path
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			trees = append(trees, path)
		} else if err != nil && strings.ContainsAny(path, globCharacters) {
			// A pattern for the names in one folder needs no more than that folder, which files has.
			if dir := gomodule.Existing(path); dir != filepath.Dir(path) || strings.Contains(path, "**") {
				trees = append(trees, dir)
			}
		}
	}
	return trees
}

// digest changes whenever the sources do.
func (s sources) digest() string {
	var state []byte
	for _, text := range s.patterns {
		inputs, err := expand(text)
		state = fmt.Appendln(state, inputs, err)
	}
	for _, path := range s.files {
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
