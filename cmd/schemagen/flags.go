package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen-go/schemagen/gen"
)

// globalFlags are those that every command takes.
type globalFlags struct {
	config  string
	draft   choice
	formats choice
	side    choice
	maps    []string
}

func addGlobalFlags(root *cobra.Command) *globalFlags {
	g := &globalFlags{}
	root.PersistentFlags().StringVar(&g.config, "config", "", "read settings from `FILE`; flags override them")
	addChoice(root, true, &g.draft, "draft", "the draft of schemas without $schema (default 2020-12)", "4", "6", "7", "2019-09", "2020-12")
	addChoice(root, true, &g.formats, "formats", "whether formats are checked (default assert)", "assert", "annotate")
	addChoice(root, true, &g.side, "side", "in an API description, require the writeOnly members of a request or the readOnly ones of a response", "request", "response")
	root.PersistentFlags().StringArrayVar(&g.maps, "map", nil, "read the schemas whose URIs start with a prefix from a folder: `URLPREFIX=DIR`")
	return g
}

// load returns the config that --config names, or an empty one, with the flags laid over it.
func (g *globalFlags) load() (c gen.Config, err error) {
	if g.config != "" {
		c, err = gen.LoadConfig(g.config)
		if err != nil {
			return c, err
		}
	}
	c.Dialect, err = g.apply(c.Dialect)
	return c, err
}

// apply lays the flags that were given over a dialect.
func (g *globalFlags) apply(d gen.Dialect) (gen.Dialect, error) {
	if g.draft.value != "" {
		d.Draft = g.draft.value
	}
	if g.formats.value != "" {
		d.AnnotateFormats = g.formats.value == "annotate"
	}
	d.Side = cmp.Or(g.side.value, d.Side)
	folders := map[string]string{}
	maps.Copy(folders, d.Map)
	for _, pair := range g.maps {
		prefix, dir, ok := strings.Cut(pair, "=")
		if !ok || prefix == "" || dir == "" {
			return d, fmt.Errorf("--map takes URLPREFIX=DIR; got %q", pair)
		}
		folders[prefix] = dir
	}
	d.Map = folders
	return d, nil
}

// choice is a flag that takes one of a few words. Its value is empty unless it was given.
type choice struct {
	value   string
	allowed []string
}

func addChoice(cmd *cobra.Command, persistent bool, c *choice, name, usage string, allowed ...string) {
	flags := cmd.Flags()
	if persistent {
		flags = cmd.PersistentFlags()
	}
	c.allowed = allowed
	flags.Var(c, name, usage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("must be one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}
