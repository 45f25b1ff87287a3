package diff

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
)

// version is the schemas and the config of one version, with the way to read its other files.
type version struct {
	*pipeline.Loaded
	read func(path string) ([]byte, error)
	// importPaths remembers that of each folder, since each read at a revision runs git.
	importPaths map[string]string
}

func newVersion(loaded *pipeline.Loaded, read func(path string) ([]byte, error)) version {
	return version{loaded, read, map[string]string{config.RuntimeImport: config.RuntimeImport}}
}

// language is one that code is generated in, by its key in the config.
type language string

const (
	golang     language = "go"
	typeScript language = "ts"
)

// dir is empty for a target without the language.
func (l language) dir(t *config.Target) string {
	if l == golang {
		return t.Go.Dir
	}
	return t.TS.Dir
}

func (l language) noun() string {
	if l == golang {
		return "Go package"
	}
	return "TypeScript folder"
}

// importPath returns what Go code imports a folder by, or "" outside a module.
func (v version) importPath(dir string) string {
	if _, isKnown := v.importPaths[dir]; !isKnown {
		v.importPaths[dir], _ = gomodule.ImportPathWith(v.read, dir) // generate reports what is wrong with a module
	}
	return v.importPaths[dir]
}

// isSameImport reports whether code that imported an old folder now gets the new one. Where no Go module says so,
// a folder may have moved together with the config.
func (c codeComparison) isSameImport(lang language, oldDir, newDir string) bool {
	if oldDir == "" || newDir == "" {
		return false
	}
	if lang == golang {
		if old, current := c.importPaths(oldDir, newDir); old != "" && current != "" {
			return old == current
		}
	}
	fromConfig := func(v version, dir string) string { return paths.Relative(filepath.Dir(v.Config.File()), dir) }
	return paths.Same(oldDir, newDir) || fromConfig(c.before, oldDir) == fromConfig(c.after, newDir)
}

func (c codeComparison) importPaths(oldDir, newDir string) (old, current string) {
	return c.before.importPath(oldDir), c.after.importPath(newDir)
}

// move returns the change of a folder that is imported in another way now, or else nothing.
func (c codeComparison) move(lang language, noun, oldDir, newDir string, at config.Setting) []compat.Change {
	if c.isSameImport(lang, oldDir, newDir) {
		return nil
	}
	if old, current := c.importPaths(oldDir, newDir); lang == golang && old != "" && current != "" {
		oldDir, newDir = old, current
	}
	return []compat.Change{settingChange(compat.APIPackageRemoved, at, "the %s %q has moved to %q", noun, oldDir, newDir)}
}

// settings returns what the config takes from the users of an old target in a language, other than the names that
// its schemas give. heir is nil if nothing is generated for them any more.
func (c codeComparison) settings(lang language, old, heir *config.Target) []compat.Change {
	dir := lang.dir(old)
	if heir == nil {
		gone := settingChange(compat.APIPackageRemoved, old.Written.Get(string(lang), "dir"), "the %s %q is no longer generated", lang.noun(), dir)
		gone.Gone = true
		return []compat.Change{gone}
	}
	changes := c.move(lang, lang.noun(), dir, lang.dir(heir), heir.Written.Get(string(lang), "dir"))
	if lang != golang {
		return changes
	}
	if was, is := packageName(old), packageName(heir); len(changes) == 0 && was != is && old.Go.Package != heir.Go.Package {
		changes = append(changes, settingChange(compat.APIPackageRemoved, heir.Written.Get("go", "package"), "the Go package %q is now called %q, and was %q", dir, is, was))
	}
	return append(changes, lostMethods(old, heir)...)
}

func packageName(t *config.Target) string {
	return cmp.Or(t.Go.Package, gomodule.PackageName(t.Go.Dir))
}

// lostMethods reports the kinds of method that all the types of a Go package lose.
func lostMethods(old, heir *config.Target) (changes []compat.Change) {
	if old.TypesOnly {
		return nil
	}
	lose := func(key, methods string) {
		changes = append(changes, settingChange(compat.APINameRemoved, heir.Written.Get(key), "the Go package %q no longer has %s", heir.Go.Dir, methods))
	}
	if heir.TypesOnly {
		lose("typesOnly", "getters, Validate and its other methods")
		return changes
	}
	if heir.Omits("getters") && !old.Omits("getters") {
		lose("omit", "getters")
	}
	if heir.Omits("yaml") && !old.Omits("yaml") {
		lose("omit", "MarshalYAML and UnmarshalYAML")
	}
	return changes
}

// runtime reports a runtime that has moved, since users import it for its errors and helpers.
func (c codeComparison) runtime(lang language) []compat.Change {
	needsRuntime := func(t *config.Target) bool { return lang.dir(t) != "" && !t.TypesOnly }
	if !slices.ContainsFunc(c.was.Targets, needsRuntime) || !slices.ContainsFunc(c.now.Targets, needsRuntime) {
		return nil
	}
	at := c.now.Config.Written.Get(string(lang), "runtime")
	if lang == golang {
		return c.move(lang, "Go runtime", c.was.GoRuntimeDir(), c.now.GoRuntimeDir(), at)
	}
	return c.move(lang, "TypeScript runtime", c.was.TSRuntimeDir(), c.now.TSRuntimeDir(), at)
}

func settingChange(rule string, at config.Setting, format string, args ...any) compat.Change {
	return compat.Change{Rule: rule, Direction: compat.API, Level: compat.Breaking, Pos: at.Pos, Message: fmt.Sprintf(format, args...)}
}
