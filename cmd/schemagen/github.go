package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/schemagen-go/schemagen/gen"
)

var annotationProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

// annotation returns the workflow command with which GitHub Actions marks a place. The level is
// error, warning or notice.
func annotation(level, title string, d gen.Diagnostic) string {
	property := func(text string) string { return annotationProperty.Replace(inert(text)) }
	return fmt.Sprintf("::%s file=%s,line=%d,col=%d,title=%s::%s", level, property(fromRepositoryRoot(d.File)), max(d.Line, 1), max(d.Column, 1),
		property(title), strings.ReplaceAll(inert(d.Message), "%", "%25"))
}

// fromRepositoryRoot returns a file's path as GitHub wants it. A file outside the repository keeps its path.
func fromRepositoryRoot(file string) string {
	absolute, err := filepath.Abs(file)
	if err != nil || repositoryRoot() == "" || file == "" || file == "<stdin>" {
		return file
	}
	path, err := filepath.Rel(repositoryRoot(), absolute)
	if err != nil || !filepath.IsLocal(path) {
		return file
	}
	return filepath.ToSlash(path)
}

// repositoryRoot is the checkout around the working folder. Where the runner has no git, its checkout has
// no .git, and is the workspace.
var repositoryRoot = sync.OnceValue(func() string {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return os.Getenv("GITHUB_WORKSPACE")
})
