package ts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Entering a native expression costs as much as a dozen turns of a loop, so a loop wins on
// identifiers and loses on hashes.
const (
	longestLoopPrefix = 6
	longestLoopRun    = 12
	mostLoopRanges    = 3
)

// loopMatcher writes a pattern such as ^x- or ^ID-\d+$ as plain code: a prefix, and then either nothing or
// one class of ASCII up to the end.
func loopMatcher(m *impl.Runs) (expr string, ok bool) {
	isASCII := !strings.ContainsFunc(m.Prefix, func(c rune) bool { return c > '~' })
	if isASCII && !m.End && len(m.Runs) == 0 {
		return matcherObject(block{"return text.startsWith(" + quote(m.Prefix) + ");"}), true
	}
	hasSimplePrefix := isASCII && len(m.Prefix) <= longestLoopPrefix
	if !m.End || len(m.Runs) != 1 || !hasSimplePrefix {
		return "", false
	}
	run, start := m.Runs[0], len(m.Prefix)
	bounds := asciiBounds(run)
	hasSimpleClass := len(run.Others) == 0 && len(bounds) > 0 && len(bounds) <= 2*mostLoopRanges
	if !hasSimpleClass || run.Min > longestLoopRun {
		return "", false
	}

	var b, each block
	var head, ranges []condition
	if start+run.Min > 0 {
		head = append(head, compare("text.length", ">=", start+run.Min))
	}
	if run.Max >= 0 {
		head = append(head, compare("text.length", "<=", start+run.Max))
	}
	for i, c := range []byte(m.Prefix) {
		head = append(head, compare("text.charCodeAt("+strconv.Itoa(i)+")", "===", c))
	}
	for r := range slices.Chunk(bounds, 2) {
		if r[1]-r[0] == 1 {
			ranges = append(ranges, compare("c", "===", r[0]))
		} else {
			ranges = append(ranges, and(compare("c", ">=", r[0]), compare("c", "<=", r[1]-1)))
		}
	}
	each.require(or(ranges...))
	b.require(and(head...))
	b.nest("for (let i = "+strconv.Itoa(start)+"; i < text.length; i++)", each.declaring("c", "text.charCodeAt(i)"))
	b.line("return true;")
	return matcherObject(b), true
}

func matcherObject(test block) string {
	var method block
	method.nest("test(text: string): boolean", test)
	return object([]string{strings.Join(method, "\n")})
}
