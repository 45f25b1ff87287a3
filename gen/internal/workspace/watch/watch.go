// Package watch waits for files to change. It watches folders rather than files, which editors
// replace, and takes an event only as a reason to look: what counts is whether the content differs.
// It changes no file. A caller loops over:
//
//	err := watcher.Follow(sources.Files, sources.Trees())
//	err = watcher.Wait(ctx)
//	changed := sources.Digest() != before
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settling is the time that an editor or a checkout is given to finish what it has begun.
const settling = 100 * time.Millisecond

// Watcher follows a changing set of folders.
type Watcher struct{ events *fsnotify.Watcher }

// New returns a Watcher that follows nothing yet.
func New() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files (%w); close other watchers, or raise the system's limit", err)
	}
	return &Watcher{events}, nil
}

// Close ends the watching.
func (w *Watcher) Close() error { return w.events.Close() }

// Follow watches for changes to the files, and to all that is in or below the trees, in place of
// what was watched before. None of them need exist.
func (w *Watcher) Follow(files, trees []string) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	f := &follower{events: w.events, here: here, watched: map[string]bool{}}
	for _, file := range files {
		f.pathTo(file)
	}
	for _, tree := range trees {
		f.pathTo(tree)
		// Each folder is watched before it is read, so that nothing can appear in between.
		_ = filepath.WalkDir(tree+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || !entry.IsDir(): // whoever reads the files reports the error
			case entry.Name() == ".git" || entry.Name() == "node_modules":
				return filepath.SkipDir
			default:
				f.folder(path)
			}
			return nil
		})
	}
	for _, dir := range w.events.WatchList() {
		if !f.watched[dir] {
			_ = w.events.Remove(dir) // it fails only where the folder is gone
		}
	}
	return f.err
}

// Wait returns once something may have changed, or the context is done.
func (w *Watcher) Wait(ctx context.Context) error {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-settled:
			return nil
		case <-w.events.Events:
		case err := <-w.events.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) && !errors.Is(err, fs.ErrNotExist) { // those are reasons to look too
				return fmt.Errorf("cannot go on watching (%w); start again", err)
			}
		}
		if settled == nil {
			settled = time.After(settling)
		}
	}
}

// follower is the state of one Follow.
type follower struct {
	events  *fsnotify.Watcher
	here    string
	watched map[string]bool
	err     error
}

// pathTo watches the folders that lead to a path, and to where it links.
func (f *follower) pathTo(path string) {
	const maxLinks = 40
	for range maxLinks {
		if !filepath.IsAbs(path) {
			path = filepath.Join(f.here, path)
		}
		f.descend(filepath.Dir(path))
		target, err := os.Readlink(path)
		dir, dirErr := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil || dirErr != nil {
			return
		}
		path = target
		if !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
}

// descend watches a folder and those above it, since any of them may be replaced. It goes no higher
// than the first one that holds the working directory.
func (f *follower) descend(dir string) {
	rest, err := filepath.Rel(dir, f.here)
	holdsHere := err == nil && filepath.IsLocal(rest)
	if !holdsHere && dir != filepath.Dir(dir) {
		f.descend(filepath.Dir(dir))
	}
	f.folder(dir)
}

func (f *follower) folder(dir string) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil || f.watched[dir] {
		return // the folder above tells when it appears
	}
	f.watched[dir] = true
	if err := f.events.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		f.err = fmt.Errorf("cannot watch %s (%w); close other watchers, or raise the system's limit", dir, err)
	}
}
