// Package rerun runs the pipeline again whenever one of its inputs changes. A way to get the config
// goes in, and each run's result comes out through a callback, which owns it:
//
//	err := rerun.OnChange(ctx, "schemagen.yaml", load, func(e *pipeline.Emitted, err error) { ... })
package rerun

import (
	"context"
	"errors"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/find"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/tools/docs"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/watch"
)

// OnChange generates now and after each change, until ctx is done. configFile may be empty.
func OnChange(ctx context.Context, configFile string, load func() (config.Config, error), done func(*pipeline.Emitted, error)) (err error) {
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, watcher.Close()) }()

	var watched watch.Sources
	var reported string // the digest of the sources when done was last called
	for ctx.Err() == nil {
		if err := watcher.Follow(watched.Files, watched.Trees()); err != nil {
			return err
		}
		digest := watched.Digest()
		if digest == reported {
			if err := watcher.Wait(ctx); err != nil {
				return err
			}
			continue
		}
		emitted, read, err := generate(configFile, load)
		if !read.Equal(watched) {
			// Some of these were read before they were watched, and may have changed since.
			watched = read
			reported = ""
			continue
		}
		reported = digest
		done(emitted, err)
	}
	return nil
}

// generate runs the pipeline once, and says what it depended on, even if it failed.
func generate(configFile string, load func() (config.Config, error)) (*pipeline.Emitted, watch.Sources, error) {
	var read watch.Sources
	if configFile != "" {
		read.Files = []string{configFile}
	}
	c, err := load()
	if err != nil {
		return nil, read, err
	}
	for _, o := range c.Outputs {
		for _, text := range o.Schemas {
			read.Patterns = append(read.Patterns, text)
			read.Files = append(read.Files, find.Input(text).Path)
		}
	}
	emitted, files, err := pipeline.Generate(c, docs.AddPages)
	read.Files = append(read.Files, files...)
	slices.Sort(read.Files)
	return emitted, read, err
}
