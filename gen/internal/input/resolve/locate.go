package resolve

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// reference is a URI as a keyword has it.
type reference struct {
	from           *document
	base, relative *url.URL
	keyword        string
	written        *source.Value
}

func (r reference) errorf(format string, args ...any) *source.Diagnostic {
	return source.Errorf(r.written.Pos, "%s %q %s", r.keyword, r.written.Text, fmt.Sprintf(format, args...))
}

// absolute resolves a URI against a base, and drops its fragment.
func absolute(base, relative *url.URL) *url.URL {
	uri := base.ResolveReference(relative)
	uri.Fragment, uri.RawFragment, uri.OmitHost = "", "", false
	uri.Host = strings.ToLower(uri.Host)
	return uri
}

// locate finds the document that a reference leads to. Nothing is fetched.
func (l *loader) locate(r reference) (*document, *source.Diagnostic) {
	uri := absolute(r.base, r.relative)
	address := uri.String()
	if doc := l.inputIDs[address]; doc != nil {
		return doc, nil
	}
	if name := embeddedFile(address); name != "" {
		doc, err := l.openEmbedded(name, uri)
		return doc, r.unreadable(name, err)
	}
	if m, rest, ok := l.mapping(address); ok {
		return l.openMapped(r, uri, m, rest)
	}
	// A prefix such as /schemas/ is for references from the root of a site, and for those between the files that they reach.
	withinSite := r.from.within != "" && uri.Host == r.from.base.Host
	if m, rest, ok := l.mapping(uri.EscapedPath()); ok && (r.startsAtSiteRoot() || withinSite) {
		return l.openMapped(r, uri, m, rest)
	}
	file, ok := r.file(uri)
	if !ok {
		return nil, r.unmapped(uri)
	}
	if r.from.within != "" && !contains(r.from.within, file) {
		return nil, r.errorf("leads out of the folder %q; allow that with --map %s=%s", r.from.within, uri, file)
	}
	doc, err := l.openReferenced(file, nil, r.from.within, r.from.asOpener())
	if errors.Is(err, fs.ErrNotExist) && uri.Scheme != "file" {
		return nil, r.unmapped(uri)
	}
	if errors.Is(err, fs.ErrNotExist) && r.startsAtSiteRoot() {
		return nil, r.errorf("starts at the root of a site, and there is no such file here; say which folder that is with --map /=%s", r.siteRoot())
	}
	return doc, r.unreadable(file, err)
}

// startsAtSiteRoot reports whether a reference is written like /schemas/link.json.
func (r reference) startsAtSiteRoot() bool {
	return r.relative.Scheme == "" && r.relative.Host == "" && path.IsAbs(r.relative.Path)
}

// siteRoot returns the folder above the referring file from which the reference leads to a file, or DIR.
func (r reference) siteRoot() string {
	dir := filepath.Dir(r.from.Path)
	for range strings.Count(r.from.base.Path, "/") {
		if _, err := os.Stat(filepath.Join(dir, filepath.FromSlash(r.relative.Path))); err == nil {
			return dir
		}
		dir = filepath.Join(dir, "..")
	}
	return "DIR"
}

// mapping returns the mapping with the longest prefix of an address, and what follows the prefix.
func (l *loader) mapping(address string) (best Mapping, rest string, found bool) {
	for _, m := range l.options.Maps {
		if after, ok := strings.CutPrefix(address, m.Prefix); ok && (!found || len(m.Prefix) > len(best.Prefix)) {
			best, rest, found = m, after, true
		}
	}
	return best, rest, found
}

func (l *loader) openMapped(r reference, uri *url.URL, m Mapping, rest string) (*document, *source.Diagnostic) {
	rest, _, _ = strings.Cut(rest, "?")
	file := filepath.Join(m.Dir, filepath.FromSlash(unescape(rest)))
	if !contains(m.Dir, file) {
		return nil, r.errorf("leads out of the folder %q; name its file with --map %s=FILE", m.Dir, uri)
	}
	within := filepath.Clean(m.Dir)
	if rest == "" { // the mapping names one file
		within = filepath.Dir(file)
	}
	doc, err := l.openReferenced(file, uri, within, r.from.asOpener())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, r.errorf("is mapped to %q, which does not exist; put the schema there, or correct --map", file)
	}
	return doc, r.unreadable(file, err)
}

