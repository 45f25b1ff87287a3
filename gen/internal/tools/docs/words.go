package docs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/markdown"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// list joins items as in "a, b or c".
func list(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// between says how many of something there are, or returns "" if there is no bound.
func between(least int, most *int, noun string) string {
	switch {
	case most == nil && least == 0:
		return ""
	case most == nil:
		return "at least " + count(least, noun)
	case least == *most:
		return "exactly " + count(least, noun)
	case least == 0:
		return "at most " + count(*most, noun)
	}
	return strconv.Itoa(least) + " to " + count(*most, noun)
}

func kindNames(kinds graph.Kinds) string { return list(graph.KindNames(kinds), "or") }

func literal(v *source.Value) string { return markdown.Code(string(v.JSON())) }

func literals(values []*source.Value) (all []string) {
	for _, v := range values {
		all = append(all, literal(v))
	}
	return all
}

func codes(names []string) (all []string) {
	for _, name := range names {
		all = append(all, markdown.Code(name))
	}
	return all
}

// sentence gives a capital and a full stop to words that start with ours, or with markup.
func sentence(words string) string { return strings.ToUpper(words[:1]) + words[1:] + "." }

// distinct drops the items that are repeats, or among the known ones.
func distinct(items []string, known ...string) (rest []string) {
	for _, item := range items {
		if !slices.Contains(rest, item) && !slices.Contains(known, item) {
			rest = append(rest, item)
		}
	}
	return rest
}
