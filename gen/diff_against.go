package gen

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/schemagen-go/schemagen/gen/internal/compat"
	"github.com/schemagen-go/schemagen/gen/internal/graph"
	"github.com/schemagen-go/schemagen/gen/internal/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/source"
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
	for _, root := range before.graph.Roots {
		if heir := rootHeirs[root]; heir != nil {
			d.add(compat.Compare(root, heir, d.options))
		} else if d.Direction != "forward" {
			d.add([]compat.Change{compat.Removed(root)})
		}
	}
	return d.compareAPI(before, after, heirs)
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
	data, err := r.read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return c, problem(path, "cannot read the config: %v", err)
	}
	file, err := source.Parse(path, data)
	if err == nil {
		err = checkConfigFile(file)
	}
	if err != nil {
		return c, err
	}
	old, written := readConfig(setting{value: file, pos: file.Pos}), readConfig(c.written)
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
