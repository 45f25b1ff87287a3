package gen

import (
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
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

var schemaExtensions = []string{".json", ".jsonc", ".yaml", ".yml"}

// expand returns the inputs that a file, a folder or a glob stands for, in a fixed order.
func expand(text string) ([]resolve.Input, error) {
	input := parseInput(text)
	paths, err := findFiles(input.Path, "schema", schemaExtensions)
	inputs := make([]resolve.Input, len(paths))
	for i, path := range paths {
		inputs[i] = resolve.Input{Path: path, Fragment: input.Fragment}
	}
	return inputs, err
}

// findFiles returns the files that a path or a glob stands for. Of a folder, it takes those with the
// extensions. noun says what they hold.
func findFiles(path, noun string, extensions []string) (paths []string, err error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.IsDir():
		return []string{path}, nil
	case err == nil:
		if paths, err = filesIn(path, extensions); err == nil && len(paths) == 0 {
			return nil, problem(path, "no %s in this folder; only files that end in %s are read", noun, strings.Join(extensions, ", "))
		}
	case strings.ContainsAny(path, globCharacters):
		if paths, err = doublestar.FilepathGlob(quoteFolder(path), doublestar.WithFilesOnly()); err == nil && len(paths) == 0 {
			return nil, problem(path, "no %s matches; check the pattern", noun)
		}
	default:
		err = reason(err)
	}
	if err != nil {
		return nil, problem(path, "cannot read the %s (%v); check the path", noun, err)
	}
	slices.Sort(paths)
	return paths, nil
}

const globCharacters = "*?[{"

// quoteFolder keeps the part of a glob that is an existing folder, such as app/[id], from being read
// as a pattern.
func quoteFolder(glob string) string {
	glob = filepath.Clean(glob)
	dir := gomodule.Existing(filepath.Dir(glob))
	if !strings.ContainsAny(dir, globCharacters) {
		return glob
	}
	return strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]", "}", "[}]").Replace(dir) + glob[len(dir):]
}

// samePath reports whether two paths are the same once made absolute.
func samePath(a, b string) bool { return absolute(a) == absolute(b) }

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return filepath.Clean(path)
}

// loadOne reads an input that must be one schema.
func loadOne(schema string, d Dialect) (*graph.Node, []*source.Diagnostic, error) {
	options, err := d.options()
	if err != nil {
		return nil, nil, err
	}
	input := parseInput(schema)
	g, warnings, err := resolve.Load([]resolve.Input{input}, options)
	if err != nil {
		return nil, nil, err
	}
	root := g.Roots[0]
	if root.Node == nil {
		advice := "add one"
		if len(root.Definitions) > 0 {
			advice = "name one, as in " + input.Path + "#" + root.Definitions[0].Pointer
		}
		return nil, nil, problem(input.Path, "this is a set of definitions, not one schema; %s", advice)
	}
	if root.Node.IsTrue() && len(root.Definitions) > 0 {
		warnings = append(warnings, source.Errorf(root.Node.Pos,
			"this schema has only definitions, so every document is valid; name one, as in %s#%s", input.Path, root.Definitions[0].Pointer))
	}
	return root.Node, warnings, nil
}