// openReferenced opens a file that a schema chose. A URI often leaves out the file's extension.
func (l *loader) openReferenced(file string, base *url.URL, within string, by opener) (doc *document, err error) {
	for _, extension := range []string{"", ".json", ".schema.json", ".yaml", ".yml"} {
		if within != "" && !contains(within, file+extension) {
			break
		}
		// The file that a mapping names is the user's choice, wherever it links to.
		named := slices.ContainsFunc(l.options.Maps, func(m Mapping) bool { return filepath.Clean(m.Dir) == file+extension })
		if within != "" && !named && linksOut(within, file+extension) {
			l.missing = append(l.missing, file+extension)
			return nil, errLinksOut
		}
		// Reading a pipe or a terminal would never end.
		if info, statErr := os.Stat(file + extension); statErr == nil && !info.Mode().IsRegular() {
			if err == nil {
				err = errors.New("not a regular file")
			}
			continue
		}
		found, openErr := l.open(file+extension, base, within, by)
		if !errors.Is(openErr, fs.ErrNotExist) {
			return found, openErr
		}
		if err == nil {
			err = openErr
		}
	}
	return nil, err
}

// file returns the path that a URI has if the files lie as their URIs do.
func (r reference) file(uri *url.URL) (string, bool) {
	if r.from.embedded() {
		return "", false
	}
	folder := filepath.Dir(r.from.Path)
	isRelative := r.relative.Scheme == "" && r.relative.Host == "" && !path.IsAbs(r.relative.Path)
	home := r.from.base
	if r.from.root != nil {
		home = r.from.root.resource.uri
	}
	switch {
	case uri.Scheme == "file" && uri.Host == "" && !isRelative:
		return filepath.FromSlash(strings.TrimPrefix(uri.Path, windowsRoot(uri.Path))), true
	case isRelative && (r.base.Opaque != "" || r.base.String() == home.String()):
		return filepath.Join(folder, filepath.FromSlash(r.relative.Path)), true
	case uri.Opaque != "" || uri.Host != home.Host || !path.IsAbs(uri.Path):
		return "", false
	}
	homeFolder, _ := path.Split(home.Path)
	rest, err := filepath.Rel(filepath.FromSlash(path.Join("/", homeFolder)), filepath.FromSlash(uri.Path))
	staysInFolder := filepath.IsLocal(rest)
	mayBeUsed := isRelative || staysInFolder
	if err != nil || !mayBeUsed {
		return "", false
	}
	return filepath.Join(folder, rest), true
}

// windowsRoot returns the slash that a file URI has before a drive letter.
func windowsRoot(uriPath string) string {
	if filepath.VolumeName(strings.TrimPrefix(uriPath, "/")) != "" {
		return "/"
	}
	return ""
}

func (r reference) unmapped(uri *url.URL) *source.Diagnostic {
	if uri.Opaque != "" || uri.Host == "" {
		return r.errorf("matches no $id, and nothing is fetched; pass the file that has that $id, or map it with --map %s=FILE", uri)
	}
	prefix := absolute(uri, &url.URL{Path: "./"})
	return r.errorf("is not available here, and nothing is fetched; save it in a folder and pass --map %s=DIR", prefix)
}

func (r reference) unreadable(file string, err error) *source.Diagnostic {
	var syntax *source.Diagnostic
	switch {
	case err == nil:
		return nil
	case errors.As(err, &syntax):
		return syntax
	case errors.Is(err, errLinksOut):
		return r.errorf("leads to %q, and from there by a link out of the mapped folder; copy the file in, or allow that with --map %s=%s",
			file, absolute(r.base, r.relative), file)
	case errors.Is(err, fs.ErrNotExist):
		return r.errorf("leads to %q, which does not exist; correct the path, or pass the file that has that $id", file)
	}
	return r.errorf("leads to %q, which cannot be read (%s); correct the path", file, paths.Reason(err))
}

// contains reports whether a path lies in a folder, going by their names.
func contains(folder, file string) bool {
	folder, folderErr := filepath.Abs(folder)
	file, fileErr := filepath.Abs(file)
	rest, err := filepath.Rel(folder, file)
	return errors.Join(folderErr, fileErr, err) == nil && filepath.IsLocal(rest)
}

var errLinksOut = errors.New("a link leads out of the folder")

// linksOut reports whether a file exists, and lies outside a folder once links are followed.
func linksOut(folder, file string) bool {
	paths := []string{folder, file}
	for i, path := range paths {
		abs, err := filepath.Abs(path)
		if err == nil {
			paths[i], err = filepath.EvalSymlinks(abs)
		}
		if err != nil {
			return false // opening it fails too
		}
	}
	return !contains(paths[0], paths[1])
}

// unescape decodes percent signs, unless they were evidently not meant as escapes.
func unescape(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}
