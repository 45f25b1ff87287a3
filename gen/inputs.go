package gen

import (
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/schemagen-go/schemagen/gen/internal/resolve"
)

func (d Dialect) options() (resolve.Options, error) {
	o := resolve.Options{AnnotateFormats: d.AnnotateFormats, AssumeObjects: d.AssumeObjects}
	for _, prefix := range slices.Sorted(maps.Keys(d.Map)) {
		o.Maps = append(o.Maps, resolve.Mapping{Prefix: prefix, Dir: d.Map[prefix]})
	}
	if d.Draft != "" {
		draft, err := resolve.ParseDraft(d.Draft)
		if err != nil {
			return o, problem("", "%v", err)
		}
		o.Draft = draft
	}
	return o, nil
}

// parseInput splits "file#/pointer". A file that has a # in its name is taken whole.
func parseInput(text string) resolve.Input {
	cut := strings.LastIndexByte(text, '#')
	if _, err := os.Stat(text); err == nil || cut < 0 {
		return resolve.Input{Path: text}
	}
	return resolve.Input{Path: text[:cut], Fragment: unescapeFragment(text[cut+1:])}
}

func unescapeFragment(fragment string) string {
	if pointer, err := url.PathUnescape(fragment); err == nil {
		return pointer
	}
	return fragment
}

// expand returns the inputs that a file, a folder or a glob stands for, in a fixed order.
func expand(text string) ([]resolve.Input, error) {
	input := parseInput(text)
	var paths []string
	switch info, err := os.Stat(input.Path); {
	case err == nil && info.IsDir():
		if paths, err = schemasIn(input.Path); err != nil {
			return nil, problem(input.Path, "%v", err)
		}
	case errors.Is(err, fs.ErrNotExist) && strings.ContainsAny(input.Path, "*?[{"):
		if paths, err = doublestar.FilepathGlob(input.Path, doublestar.WithFilesOnly()); err != nil {
			return nil, problem(input.Path, "%v", err)
		}
	default:
		return []resolve.Input{input}, nil // reading it says what is wrong
	}
	if len(paths) == 0 {
		return nil, problem(input.Path, "no schema found; a folder needs .json, .yaml or .yml files, and a glob a match")
	}
	slices.Sort(paths)
	inputs := make([]resolve.Input, len(paths))
	for i, path := range paths {
		inputs[i] = resolve.Input{Path: path, Fragment: input.Fragment}
	}
	return inputs, nil
}

func schemasIn(dir string) (paths []string, err error) {
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := strings.ToLower(entry.Name())
		skipped := path != dir && (strings.HasPrefix(name, ".") || name == "node_modules" || name == "schemagen.yaml")
		switch {
		case skipped && entry.IsDir():
			return filepath.SkipDir
		case !skipped && !entry.IsDir() && slices.Contains([]string{".json", ".jsonc", ".yaml", ".yml"}, filepath.Ext(name)):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

// samePath reports whether two paths are the same once made absolute.
func samePath(a, b string) bool { return absolute(a) == absolute(b) }

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return filepath.Clean(path)
}
