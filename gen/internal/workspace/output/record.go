package output

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
)

const recordHeader = opening + " as the list of what it has generated here" + closing

// Record is the list, kept beside a config file, of what that config has generated. Headers cannot
// serve for it: they do not lead to the folder of an output that is gone.
type Record struct {
	Path string
	// Files holds the listed paths, relative to the working directory.
	Files []string
}

// ReadRecord returns the record of a config file, which is empty before the first run.
func ReadRecord(config string) (*Record, error) {
	dir, name := filepath.Split(config)
	r := &Record{Path: filepath.Join(dir, "."+strings.TrimSuffix(name, filepath.Ext(name))+".generated")}
	content, err := os.ReadFile(r.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fileError(r.Path, "cannot be read", err)
	}
	if headerOf(content) == "" {
		return r, nil
	}
	// The markers of a merge conflict name no file, so the list is then that of both sides.
	for _, line := range strings.Split(string(content), "\n")[1:] {
		if path, err := strconv.Unquote(strings.TrimSpace(line)); err == nil {
			path = filepath.FromSlash(path)
			if !filepath.IsAbs(path) {
				path = filepath.Join(dir, path)
			}
			r.Files = append(r.Files, path)
		}
	}
	return r, nil
}

func (r *Record) lists(path string) bool {
	return slices.ContainsFunc(r.Files, func(listed string) bool {
		return filepath.Base(listed) == filepath.Base(path) && paths.Absolute(listed) == paths.Absolute(path)
	})
}

// Retire adds to a plan the removal of the listed files that are no longer wanted, and last of all
// the new record, so that a run that is killed forgets nothing.
func (r *Record) Retire(plan []Change, wanted []File) ([]Change, error) {
	var listed []string
	settled := map[string]bool{}
	for _, f := range wanted {
		listed = append(listed, f.Path)
		settled[paths.Absolute(f.Path)] = true
	}
	for _, c := range plan {
		settled[paths.Absolute(c.Path)] = true
		if c.New != nil && r.lists(c.Path) {
			listed = append(listed, c.Path) // it may be a part of the runtime that only other code needs
		}
	}

	var indexes, runtime []File
	for _, path := range r.Files {
		if settled[paths.Absolute(path)] {
			continue
		}
		settled[paths.Absolute(path)] = true
		info, err := os.Lstat(path)
		if err != nil || !info.Mode().IsRegular() || isAmong(info, path, wanted) {
			continue
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, fileError(path, "cannot be read", err)
		}
		switch headerOf(content) {
		case "", recordHeader: // it is the user's now
		case IndexHeader:
			indexes = append(indexes, File{path, content})
		case RuntimeHeader:
			runtime = append(runtime, File{path, content})
		default:
			plan = append(plan, Change{Path: path, Old: content})
		}
	}
	for _, index := range indexes {
		change, err := retireIndex(index, plan)
		if err != nil {
			return nil, err
		}
		if !bytes.Equal(change.Old, change.New) {
			plan = append(plan, change)
		}
	}
	needed := stillImported(runtime, filepath.Dir(r.Path), plan)
	for _, f := range runtime {
		if needed[f.Path] {
			listed = append(listed, f.Path)
		} else {
			plan = append(plan, Change{Path: f.Path, Old: f.Content})
		}
	}
	own, err := Plan([]File{r.file(listed)}, nil)
	return append(plan, own...), err
}

// isAmong reports whether a file is a wanted one under another path, as after a folder has become
// a link, or its name has changed only in case.
func isAmong(info fs.FileInfo, path string, wanted []File) bool {
	return slices.ContainsFunc(wanted, func(f File) bool {
		if !strings.EqualFold(filepath.Base(f.Path), filepath.Base(path)) {
			return false
		}
		other, err := os.Stat(f.Path)
		return err == nil && os.SameFile(info, other)
	})
}

// retireIndex removes the index of a folder that the config has left, or only its lines for the
// removed modules if other runs have theirs there.
func retireIndex(index File, plan []Change) (Change, error) {
	modules, err := Folder{Dir: filepath.Dir(index.Path), Extension: ".ts"}.Others()
	change := Change{Path: index.Path, Old: index.Content}
	lines := slices.Collect(bytes.Lines(index.Content))
	left := len(modules)
	for _, name := range modules {
		path := paths.Absolute(filepath.Join(filepath.Dir(index.Path), name))
		if slices.ContainsFunc(plan, func(c Change) bool { return c.New == nil && paths.Absolute(c.Path) == path }) {
			specifier := regexp.MustCompile(`"\./` + regexp.QuoteMeta(strings.TrimSuffix(name, ".ts")) + `(\.[jt]s)?"`)
			lines = slices.DeleteFunc(lines, specifier.Match)
			left--
		}
	}
	if left > 0 {
		change.New = bytes.Join(lines, nil)
	}
	return change, err
}

func (r *Record) file(listed []string) File {
	dir := paths.Absolute(filepath.Dir(r.Path))
	lines := make([]string, len(listed))
	for i, path := range listed {
		path = paths.Absolute(path)
		if relative, err := filepath.Rel(dir, path); err == nil {
			path = relative
		}
		lines[i] = strconv.Quote(filepath.ToSlash(path)) + "\n"
	}
	slices.Sort(lines)
	return File{r.Path, []byte("// " + recordHeader + "\n" + strings.Join(slices.Compact(lines), ""))}
}
