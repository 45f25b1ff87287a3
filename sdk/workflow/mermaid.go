package workflow

import (
	"fmt"
	"strings"
	"unicode"
)

// Mermaid returns a flowchart of the graph that [Workflow.Stages] orders: a box for each task with its
// agent, and an arrow to each task that waits for it, dotted and labelled where there is a condition.
// It draws a faulty workflow too, cycles included, and leaves out only tasks that are not defined.
func (v Workflow) Mermaid() string {
	g := v.graph(new(report))
	keys := sortedKeys(g)

	// Nodes go by number, since a key may be a word of Mermaid's own, such as "end".
	node := make(map[string]int, len(keys))
	var b strings.Builder
	b.WriteString("flowchart TD\n")
	for i, key := range keys {
		node[key] = i
		fmt.Fprintf(&b, "    t%d[\"%s (%s)\"]\n", i, mermaidText(key), mermaidText(v.Tasks[key].Agent))
	}
	for _, key := range keys {
		conditions := map[string]string{}
		for _, n := range g[key] {
			conditions[n.task] = n.condition // depends_on comes last, so its condition stays
		}
		for _, from := range sortedKeys(conditions) {
			arrow := "-->"
			if condition := strings.TrimSpace(conditions[from]); condition != "" {
				arrow = `-.->|"` + mermaidText(condition) + `"|`
			}
			fmt.Fprintf(&b, "    t%d %s t%d\n", node[from], arrow, node[key])
		}
	}
	return b.String()
}

// mermaidText keeps text from being read as Mermaid, Markdown or HTML, by writing all but the plainest
// characters as entity codes.
func mermaidText(text string) string {
	var b strings.Builder
	runes := []rune(text)
	isWord := func(i int) bool {
		return 0 <= i && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		// Inside a word, Markdown gives these no meaning.
		joinsWords := strings.ContainsRune("_-.", r) && isWord(i-1) && isWord(i+1)

		// Mermaid finds "direction LR" anywhere on a line, even between quotes.
		isSafeSpace := r == ' ' && i > 0 && !strings.HasSuffix(b.String(), "direction")
		switch {
		case !unicode.IsPrint(r) && unicode.IsSpace(r):
			b.WriteString("#32;")
		case !unicode.IsPrint(r):
			b.WriteRune(unicode.ReplacementChar)
		case isWord(i), joinsWords, isSafeSpace:
			b.WriteRune(r)
		default:
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
