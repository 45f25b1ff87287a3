// Package paths compares and rewrites file paths, which need not exist. It keeps no state.
//
//	paths.Same("a/../b", "b")               // true
//	paths.Relative("out/ts", "out/runtime") // "../runtime"
package paths

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Absolute returns the absolute form of a path, or the clean form if there is no working directory.
func Absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return filepath.Clean(path)
}

// Same reports whether two paths are equal once made absolute.
func Same(a, b string) bool { return Absolute(a) == Absolute(b) }

// Relative returns how a folder leads to a path, as an import would write it: "./a" or "../a".
func Relative(from, to string) string {
	path, err := filepath.Rel(Absolute(from), Absolute(to))
	if err != nil {
		return filepath.ToSlash(Absolute(to)) // on another drive
	}
	path = filepath.ToSlash(path)
	if path == ".." || strings.HasPrefix(path, "../") {
		return path
	}
	return "./" + path
}

// Existing returns the nearest path at or above dir that exists.
func Existing(dir string) string {
	for dir != filepath.Dir(dir) && !Exists(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

// Exists reports whether a path leads to a file or a folder.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsFolder reports whether a path leads to a folder, perhaps through links.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Reason returns an error of the file system without the path, which a diagnostic has already.
func Reason(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
