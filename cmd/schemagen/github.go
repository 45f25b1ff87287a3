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
	if repositoryRoot() == "" || file == "" || file == "<stdin>" {
		return file
	}
	path, err := filepath.Rel(repositoryRoot(), filepath.Join(realFolder(filepath.Dir(file)), filepath.Base(file)))
	if err != nil || !filepath.IsLocal(path) {
		return file
	}
	return filepath.ToSlash(path)
}

// repositoryRoot is the checkout around the working folder. Where the runner has no git, its checkout has
// no .git, and is the workspace.
var repositoryRoot = sync.OnceValue(func() string {
	for dir := workingFolder(); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" {
		return realFolder(workspace)
	}
	return ""
})

var workingFolder = sync.OnceValue(func() string {
	dir, _ := os.Getwd() // without one, relative paths stay as they are
	return withoutLinks(dir)
})

// realFolder returns a folder's absolute path as git knows it, which is not through a link.
func realFolder(dir string) string {
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(workingFolder(), dir)
	}
	return withoutLinks(dir)
}

// withoutLinks leaves a folder that is gone as it is, since diff also reports on removed files.
func withoutLinks(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return dir
}
