package output

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// Source is a schema that files are generated from.
type Source struct {
	Path string
	// Pointer leads to the schema within the file. It is empty for a whole file, and for definitions.
	Pointer string
}

// sourceLabel starts the line that tells a/order.json from b/order.json.
const sourceLabel = "// Source: "

// Header returns the comment, less its first "// ", that starts the source's files in a folder.
func (s Source) Header(dir string) string {
	header := headerFor(filepath.Base(s.Path))
	if address := s.addressFrom(dir); address != "" {
		return header + "\n" + sourceLabel + asText(address)
	}
	return header
}

// PageHeader returns the comment that starts the source's page of Markdown.
func (s Source) PageHeader() string { return "<!-- " + headerFor(filepath.Base(s.Path)) + " -->" }

// addressFrom returns how a folder leads to the source, as in "../schemas/pets.json#/$defs/Cat". It is
// empty where that would differ between machines: the two then share only the root of the file
// system, the home folder or the temporary folder.
func (s Source) addressFrom(dir string) string {
	path, err := filepath.Rel(paths.Absolute(dir), paths.Absolute(s.Path))
	if err != nil {
		return ""
	}
	path = filepath.ToSlash(path)
	shared := paths.Absolute(dir)
	for rest := path; strings.HasPrefix(rest, "../"); rest = rest[len("../"):] {
		shared = filepath.Dir(shared)
	}
	home, _ := os.UserHomeDir() // without one, it equals no folder
	if slices.Contains([]string{filepath.Dir(shared), home, filepath.Clean(os.TempDir())}, shared) {
		return ""
	}
	if s.Pointer != "" {
		return path + "#" + s.Pointer
	}
	return path
}

// source returns the schema that a file in dir says it is from.
func (s saved) source(dir string) (_ Source, known bool) {
	line, _, _ := strings.Cut(string(s.rest[:min(len(s.rest), 1<<12)]), "\n")
	address, known := strings.CutPrefix(strings.TrimSpace(line), sourceLabel)
	if unquoted, err := strconv.Unquote(address); err == nil {
		address = unquoted
	}
	path, _, _ := strings.Cut(address, "#/")
	pointer := strings.TrimPrefix(address[len(path):], "#")
	return Source{filepath.Join(dir, filepath.FromSlash(path)), pointer}, known
}

// is reports whether two sources are one schema, also by way of a link.
func (s Source) is(other Source) bool {
	a, errA := os.Stat(s.Path)
	b, errB := os.Stat(other.Path)
	return s.Pointer == other.Pointer && errA == nil && errB == nil && os.SameFile(a, b)
}

// exists reports whether the schema is still there. If it is not, it may have moved.
func (s Source) exists() bool {
	if info, err := os.Stat(s.Path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	if s.Pointer == "" {
		return true
	}
	data, err := os.ReadFile(s.Path)
	if err != nil {
		return true
	}
	document, err := source.Parse(s.Path, data)
	return err != nil || document.Find(s.Pointer) != nil
}

func (s Source) String() string {
	if s.Pointer == "" {
		return s.Path
	}
	return s.Path + "#" + s.Pointer
}
