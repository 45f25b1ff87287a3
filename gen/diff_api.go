package gen

import (
	"maps"
	"path/filepath"

	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// compareAPI adds the changes to the code of each old target, which heirs maps to the new one. Where
// no code can be generated, that is only a warning unless the API was asked about.
func (d *differ) compareAPI(before, after *run, heirs map[*target]*target) error {
	for _, r := range []*run{before, after} {
		err := r.nameVersion()
		if err != nil && !d.API {
			d.Warnings = append(d.Warnings, Diagnostic{Message: "the generated API is not compared: " + err.Error()})
			return nil
		} else if err != nil {
			return err
		}
	}
	for _, old := range before.targets {
		was, now := compat.NewSurface(old.units, before.goNames), compat.NewSurface(nil, nil)
		if heir := heirs[old]; heir != nil && old.Go.Dir == "" && heir.TS.Dir != "" && before.tsNames != nil {
			was, now = compat.NewSurface(old.units, before.tsNames), compat.NewSurface(heir.units, after.tsNames)
		} else if heir != nil {
			now = compat.NewSurface(heir.units, after.goNames)
		}
		d.add(compat.CompareAPI(was, now))
	}
	return nil
}

// nameVersion builds the model and its names. The settings may be meant for the other version, so
// those for places that this one lacks are dropped.
func (r *run) nameVersion() error {
	for _, t := range r.targets {
		t.Names, t.Go.Types, t.Go.Fields = placesIn(r, t, t.Names), placesIn(r, t, t.Go.Types), placesIn(r, t, t.Go.Fields)
		t.Go.Constants = placesIn(r, t, t.Go.Constants)
	}
	for _, step := range []func() error{r.steer, r.steerGo, r.build} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func placesIn[T any](r *run, t *target, places map[string]T) map[string]T {
	places = maps.Clone(places)
	maps.DeleteFunc(places, func(place string, _ T) bool {
		_, err := r.find(t, place)
		return err != nil
	})
	return places
}

// standIn makes the run's one schema pass for the file at path, in names and in the config's places.
func (r *run) standIn(path string) {
	doc := r.graph.Roots[0].Document
	doc.Name, doc.Path = filepath.Base(path), path
}
