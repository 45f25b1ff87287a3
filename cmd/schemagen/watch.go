package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/schemagen-go/schemagen/gen"
)

// watch generates until it is interrupted. A run that has begun is finished first.
func watch(ctx context.Context, configFile string, load func() (gen.Config, error)) error {
	// A file can be mended while we watch, but a mistake in the flags cannot.
	if _, err := load(); err != nil {
		if _, inFile := errors.AsType[*gen.Error](err); !inFile {
			return err
		}
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal does not wait
	return gen.Watch(ctx, configFile, load, func(result *gen.Result, err error) {
		if err == nil {
			printWarnings(result.Warnings)
			err = result.Write()
		}
		state := "up to date"
		if err != nil {
			printError(err)
			state = "failed"
		}
		fmt.Fprintf(os.Stderr, "schemagen: %s at %s; watching for changes\n", state, time.Now().Format(time.TimeOnly))
	})
}
