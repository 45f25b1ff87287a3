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
func printConfig(m *pipeline.Modeled, program, dir string) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "# The names here are those that %s gave. Paths are relative to this file.\nversion: 1\n", program)
	if m.Config.Edition != 0 {
		fmt.Fprintf(&b, "edition: %d\n", m.Config.Edition)
	} else {
		b.WriteString("# These names are for edition 1. Once your code compiles, you can move on with edition: 2.\n")
	}
	m.Config.WriteYAML(&b, dir)
	writeList(&b, "", "initialisms", m.Config.Initialisms)
	if len(m.Config.GoFormatTypes) > 0 {
		b.WriteString("go:\n")
		writePlaces(&b, "  ", "formatTypes", yamlValues(m.Config.GoFormatTypes))
	}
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
	writeList(b, "    ", "operations", t.Operations)
	writeList(b, "    ", "operationTags", t.OperationTags)
	writeList(b, "    ", "only", t.Only)
	writeList(b, "    ", "omit", t.Omit)

	names, fields, constants := map[string]string{}, map[string]string{}, map[string]string{}
	for _, n := range m.Graph.Nodes {
		// A lone output also holds the types of the files that it only refers to.
		isOwn := t.Lists(n.Document) || (len(m.Targets) == 1 && n.Document != nil)
		if !isOwn {
			continue
		}
		place := n.Pointer
		if len(t.Roots) > 1 || !t.Lists(n.Document) || strings.Contains(place, "#") {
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
		if m.Constants[n] != nil {
			constants[place] = "" // a copy of the schema may have come first
		}
		for _, value := range slices.Sorted(maps.Keys(m.Constants[n])) {
			constants[place] += fmt.Sprintf("\n          %s: %s", yamlText(value), yamlText(m.Constants[n][value]))
		}
	}

	if t.Prefix {
		b.WriteString("    prefix: true\n")
	}
	if t.TypesOnly {
		b.WriteString("    typesOnly: true\n")
	}
	writePlaces(b, "    ", "names", names)
	fmt.Fprintf(b, "    go:\n      dir: %s\n      package: %s\n", yamlText(relative(t.Go.Dir)), yamlText(t.Go.Package))
	writeList(b, "      ", "tags", t.Go.Tags)
	writePlaces(b, "      ", "types", yamlValues(t.Go.Types))
	writePlaces(b, "      ", "fields", fields)
	writePlaces(b, "      ", "constants", constants)
}

// writeList prints a key with its list, unless that is empty.
func writeList(b *strings.Builder, margin, key string, texts []string) {
	if len(texts) > 0 {
		fmt.Fprintf(b, "%s%s: %s\n", margin, key, yamlList(texts))
	}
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
	plainYAML   = regexp.MustCompile(`^[A-Za-z/][\w./$#~-]*$`)
	keywordYAML = regexp.MustCompile(`(?i)^(null|true|false|y|n|yes|no|on|off)$`)
)

func yamlText(text string) string {
	if plainYAML.MatchString(text) && !keywordYAML.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

// yamlValues spells texts as writePlaces takes them.
func yamlValues(texts map[string]string) map[string]string {
	values := map[string]string{}
	for key, text := range texts {
		values[key] = " " + yamlText(text)
	}
	return values
}

func yamlList(texts []string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = yamlText(text)
	}
	return "[" + strings.Join(items, ", ") + "]"
}
