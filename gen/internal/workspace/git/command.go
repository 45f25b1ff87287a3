package git

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
)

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
	if _, err := run(plain, dir, "", "rev-parse", "--show-cdup"); err == nil && workTree == "" {
		return plain
	}
	return append(plain, "GIT_DIR="+paths.Absolute(gitDir), "GIT_WORK_TREE="+paths.Absolute(workTree))
}

// run runs git in dir. Its error is the first line of git's own.
func run(environment []string, dir, input string, args ...string) ([]byte, error) {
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
