package gen

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// DiffAgainst compares every schema of c with what it was at a git revision. Where c is from
// LoadConfig, the config file is read at that revision too. It runs the git command.
func DiffAgainst(revision string, c Config, o DiffOptions) (*Comparison, error) {
	d, err := newDiffer(c, o)
	if err == nil {
		d.revision = revision
		err = d.against(c)
	}
	if err != nil {
		return nil, public(err)
	}
	return &d.Comparison, nil
}

func (d *differ) against(c Config) error {
	rev, err := openRevision(filepath.Dir(c.written.pos.File), d.revision)
	if err != nil {
		return err
	}
	after, err := loadOutputs(c, expand, nil)
	if err != nil {
		return err
	}
	old, err := rev.config(c)
	if err != nil {
		return rev.blame(err)
	}
	if len(old.Outputs)+len(c.Outputs) == 0 {
		return source.Errorf(c.written.pos, "nothing to compare; list a schema under outputs")
	}
	before, err := loadOutputs(old, rev.expand, rev.read)
	if err != nil {
		return rev.blame(err)
	}
	d.Warnings = after.result.Warnings

	heirs, rootHeirs := succession(before, after)
	d.warnOfUncompared(rev, after, rootHeirs)
	for _, root := range before.graph.Roots {
		if heir := rootHeirs[root]; heir != nil {
			d.add(compat.Compare(root, heir, d.options))
			d.compareOperations(before, after, root, heir)
		} else if d.Direction != "forward" {
			d.add([]compat.Change{compat.Removed(root)})
		}
	}
	return d.compareAPI(before, after, heirs)
}

// warnOfUncompared names the schemas that have no old version to be compared with.
func (d *differ) warnOfUncompared(rev *revision, after *run, heirs map[*graph.Root]*graph.Root) {
	hasPast := map[*graph.Root]bool{}
	for _, heir := range heirs {
		hasPast[heir] = true
	}
	compared := 0
	for _, root := range after.graph.Roots {
		switch path := root.Document.Path; {
		case rev.onDisk(path):
			d.Warnings = append(d.Warnings, Diagnostic{File: path, Message: "git does not keep this schema, so it has no old version to be compared with"})
		case !hasPast[root]:
			d.Warnings = append(d.Warnings, Diagnostic{File: path, Message: "this schema is new since " + rev.label + ", so it is compared with nothing"})
		default:
			compared++
		}
	}
	if compared == 0 {
		d.Warnings = append(d.Warnings, Diagnostic{File: after.written.pos.File, Message: "nothing was compared: none of the schemas is in " + rev.label})
	}
}

// loadOutputs reads all the schemas of c, each for the first output that lists it.
func loadOutputs(c Config, expand func(string) ([]resolve.Input, error), read func(string) ([]byte, error)) (*run, error) {
	inputs, seen := make([][]resolve.Input, len(c.Outputs)), map[resolve.Input]bool{}
	for i, o := range c.Outputs {
		for j, text := range o.Schemas {
			expanded, err := expand(text)
			if err != nil {
				return nil, o.written.get("schemas").item(j).blame(err)
			}
			for _, input := range expanded {
				if key := (resolve.Input{Path: absolute(input.Path), Fragment: input.Fragment}); !seen[key] {
					seen[key], inputs[i] = true, append(inputs[i], input)
				}
			}
		}
	}
	return loadVersion(c, inputs, read)
}

// succession pairs the outputs of two versions, and their schemas.
func succession(before, after *run) (map[*target]*target, map[*graph.Root]*graph.Root) {
	roots, taken := map[*graph.Root]*graph.Root{}, map[*graph.Root]bool{}
	unpaired := func(all []*graph.Root) []*graph.Root {
		return slices.DeleteFunc(slices.Clone(all), func(r *graph.Root) bool { return taken[r] })
	}
	pairOnly := func(gone, added []*graph.Root) {
		if len(gone) == 1 && len(added) == 1 {
			roots[gone[0]], taken[gone[0]], taken[added[0]] = added[0], true, true
		}
	}
	pairBy := func(key func(*graph.Root) string) {
		gone, added := map[string][]*graph.Root{}, map[string][]*graph.Root{}
		for _, r := range unpaired(before.graph.Roots) {
			gone[key(r)] = append(gone[key(r)], r)
		}
		for _, r := range unpaired(after.graph.Roots) {
			added[key(r)] = append(added[key(r)], r)
		}
		for key := range gone {
			pairOnly(gone[key], added[key])
		}
	}
	fragment := func(r *graph.Root) string {
		if r.Node != nil {
			return "#" + r.Node.Pointer
		} else if len(r.Definitions) > 0 {
			pointer := r.Definitions[0].Pointer
			return "#" + pointer[:max(0, strings.LastIndexByte(pointer, '/'))]
		}
		return ""
	}
	pairBy(func(r *graph.Root) string { return absolute(r.Document.Path) + fragment(r) })
	// The config may have moved, and its schemas with it.
	pairBy(func(r *graph.Root) string {
		config := after.written.pos.File
		if slices.Contains(before.graph.Roots, r) {
			config = before.written.pos.File
		}
		return specifier(filepath.Dir(config), r.Document.Path) + fragment(r)
	})
	pairBy(func(r *graph.Root) string { return r.Document.Name + fragment(r) })

	targets := map[*target]*target{}
	for _, old := range before.targets {
		for _, same := range []func(*target) bool{
			func(t *target) bool { return old.Go.Dir != "" && t.Go.Dir != "" && samePath(old.Go.Dir, t.Go.Dir) },
			func(t *target) bool { return old.TS.Dir != "" && t.TS.Dir != "" && samePath(old.TS.Dir, t.TS.Dir) },
			func(t *target) bool { return slices.Contains(t.roots, roots[old.roots[0]]) },
		} {
			if i := slices.IndexFunc(after.targets, same); i >= 0 {
				targets[old] = after.targets[i]
				pairOnly(unpaired(old.roots), unpaired(after.targets[i].roots))
				break
			}
		}
	}
	return targets, roots
}

