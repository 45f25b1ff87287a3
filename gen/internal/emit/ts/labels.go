package ts

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Labels are cut short, since a schema's names and paths may be of any length.
const (
	longestWord = 40
	longestPath = 60 // a label of this length gets no further word
)

// entry is a schema that has a function, and its name.
type entry struct {
	name   string
	schema *graph.Node
}

// labels holds what the private functions of a module are named after. The schema of the type Pet has the
// label Pet, as in check$Pet, and that of its member tags has Pet_tags. A schema that is only a reference
// has the label of its target.
type labels struct {
	wanted  map[*graph.Node]string
	granted map[*graph.Node]string
	used    tally
}

func newLabels(entries []entry) *labels {
	l := &labels{wanted: map[*graph.Node]string{}, granted: map[*graph.Node]string{}, used: tally{}}
	claim := func(e entry) {
		n := e.schema.Referent()
		if _, claimed := l.wanted[n]; !claimed {
			l.wanted[n] = e.name
			l.of(n)
		}
	}
	// A type has a better claim to its own schema than its aliases have.
	for _, e := range entries {
		if e.schema == e.schema.Referent() {
			claim(e)
		}
	}
	for _, e := range entries {
		claim(e)
	}
	visited := map[*graph.Node]bool{}
	for _, e := range entries {
		l.labelBelow(e.schema.Referent(), visited)
	}
	return l
}

// of returns the label of a schema, which no other has. It is made unique only when first asked for, so
// that schemas without functions use up no numbers.
func (l *labels) of(n *graph.Node) string {
	n = n.Referent()
	if _, ok := l.granted[n]; !ok {
		l.granted[n] = l.used.unique(l.wanted[n])
	}
	return l.granted[n]
}

// ofSecretReference labels a reference that has a row of its own, since it makes a secret of its target.
func (l *labels) ofSecretReference(n *graph.Node) string {
	if _, ok := l.granted[n]; !ok {
		l.granted[n] = l.used.unique(l.of(n) + "_secret")
	}
	return l.granted[n]
}

// labelBelow labels each schema below n by the first path that leads to it.
func (l *labels) labelBelow(n *graph.Node, visited map[*graph.Node]bool) {
	if visited[n] {
		return
	}
	visited[n] = true
	for _, child := range n.Children() {
		target := child.Referent()
		if _, labelled := l.wanted[target]; !labelled {
			l.wanted[target] = childLabel(l.wanted[n], child)
		}
		l.labelBelow(target, visited)
	}
}

func childLabel(parent string, child *graph.Node) string {
	label := parent
	if target := child.Referent(); target.IsDefinition {
		label = word(target.Definition)
	} else if len(parent) < longestPath {
		lastToken := child.Pointer[strings.LastIndexByte(child.Pointer, '/')+1:]
		label += "_" + word(lastToken)
	}
	return strings.TrimSuffix(label, "_")
}

// word keeps the first ASCII letters, digits and underscores of a text.
func word(text string) string {
	text = notWordPart.ReplaceAllString(text, "")
	return text[:min(len(text), longestWord)]
}

var notWordPart = regexp.MustCompile(`\W+`)

// tally counts how often each label has been asked for.
type tally map[string]int

// unique returns a label as it is the first time, and then with $2, $3 and so on.
func (t tally) unique(label string) string {
	t[label]++
	if t[label] == 1 {
		return label
	}
	return label + "$" + strconv.Itoa(t[label])
}
