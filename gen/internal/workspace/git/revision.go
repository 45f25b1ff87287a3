// Package git reads files as they were at a commit, by running the git command. Paths go in and come
// out as they would be in the working tree. It changes nothing in the repository.
//
//	rev, err := git.Open(".", "main")
//	data, err := rev.Read("schemas/order.json")
package git

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// Revision is the files of a commit.
type Revision struct {
	// Label is the revision as the user named it.
	Label string

	commit      string
	top         string            // the top of the working tree
	files       []string          // sorted, from the top
	submodules  map[string]string // commits by folder
	environment []string          // for git, in this repository
}

// Open finds a revision in the repository that holds dir.
func Open(dir, label string) (*Revision, error) {
	environment := environmentFor(dir)
	up, err := run(environment, dir, "", "rev-parse", "--show-cdup")
	if err != nil {
		return nil, source.Problem("", "cannot ask git (%v); run this in a repository with git installed, or compare two files", err)
	}
	commit, err := run(environment, dir, "", "rev-parse", "--verify", "--quiet", "--end-of-options", label+"^{commit}")
	if err != nil {
		return nil, source.Problem("", "git knows no revision %q; check the name, and fetch it first in a shallow clone", label)
	}
	r := &Revision{
		Label:       label,
		commit:      string(bytes.TrimSpace(commit)),
		top:         filepath.Join(dir, string(bytes.TrimSpace(up))),
		submodules:  map[string]string{},
		environment: environment,
	}
	tree, err := run(environment, dir, "", "ls-tree", "-r", "-z", "--full-tree", r.commit)
	if err != nil {
		return nil, source.Problem("", "cannot list the files of %s: %v", label, err)
	}
	for entry := range strings.SplitSeq(string(tree), "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(about) // mode, type and object
		if len(fields) == 3 && fields[1] == "commit" {
			r.submodules[name] = fields[2]
		} else if name != "" {
			r.files = append(r.files, name)
		}
	}
	slices.Sort(r.files)
	return r, nil
}

// name returns git's name for a path, and whether the path is in the working tree.
func (r *Revision) name(path string) (string, bool) {
	name, err := filepath.Rel(paths.Absolute(r.top), paths.Absolute(path))
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// path is the opposite of name. It is as short as a user would write it.
func (r *Revision) path(name string) string {
	path := filepath.Join(r.top, filepath.FromSlash(name))
	if short, err := filepath.Rel(paths.Absolute("."), paths.Absolute(path)); err == nil && !filepath.IsAbs(path) {
		return short
	}
	return path
}

// Untracked reports whether git keeps no versions of a path, which is ignored or outside the working
// tree. Such a file is taken to be the same at every revision.
func (r *Revision) Untracked(path string) bool {
	name, inside := r.name(path)
	if !inside {
		return true
	}
	if _, listed := slices.BinarySearch(r.files, name); listed {
		return false
	}
	_, err := run(r.environment, r.top, name+"\x00", "check-ignore", "-z", "--stdin")
	return err == nil
}

// Read returns what a file held at the revision.
func (r *Revision) Read(path string) ([]byte, error) {
	if r.Untracked(path) {
		return os.ReadFile(path)
	}
	name, _ := r.name(path)
	environment, dir, commit := r.environment, r.top, r.commit
	for folder, pinned := range r.submodules {
		if below, ok := strings.CutPrefix(name, folder+"/"); ok {
			environment = plainEnvironment()
			dir = r.path(folder)
			commit = pinned
			name = below
		}
	}
	if strings.ContainsAny(name, "\r\n") {
		return nil, errors.New("git cannot be asked for a name with a line break")
	}
	out, err := run(environment, dir, commit+":"+name+"\n", "cat-file", "--batch=%(objecttype)", "--follow-symlinks")
	if err != nil {
		return nil, err
	}
	header, content, _ := bytes.Cut(out, []byte("\n"))
	content = bytes.TrimSuffix(content, []byte("\n"))
	switch {
	case string(header) == "blob":
		return content, nil
	case bytes.HasPrefix(header, []byte("symlink ")): // it leads out of the repository
		if target := filepath.FromSlash(string(content)); !filepath.IsAbs(target) {
			return os.ReadFile(filepath.Join(dir, target))
		}
		return os.ReadFile(string(content))
	}
	return nil, fmt.Errorf("%w at %s", fs.ErrNotExist, r.Label)
}
