package diff

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/git"
)

// configAt returns the config that c was at the revision, or c itself if it had no file then.
func configAt(rev *git.Revision, c config.Config) (config.Config, error) {
	if c.File() == "" {
		return c, nil
	}
	old, err := readConfig(rev, c.File())
	if errors.Is(err, fs.ErrNotExist) {
		old, err = movedConfig(rev, c)
	}
	if err != nil {
		return c, err
	}
	return withFlagsOf(c, old), nil
}

// withFlagsOf lays over old what flags have laid over c, which is where c differs from its own file.
// It also gives old the mapped folders that only c has.
func withFlagsOf(c, old config.Config) config.Config {
	written := config.Read(c.Written)
	if c.Draft != written.Draft {
		old.Draft = c.Draft
	}
	if c.AnnotateFormats != written.AnnotateFormats {
		old.AnnotateFormats = c.AnnotateFormats
	}
	folders := map[string]string{}
	maps.Copy(folders, old.Map)
	for prefix, dir := range c.Map {
		if written.Map[prefix] != dir || folders[prefix] == "" {
			folders[prefix] = dir
		}
	}
	old.Map = folders
	return old
}

func readConfig(rev *git.Revision, path string) (config.Config, error) {
	data, err := rev.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return config.Config{}, err
	}
	if err != nil {
		return config.Config{}, source.Problem(path, "cannot read the config: %v", err)
	}
	return config.Parse(path, data)
}

// movedConfig finds a config that has moved since the revision: a file that was there under its name or
// the usual one, is gone now, and has the most schemas in common with it. Without one it returns c.
func movedConfig(rev *git.Revision, c config.Config) (config.Config, error) {
	now := schemaNames(c, find.Schemas)
	var best []config.Config
	most := 0
	for _, path := range rev.Gone(filepath.Base(c.File()), find.ConfigFile) {
		old, err := readConfig(rev, path)
		if err != nil {
			return c, err
		}
		shared := 0
		for name := range schemaNames(old, rev.Schemas) {
			if now[name] {
				shared++
			}
		}
		switch {
		case shared > most:
			best = []config.Config{old}
			most = shared
		case shared == most && shared > 0:
			best = append(best, old)
		}
	}
	switch len(best) {
	case 0:
		return c, nil
	case 1:
		return best[0], nil
	}
	return c, source.Problem(best[0].File(), "both this config and %s are gone, and either may have become %s; compare the schemas with diff OLD NEW",
		best[1].File(), c.File())
}

// schemaNames returns the file names of a config's schemas, as far as they can be found.
func schemaNames(c config.Config, schemas finder) map[string]bool {
	names := map[string]bool{}
	for _, o := range c.Outputs {
		for _, text := range o.Schemas {
			inputs, _ := schemas(text) // loading them reports the error
			for _, input := range inputs {
				names[filepath.Base(input.Path)] = true
			}
		}
	}
	return names
}
