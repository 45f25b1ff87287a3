package impl

import (
	"slices"
	"strings"
)

// yamlDocument is what a layer's YAML is decoded into.
type yamlDocument struct {
	text []byte
	// root is nil if the library converts to JSON by itself, as sigs.k8s.io/yaml does.
	root yamlNode
}

func (d *yamlDocument) UnmarshalYAML(unmarshal func(any) error) error {
	d.root = yamlNode{unmarshal}
	return FromYAML(unmarshal, d)
}

func (d *yamlDocument) UnmarshalJSON(text []byte) error {
	d.text = slices.Clone(text)
	return nil
}

// secondDocument returns the line of a second document's first content, or 0. Libraries would pass over that in
// silence. No scalar can hold a line that starts with a marker, so it takes no parser to tell.
func secondDocument(lines []string) int {
	var hasStarted, hasEnded bool
	for i, line := range lines {
		words := strings.Fields(line)
		isMarker := len(words) > 0 && (words[0] == "---" || words[0] == "...") && strings.HasPrefix(line, words[0])
		if isMarker {
			hasEnded, hasStarted = hasStarted, true
			words = words[1:]
		}
		if len(words) == 0 || words[0][0] == '#' || line[0] == '%' {
			continue
		}
		if hasEnded {
			return i + 1
		}
		hasStarted = true
	}
	return 0
}