// config returns the config that c was at the revision, or c itself if it had no file then. What
// has been laid over c since it was read, as flags are, is laid over that too.
func (r *revision) config(c Config) (Config, error) {
	path := c.written.pos.File
	if path == "" {
		return c, nil
	}
	old, err := r.readConfig(path)
	if errors.Is(err, fs.ErrNotExist) {
		old, err = r.movedConfig(c)
	}
	if err != nil {
		return c, err
	}
	written := readConfig(c.written)
	if c.Draft != written.Draft {
		old.Draft = c.Draft
	}
	if c.AnnotateFormats != written.AnnotateFormats {
		old.AnnotateFormats = c.AnnotateFormats
	}
	folders := map[string]string{}
	maps.Copy(folders, old.Map)
	for prefix, dir := range c.Map {
		if written.Map[prefix] != dir || folders[prefix] == "" {
			folders[prefix] = dir
		}
	}
	old.Map = folders
	return old, nil
}

func (r *revision) readConfig(path string) (Config, error) {
	data, err := r.read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, err
	}
	if err != nil {
		return Config{}, problem(path, "cannot read the config: %v", err)
	}
	file, err := source.Parse(path, data)
	if err == nil {
		err = checkConfigFile(file)
	}
	if err != nil {
		return Config{}, err
	}
	return readConfig(setting{value: file, pos: file.Pos}), nil
}

// movedConfig finds a config that has moved since the revision: a file that was there under its name or
// the usual one, is gone now, and has the most schemas in common with it. Without one it returns c.
func (r *revision) movedConfig(c Config) (Config, error) {
	now := schemaNames(c, expand)
	var best []Config
	most := 0
	for _, name := range r.files {
		path := r.path(name)
		if base := filepath.Base(path); base != filepath.Base(c.written.pos.File) && base != ConfigFile {
			continue
		}
		if _, err := os.Stat(path); err == nil {
			continue
		}
		old, err := r.readConfig(path)
		if err != nil {
			return c, err
		}
		shared := 0
		for name := range schemaNames(old, r.expand) {
			if now[name] {
				shared++
			}
		}
		if shared > most {
			best, most = nil, shared
		}
		if shared == most && shared > 0 {
			best = append(best, old)
		}
	}
	switch len(best) {
	case 0:
		return c, nil
	case 1:
		return best[0], nil
	}
	return c, problem(best[0].written.pos.File, "both this config and %s are gone, and either may have become %s; compare the schemas with diff OLD NEW",
		best[1].written.pos.File, c.written.pos.File)
}

// schemaNames returns the file names of a config's schemas, as far as they can be found.
func schemaNames(c Config, expand func(string) ([]resolve.Input, error)) map[string]bool {
	names := map[string]bool{}
	for _, o := range c.Outputs {
		for _, text := range o.Schemas {
			inputs, _ := expand(text) // loading them reports the error
			for _, input := range inputs {
				names[filepath.Base(input.Path)] = true
			}
		}
	}
	return names
}

// expand is the function of that name at the revision, where a schema that is not there is no error.
func (r *revision) expand(text string) (inputs []resolve.Input, err error) {
	input := parseInput(text)
	if r.onDisk(input.Path) {
		return expand(text)
	}
	name, _ := r.name(input.Path)
	for _, file := range r.files {
		below, inFolder := strings.CutPrefix(file, name+"/")
		if name == "." {
			below, inFolder = file, true
		}
		matches := file == name || inFolder && isSchemaInFolder(below)
		if !matches && strings.ContainsAny(input.Path, globCharacters) {
			pattern, _ := r.name(quoteFolder(input.Path))
			matches = doublestar.MatchUnvalidated(pattern, file)
		}
		if matches {
			inputs = append(inputs, resolve.Input{Path: r.path(file), Fragment: input.Fragment})
		}
	}
	if inputs != nil {
		return inputs, nil
	}
	// A path through a link or a submodule is not in the list of files.
	found, _ := expand(text)
	return slices.DeleteFunc(found, func(input resolve.Input) bool {
		_, err := r.read(input.Path)
		return errors.Is(err, fs.ErrNotExist)
	}), nil
}

// isSchemaInFolder reports whether filesIn would take a file, given its path below the folder.
func isSchemaInFolder(path string) bool {
	path = strings.ToLower(path)
	return slices.Contains(schemaExtensions, filepath.Ext(path)) && !slices.ContainsFunc(strings.Split(path, "/"), func(name string) bool {
		return strings.HasPrefix(name, ".") || name == "node_modules" || name == ConfigFile
	})
}

// blame says of an error that its files are those of the revision.
func (r *revision) blame(err error) error {
	failure, ok := errors.AsType[*Error](public(err))
	if !ok {
		return err
	}
	for i, d := range failure.Diagnostics {
		failure.Diagnostics[i].File = r.label + ":" + cmp.Or(d.File, ".")
	}
	return failure
}
