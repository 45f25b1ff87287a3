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
	environment   []string          // for git, in this repository
}

// repositoryVariables tell git where a repository is. It sets some of them for its hooks.
var repositoryVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"}

// plainEnvironment lets git find the repository from the folder that it runs in.
func plainEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(repositoryVariables, name)
	})
}

// environmentFor returns the environment in which git finds the repository of dir. With GIT_DIR alone, as
// in a hook of a linked worktree, git would take dir for the top of the working tree. So the variable
// only counts beside GIT_WORK_TREE, or where dir is in no repository.
func environmentFor(dir string) []string {
	plain := plainEnvironment()
	gitDir, workTree := os.Getenv("GIT_DIR"), os.Getenv("GIT_WORK_TREE")
	if gitDir == "" {
		return plain
	}
	if _, err := git(plain, dir, "", "rev-parse", "--show-cdup"); err == nil && workTree == "" {
		return plain
	}
	return append(plain, "GIT_DIR="+absolute(gitDir), "GIT_WORK_TREE="+absolute(workTree))
}

func git(environment []string, dir, input string, args ...string) ([]byte, error) {
	cmd := exec.Command("git", append([]string{"-C", dir}, args...)...)
	cmd.Env = environment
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
	environment := environmentFor(dir)
	up, err := git(environment, dir, "", "rev-parse", "--show-cdup")
	if err != nil {
		return nil, problem("", "cannot ask git (%v); run this in a repository with git installed, or compare two files", err)
	}
	commit, err := git(environment, dir, "", "rev-parse", "--verify", "--quiet", "--end-of-options", label+"^{commit}")
	if err != nil {
		return nil, problem("", "git knows no revision %q; check the name, and fetch it first in a shallow clone", label)
	}
	r := &revision{label: label, commit: string(bytes.TrimSpace(commit)), top: filepath.Join(dir, string(bytes.TrimSpace(up))), submodules: map[string]string{}, environment: environment}
	tree, err := git(environment, dir, "", "ls-tree", "-r", "-z", "--full-tree", r.commit)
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
	_, err := git(r.environment, r.top, name+"\x00", "check-ignore", "-z", "--stdin")
	return err == nil
}

// read returns what a file held at the revision.
func (r *revision) read(path string) ([]byte, error) {
	if r.onDisk(path) {
		return os.ReadFile(path)
	}
	name, _ := r.name(path)
	environment, dir, commit := r.environment, r.top, r.commit
	for folder, pinned := range r.submodules {
		if below, ok := strings.CutPrefix(name, folder+"/"); ok {
			environment, dir, commit, name = plainEnvironment(), r.path(folder), pinned, below
		}
	}
	if strings.ContainsAny(name, "\r\n") {
		return nil, errors.New("git cannot be asked for a name with a line break")
	}
	out, err := git(environment, dir, commit+":"+name+"\n", "cat-file", "--batch=%(objecttype)", "--follow-symlinks")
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
