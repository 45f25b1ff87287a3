package migrate

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
)

// printConfig prints the targets and the overrides of a model as a config file in dir.
func printConfig(m *pipeline.Modeled, dir string) []byte {
	var b strings.Builder
	b.WriteString("# The names here are those that go-jsonschema gave. Paths are relative to this file.\nversion: 1\n")
	m.Config.WriteYAML(&b, dir)
	b.WriteString("outputs:\n")
	for _, t := range m.Targets {
		writeOutput(&b, m, t, dir)
	}
	return []byte(b.String())
}

func writeOutput(b *strings.Builder, m *pipeline.Modeled, t *config.Target, dir string) {
	relative := func(path string) string { return strings.TrimPrefix(paths.Relative(dir, path), "./") }
	var schemas []string
	for _, schema := range t.Schemas {
		schemas = append(schemas, relative(schema))
	}
	fmt.Fprintf(b, "  - schemas: %s\n", yamlList(schemas))

	names, fields, constants := map[string]string{}, map[string]string{}, map[string]string{}
	for _, n := range m.Graph.Nodes {
		if !t.Lists(n.Document) {
			continue
		}
		place := n.Pointer
		if len(t.Roots) > 1 || strings.Contains(place, "#") {
			place = relative(n.Document.Path) + "#" + source.Fragment(place)
		}
		if name := m.Overrides.TypeNames[n]; name != "" && place == "" {
			fmt.Fprintf(b, "    root: %s\n", yamlText(name))
		} else if name != "" {
			names[place] = " " + yamlText(name)
		}
		if name := m.Overrides.FieldNames[n]; name != "" && n.Source.Find("/goJSONSchema/identifier") == nil {
			fields[place] = " {name: " + yamlText(name) + "}"
		}
		constants[place] = ""
		for _, value := range slices.Sorted(maps.Keys(m.Constants[n])) {
			constants[place] += fmt.Sprintf("\n          %s: %s", yamlText(value), yamlText(m.Constants[n][value]))
		}
	}

	b.WriteString("    prefix: true\n")
	writePlaces(b, "    ", "names", names)
	fmt.Fprintf(b, "    go:\n      dir: %s\n      package: %s\n", yamlText(relative(t.Go.Dir)), yamlText(t.Go.Package))
	if len(t.Go.Tags) > 0 {
		fmt.Fprintf(b, "      tags: %s\n", yamlList(t.Go.Tags))
	}
	writePlaces(b, "      ", "fields", fields)
	writePlaces(b, "      ", "constants", constants)
}

// writePlaces prints a key with those of its values, which are YAML already, that are not empty.
func writePlaces(b *strings.Builder, margin, key string, values map[string]string) {
	maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
	if len(values) > 0 {
		fmt.Fprintf(b, "%s%s:\n", margin, key)
	}
	for _, place := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(b, "%s  %s:%s\n", margin, yamlText(place), values[place])
	}
}

var (
	plainYAML   = regexp.MustCompile(`^[A-Za-z/][\w./$#-]*$`)
	keywordYAML = regexp.MustCompile(`(?i)^(null|true|false|y|n|yes|no|on|off)$`)
)

func yamlText(text string) string {
	if plainYAML.MatchString(text) && !keywordYAML.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

func yamlList(texts []string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = yamlText(text)
	}
	return "[" + strings.Join(items, ", ") + "]"
}
