// Package find turns what a user lists as input, which is a file, a folder or a glob with an optional
// fragment, into files in a fixed order. It only reads the disk, and the caller owns what it returns.
//
//	find.Schemas("api/*.yaml#/$defs") // api/a.yaml and api/b.yaml, each with the fragment "/$defs"
package find

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// ConfigFile is the usual name of the config, which is never taken for one of a folder's inputs.
const ConfigFile = "schemagen.yaml"

var schemaExtensions = []string{".json", ".jsonc", ".yaml", ".yml"}

// Input splits "file#/pointer". A file that has a # in its name is taken whole.
func Input(text string) resolve.Input {
	cut := strings.LastIndexByte(text, '#')
	if cut < 0 || paths.Exists(text) {
		return resolve.Input{Path: text}
	}
	return resolve.Input{Path: text[:cut], Fragment: UnescapeFragment(text[cut+1:])}
}

// UnescapeFragment undoes percent-encoding. Text that is not validly encoded is taken as it is.
func UnescapeFragment(fragment string) string {
	if pointer, err := url.PathUnescape(fragment); err == nil {
		return pointer
	}
	return fragment
}

// Identity returns a value that is equal for two spellings of one input.
func Identity(input resolve.Input) resolve.Input {
	return resolve.Input{Path: paths.Absolute(input.Path), Fragment: input.Fragment}
}

// Schemas returns the inputs that a file, a folder or a glob stands for.
func Schemas(text string) ([]resolve.Input, error) {
	input := Input(text)
	files, err := Files(input.Path, "schema", schemaExtensions)
	inputs := make([]resolve.Input, len(files))
	for i, file := range files {
		inputs[i] = resolve.Input{Path: file, Fragment: input.Fragment}
	}
	return inputs, err
}

// Files returns the files that a path or a glob stands for. Of a folder, it takes those with the
// extensions. noun says what they hold, for errors.
func Files(path, noun string, extensions []string) ([]string, error) {
	var files []string
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.IsDir():
		return []string{path}, nil
	case err == nil:
		files, err = filesIn(path, extensions)
		if err == nil && len(files) == 0 {
			return nil, source.Problem(path, "no %s in this folder; only files that end in %s are read", noun, strings.Join(extensions, ", "))
		}
	case IsGlob(path):
		files, err = doublestar.FilepathGlob(QuoteFolder(path), doublestar.WithFilesOnly())
		if err == nil && len(files) == 0 {
			return nil, source.Problem(path, "no %s matches; check the pattern", noun)
		}
	default:
		err = paths.Reason(err)
	}
	if err != nil {
		return nil, source.Problem(path, "cannot read the %s (%v); check the path", noun, err)
	}
	slices.Sort(files)
	return files, nil
}

// IsGlob reports whether a path has a character that is special in a pattern.
func IsGlob(path string) bool { return strings.ContainsAny(path, "*?[{") }

// QuoteFolder keeps the part of a glob that is an existing folder, such as app/[id], from being read
// as a pattern.
func QuoteFolder(glob string) string {
	glob = filepath.Clean(glob)
	dir := paths.Existing(filepath.Dir(glob))
	if !IsGlob(dir) {
		return glob
	}
	return strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]", "}", "[}]").Replace(dir) + glob[len(dir):]
}
