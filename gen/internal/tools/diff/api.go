package diff

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// compareAPI adds the changes to the code of each old target. heirs maps its index to that of the new
// one. Where no code can be generated, that is only a warning unless the API was asked about.
func (d *differ) compareAPI(before, after *pipeline.Loaded, heirs map[int]int) error {
	was, err := name(before)
	var now *pipeline.Named
	if err == nil {
		now, err = name(after)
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
			d.add(compat.CompareAPI(compat.NewSurface(was.Units[old], was.GoNames), compat.NewSurface(nil, nil)))
			continue
		}
		heir := now.Targets[j]
		oldNames, newNames := was.GoNames, now.GoNames
		onlyTypeScript := old.Go.Dir == "" && heir.TS.Dir != "" && was.TSNames != nil
		if onlyTypeScript {
			oldNames, newNames = was.TSNames, now.TSNames
		}
		d.add(compat.CompareAPI(compat.NewSurface(was.Units[old], oldNames), compat.NewSurface(now.Units[heir], newNames)))
	}
	return nil
}

// name takes a version through the pipeline as far as its names. The settings may be meant for the
// other version, so those for places that this one lacks are dropped.
func name(version *pipeline.Loaded) (*pipeline.Named, error) {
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
