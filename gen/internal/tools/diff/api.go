package diff

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// compareAPI adds the changes to the code of each old target. Where no code can be generated, that is only a
// warning unless the API was asked about.
//
// path is empty unless the versions are two files. Under one path they get the same type names, and the config's
// places fit both.
func (d *differ) compareAPI(before, after version, heirs *succession, path string) error {
	was, err := name(before.Loaded, path)
	var now *pipeline.Named
	if err == nil {
		now, err = name(after.Loaded, path)
	}
	if err != nil && d.API {
		return err
	}
	if err != nil {
		d.warn(source.Pos{}, "the generated API is not compared: %v", err)
		return nil
	}
	c := codeComparison{before: before, after: after, was: was, now: now}
	var changes []compat.Change
	for i, old := range was.Targets {
		var heir *config.Target
		if j, hasHeir := heirs.targets[i]; hasHeir {
			heir = now.Targets[j]
		}
		changes = append(changes, c.target(old, heir)...)
	}
	changes = slices.Concat(changes, c.runtime(golang), c.runtime(typeScript))

	currentNames := heirs.currentNames()
	for _, change := range changes {
		input := after.Config.File()
		if change.Input != nil {
			input = cmp.Or(currentNames[inputName(change.Input)], inputName(change.Input))
		}
		d.add(input, []compat.Change{change})
	}
	return nil
}

// codeComparison compares what two configs generate.
type codeComparison struct {
	before, after version
	was, now      *pipeline.Named
}

// target returns the changes to the code of an old target. heir is nil if that is gone.
func (c codeComparison) target(old, heir *config.Target) (changes []compat.Change) {
	goHeir, tsHeir := c.heirIn(golang, old, heir), c.heirIn(typeScript, old, heir)
	hasGo, hasTypeScript := old.Go.Dir != "", old.TS.Dir != ""
	if hasGo {
		changes = c.settings(golang, old, goHeir)
		if goHeir != nil || heir == nil {
			changes = append(changes, c.names(golang, old, goHeir)...)
		}
	}
	if !hasTypeScript {
		return changes
	}
	changes = append(changes, c.settings(typeScript, old, tsHeir)...)
	if !hasGo {
		return append(changes, c.names(typeScript, old, tsHeir)...)
	}
	if tsHeir == nil || (tsHeir == goHeir && c.generateAlike(old, tsHeir)) {
		return changes // what changes in Go tells what changes in TypeScript
	}
	for _, change := range c.names(typeScript, old, tsHeir) {
		change.Message = "in TypeScript, " + change.Message
		change.Gist.Noun = "TypeScript " + change.Gist.Noun
		changes = append(changes, change)
	}
	return changes
}

// generateAlike reports whether two targets make the same kinds of names of a schema.
func (c codeComparison) generateAlike(old, heir *config.Target) bool {
	hasSameEdition := c.was.Config.EditionOf(old.Output) == c.now.Config.EditionOf(heir.Output)
	return hasSameEdition && old.TypesOnly == heir.TypesOnly && old.Omits("builders") == heir.Omits("builders")
}

// heirIn returns the target that old's users in a language now import, or else heir if that has the language, or nil.
func (c codeComparison) heirIn(lang language, old, heir *config.Target) *config.Target {
	for _, t := range c.now.Targets {
		if c.isSameImport(lang, lang.dir(old), lang.dir(t)) {
			return t
		}
	}
	if heir != nil && lang.dir(heir) != "" {
		return heir
	}
	return nil
}

// names compares the names of two targets in a language. heir may be nil.
func (c codeComparison) names(lang language, old, heir *config.Target) []compat.Change {
	if heir == nil {
		return compat.CompareAPI(surface(c.was, old, lang), compat.NewSurface(compat.Code{}))
	}
	return compat.CompareAPI(surface(c.was, old, lang), surface(c.now, heir, lang))
}

func surface(named *pipeline.Named, t *config.Target, lang language) *compat.Surface {
	code := compat.Code{
		Units: named.Units[t], Table: named.Model.Table, Names: named.GoNames,
		TypesOnly: t.TypesOnly, WithoutBuilders: map[*model.Unit]bool{},
	}
	if lang == typeScript {
		code.Names, code.TypeScript = named.TSNames, true
	}
	for other, units := range named.Units {
		for _, u := range units {
			code.WithoutBuilders[u] = other.TypesOnly || other.Omits("builders")
		}
	}
	return compat.NewSurface(code)
}

// name takes a version through the pipeline as far as its names. The settings may be meant for the
// other version, so those for places that this one lacks are dropped.
func name(read *pipeline.Loaded, path string) (*pipeline.Named, error) {
	loaded, err := read.AsGenerated()
	if err != nil {
		return nil, err
	}
	if path != "" {
		doc := loaded.Graph.Roots[0].Document
		doc.Name, doc.Path = filepath.Base(path), path
	}
	lenient := *loaded
	lenient.Targets = nil
	for _, t := range loaded.Targets {
		lenient.Targets = append(lenient.Targets, t.WithoutMissingPlaces())
	}
	modeled, err := pipeline.Model(&lenient)
	if err != nil {
		return nil, err
	}
	return pipeline.Name(modeled)
}
