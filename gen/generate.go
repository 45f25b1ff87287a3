package gen

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/tools/export"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gotype"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// File is a generated file.
type File struct {
	Path    string
	Content []byte
}

// Result is what a run generates. Nothing is written before Write.
type Result struct {
	Files    []File
	Warnings []Diagnostic

	folders []output.Folder
	record  *output.Record // nil unless the run is that of a whole config file
	// indexes make the index of each TypeScript folder from what is in it now.
	indexes []func() (output.File, error)
}

// Generate turns schemas into code. Where the fault lies in a schema or in c, the error is an *Error.
func Generate(c Config) (*Result, error) { return (&run{Config: c}).generate() }

func (r *run) generate() (*Result, error) {
	for _, step := range []func() error{r.checkConfig, r.recall, r.load, r.steer, r.steerGo, r.build, r.checkTypesExist, r.checkGoTypes, r.exportRoots, r.emitGo, r.emitTS} {
		if err := step(); err != nil {
			return nil, public(err)
		}
	}
	return &r.result, nil
}

// run is the state of Generate, in the order in which it is filled.
type run struct {
	Config
	targets []*target
	reading resolve.Options // set by diff
	graph   *graph.Graph
	steering
	model   *model.Model
	goNames *naming.Names
	tsNames *naming.Names
	bundles map[*model.Unit][]byte
	exports map[*model.Unit][]*export.Result
	result  Result
}

// target is an Output with what belongs to it.
type target struct {
	Output
	roots []*graph.Root
	units []*model.Unit
	// wishes are the Go types of the user's that scope looks up. It is nil without any.
	wishes []typeWish
	scope  *gotype.Scope
}

func (r *run) checkConfig() error {
	if len(r.Outputs) == 0 {
		return source.Errorf(r.written.pos, "nothing to generate; %s", r.written.either("give a schema and an output folder", "list a schema under outputs"))
	}
	for i, word := range r.Initialisms {
		if !naming.IsExported("X" + word) {
			return r.written.get("initialisms").item(i).blame(problem("", "%q cannot be an initialism; use letters and digits", word))
		}
	}
	for i, o := range r.Outputs {
		switch {
		case len(o.Schemas) == 0:
			return o.written.blame(problem("", "an output has no schemas; give it at least one"))
		case o.Go.Dir == "" && o.TS.Dir == "":
			return o.written.blame(problem(o.Schemas[0], "nowhere to write; give a folder with %s", o.written.either("--go or --ts", "go.dir or ts.dir")))
		}
		for _, part := range o.Omit {
			if !slices.Contains([]string{"builders", "getters", "yaml"}, part) {
				return problem("", "cannot omit %q; the parts are builders, getters and yaml", part)
			}
		}
		for _, earlier := range r.Outputs[:i] {
			for _, dirs := range [][3]string{{o.Go.Dir, earlier.Go.Dir, "go"}, {o.TS.Dir, earlier.TS.Dir, "ts"}} {
				if dirs[0] != "" && dirs[1] != "" && samePath(dirs[0], dirs[1]) {
					return o.written.get(dirs[2], "dir").blame(problem(dirs[0], "two outputs write to this folder; list their schemas in one"))
				}
			}
		}
	}
	return nil
}

func (r *run) load() error {
	options, err := r.options()
	if err != nil {
		return err
	}
	var inputs []resolve.Input
	var owners []*target
	ownerOf := map[resolve.Input]*target{}
	for _, o := range r.Outputs {
		t := &target{Output: o}
		r.targets = append(r.targets, t)
		for i, text := range o.Schemas {
			at := o.written.get("schemas").item(i)
			expanded, err := expand(text)
			if err != nil {
				return at.blame(err)
			}
			for _, input := range expanded {
				switch key := (resolve.Input{Path: absolute(input.Path), Fragment: input.Fragment}); ownerOf[key] {
				case nil:
					ownerOf[key], inputs, owners = t, append(inputs, input), append(owners, t)
				case t:
				default:
					return at.blame(problem(input.Path, "two outputs list this schema; keep it in one, from which the other will import it"))
				}
			}
		}
	}
	g, warnings, err := resolve.Load(inputs, options)
	r.graph, r.result.Warnings = g, diagnostics(warnings)
	if err != nil {
		return err
	}
	for i, root := range g.Roots {
		owners[i].roots = append(owners[i].roots, root)
	}
	return nil
}

func (r *run) build() (err error) {
	if r.model, err = model.Build(r.graph, r.modelOptions()); err != nil {
		return err
	}
	packages := make([]naming.Package, len(r.targets))
	units := r.model.Units
	for i, t := range r.targets {
		t.units, units = units[:len(t.roots)], units[len(t.roots):]
		packages[i] = naming.Package{Units: t.units, Prefix: t.Prefix, Exports: t.exportTitles()}
	}
	if err := r.nameConstants(); err != nil {
		return err
	}
	if err := r.nameGoTypes(packages); err != nil {
		return err
	}
	if slices.ContainsFunc(r.targets, func(t *target) bool { return t.TS.Dir != "" }) {
		if r.tsNames, err = naming.Assign(packages, naming.TypeScript, r.namingOptions()); err != nil {
			return err
		}
	}
	if err := r.checkNamesUsed(); err != nil {
		return err
	}
	// Names come first, so that leaving types out renames none of the rest.
	return r.keepOnly()
}

// checkTypesExist refuses an output that would be empty.
func (r *run) checkTypesExist() error {
	for _, t := range r.targets {
		if !slices.ContainsFunc(t.units, func(u *model.Unit) bool { return len(u.Decls) > 0 }) {
			return t.written.get("schemas").blame(problem(t.Schemas[0], "this gives no type; point at a schema, or at an object of named schemas"))
		}
	}
	return nil
}

func (r *run) targetOf(u *model.Unit) *target {
	return r.targets[slices.IndexFunc(r.targets, func(t *target) bool { return slices.Contains(t.units, u) })]
}

// bundle returns the self-contained schema of a unit's root, if it has one.
func (r *run) bundle(u *model.Unit) []byte {
	if r.bundles == nil {
		r.bundles = map[*model.Unit][]byte{}
	}
	if u.Root != nil && r.bundles[u] == nil {
		r.bundles[u] = export.Whole(u.Root.Node).JSON()
	}
	return r.bundles[u]
}

func (r *run) add(path string, content []byte) {
	r.result.Files = append(r.result.Files, File{Path: path, Content: content})
}

// own notes that a target's schemas have their files in a folder.
func (r *run) own(t *target, dir, extension string) output.Folder {
	folder := output.Folder{Dir: dir, Extension: extension, Record: r.result.record}
	for _, root := range t.roots {
		folder.Sources = append(folder.Sources, sourceOf(root))
	}
	r.result.folders = append(r.result.folders, folder)
	return folder
}

func sourceOf(root *graph.Root) output.Source {
	s := output.Source{Path: root.Document.Path}
	if root.Node != nil {
		s.Pointer = root.Node.Pointer
	}
	return s
}
