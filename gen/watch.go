package gen

import (
	"context"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/tools/rerun"
)

// Watch generates now, and again whenever an input changes, until ctx is done. The inputs are
// configFile, which may be empty, the schemas, what their folders and globs hold, and each file that
// a $ref leads to, whether it exists or not.
//
// Each run gets its Config from load, and hands what Generate returns to done, which may write it.
// Watch returns an error only if it cannot watch.
func Watch(ctx context.Context, configFile string, load func() (Config, error), done func(*Result, error)) (err error) {
	loadInternal := func() (config.Config, error) {
		c, err := load()
		return c.internal(), err
	}
	return rerun.OnChange(ctx, configFile, loadInternal, func(emitted *pipeline.Emitted, err error) {
		done(publicResult(emitted, err))
	})
}
