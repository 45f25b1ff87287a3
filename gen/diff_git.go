package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// revision is the files of a git commit, under the paths that they would have in the working tree.
type revision struct {
	label, commit string
	top           string            // the top of the working tree
	files         []string          // sorted, from the top
	submodules    map[string]string // commits by folder
}

func git(dir, input string, args ...string) ([]byte, error) {
	cmd := exec.Command("git", append([]string{"-C", dir}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		line, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return nil, errors.New(strings.TrimPrefix(line, "fatal: "))
	}
	return out, err
}

// openRevision finds a revision in the repository that holds dir.
func openRevision(dir, label string) (*revision, error) {
	up, err := git(dir, "", "rev-parse", "--show-cdup")
	if err != nil {
		return nil, problem("", "cannot ask git (%v); run this in a repository with git installed, or compare two files", err)
	}
	commit, err := git(dir, "", "rev-parse", "--verify", "--quiet", "--end-of-options", label+"^{commit}")
	if err != nil {
		return nil, problem("", "git knows no revision %q; check the name, and fetch it first in a shallow clone", label)
	}
	r := &revision{label: label, commit: string(bytes.TrimSpace(commit)), top: filepath.Join(dir, string(bytes.TrimSpace(up))), submodules: map[string]string{}}
	tree, err := git(dir, "", "ls-tree", "-r", "-z", "--full-tree", r.commit)
	if err != nil {
		return nil, problem("", "cannot list the files of %s: %v", label, err)
	}
	for entry := range strings.SplitSeq(string(tree), "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fields[1] == "commit" {
			r.submodules[name] = fields[2]
		} else if name != "" {
			r.files = append(r.files, name)
		}
	}
	slices.Sort(r.files)
	return r, nil
}

// name returns git's name for a path, and whether the path is in the working tree.
func (r *revision) name(path string) (string, bool) {
	name, err := filepath.Rel(absolute(r.top), absolute(path))
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// path is the opposite of name. It is as short as a user would write it.
func (r *revision) path(name string) string {
	path := filepath.Join(r.top, filepath.FromSlash(name))
	if short, err := filepath.Rel(absolute("."), absolute(path)); err == nil && !filepath.IsAbs(path) {
		return short
	}
	return path
}

// onDisk reports whether a path is none of git's business, and so the same at every revision.
func (r *revision) onDisk(path string) bool {
	name, inside := r.name(path)
	if _, listed := slices.BinarySearch(r.files, name); !inside || listed {
		return !inside
	}
	_, err := git(r.top, name+"\x00", "check-ignore", "-z", "--stdin")
	return err == nil
}

// read returns what a file held at the revision.
func (r *revision) read(path string) ([]byte, error) {
	if r.onDisk(path) {
		return os.ReadFile(path)
	}
	name, _ := r.name(path)
	dir, commit := r.top, r.commit
	for folder, pinned := range r.submodules {
		if below, ok := strings.CutPrefix(name, folder+"/"); ok {
			dir, commit, name = r.path(folder), pinned, below
		}
	}
	if strings.ContainsAny(name, "\r\n") {
		return nil, errors.New("git cannot be asked for a name with a line break")
	}
	out, err := git(dir, commit+":"+name+"\n", "cat-file", "--batch=%(objecttype)", "--follow-symlinks")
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
	return nil, fmt.Errorf("%w at %s", fs.ErrNotExist, r.label)
}
