package diff

import (
	"path/filepath"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// compareAPI adds the changes to the code of each old target. heirs maps its index to that of the new
// one. Where no code can be generated, that is only a warning unless the API was asked about.
//
// path is empty unless the versions are two files. Under one path they get the same type names, and the config's
// places fit both.
func (d *differ) compareAPI(before, after *pipeline.Loaded, heirs map[int]int, path string) error {
	was, err := name(before, path)
	var now *pipeline.Named
	if err == nil {
		now, err = name(after, path)
	}
	if err != nil && d.API {
		return err
	}
	if err != nil {
		d.warn(source.Pos{}, "the generated API is not compared: %v", err)
		return nil
	}
	for i, old := range was.Targets {
		j, hasHeir := heirs[i]
		if !hasHeir {
			d.add(compat.CompareAPI(surface(was, old, false), compat.NewSurface(compat.Code{})))
			continue
		}
		heir := now.Targets[j]
		onlyTypeScript := old.Go.Dir == "" && heir.TS.Dir != "" && was.TSNames != nil
		d.add(compat.CompareAPI(surface(was, old, onlyTypeScript), surface(now, heir, onlyTypeScript)))

		// Within an edition, what changes in Go tells what changes in TypeScript.
		hasBoth := !onlyTypeScript && old.TS.Dir != "" && heir.TS.Dir != ""
		if hasBoth && was.Config.EditionOf(old.Output) != now.Config.EditionOf(heir.Output) {
			changes := compat.CompareAPI(surface(was, old, true), surface(now, heir, true))
			for k := range changes {
				changes[k].Message = "in TypeScript, " + changes[k].Message
				changes[k].Gist.Noun = "TypeScript " + changes[k].Gist.Noun
			}
			d.add(changes)
		}
	}
	return nil
}

func surface(version *pipeline.Named, t *config.Target, inTypeScript bool) *compat.Surface {
	code := compat.Code{Units: version.Units[t], Table: version.Model.Table, Names: version.GoNames, TypeScript: inTypeScript}
	if inTypeScript {
		code.Names = version.TSNames
	}
	return compat.NewSurface(code)
}

// name takes a version through the pipeline as far as its names. The settings may be meant for the
// other version, so those for places that this one lacks are dropped.
func name(read *pipeline.Loaded, path string) (*pipeline.Named, error) {
	version, err := read.AsGenerated()
	if err != nil {
		return nil, err
	}
	if path != "" {
		doc := version.Graph.Roots[0].Document
		doc.Name, doc.Path = filepath.Base(path), path
	}
	lenient := *version
	lenient.Targets = nil
	for _, t := range version.Targets {
		lenient.Targets = append(lenient.Targets, t.WithoutMissingPlaces())
	}
	modeled, err := pipeline.Model(&lenient)
	if err != nil {
		return nil, err
	}
	return pipeline.Name(modeled)
}
