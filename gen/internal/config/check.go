package config

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/edition"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Check refuses the settings that are wrong whatever the schemas say.
func (c Config) Check() error {
	if len(c.Outputs) == 0 {
		advice := c.Written.Either("give a schema and an output folder", "list a schema under outputs")
		return source.Errorf(c.Written.Pos, "nothing to generate; %s", advice)
	}
	for i, word := range c.Initialisms {
		fitsInName := naming.IsExported("X" + word)
		if !fitsInName {
			return c.Written.Get("initialisms").Item(i).Errorf("%q cannot be an initialism; use letters and digits", word)
		}
	}
	if !slices.Contains([]string{"", "js", "ts", "none"}, c.TSImportExtension) {
		return source.Problem("", "%q is no extension for imports; give js, ts or none", c.TSImportExtension)
	}
	for i, o := range c.Outputs {
		if n := c.EditionOf(o); n < 1 || n > edition.Latest {
			return source.Problem("", "there is no edition %d; give one from 1 to %d", n, edition.Latest)
		}
		if err := o.check(c.Outputs[:i]); err != nil {
			return err
		}
	}
	return nil
}

func (o Output) check(earlier []Output) error {
	if len(o.Schemas) == 0 {
		return o.Written.Errorf("an output has no schemas; give it at least one")
	}
	if o.Go.Dir == "" && o.TS.Dir == "" && o.Docs.Dir == "" {
		keys := o.Written.Either("--go or --ts", "go.dir, ts.dir or docs.dir")
		return o.Written.Blame(source.Problem(o.Schemas[0], "nowhere to write; give a folder with %s", keys))
	}
	if err := checkSide(o.Side); err != nil {
		return err
	}
	for _, part := range o.Omit {
		if !slices.Contains([]string{"builders", "getters", "yaml", "x-go-type"}, part) {
			return source.Problem("", "cannot omit %q; the parts are builders, getters, yaml and x-go-type", part)
		}
	}
	if o.TypesOnly && len(o.Export) > 0 {
		return o.Written.Get("export").Blame(source.Problem(o.Schemas[0], "an export needs the runtime to read replies; remove either %s",
			o.Written.Either("--export or --types-only", "export or typesOnly")))
	}
	const shared = "two outputs write to this folder; list their schemas in one"
	for _, other := range earlier {
		if o.SharesGoDir(other) {
			return o.Written.Get("go", "dir").Blame(source.Problem(o.Go.Dir, shared))
		}
		if o.SharesTSDir(other) {
			return o.Written.Get("ts", "dir").Blame(source.Problem(o.TS.Dir, shared))
		}
	}
	return nil
}
