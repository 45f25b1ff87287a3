package ts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

// runtimeImport is an export of a file in templates/runtime, which is named without its extension.
type runtimeImport struct{ Module, Name string }

// matcherCode returns an expression without side effects whose value has test(text): boolean.
func matcherCode(p *pattern.Pattern) (expr string, imports []runtimeImport) {
	if runs, ok := p.Runtime().Matcher.(*impl.Runs); ok {
		if code, ok := loopMatcher(runs); ok {
			return code, nil
		}
	}
	if literal, ok := p.Native(); ok {
		return literal, nil
	}
	var name string
	var arguments []string
	switch m := p.Runtime().Matcher.(type) {
	case *impl.Runs:
		name, arguments = "runs", runsArguments(m)
	case *impl.DFA:
		name, arguments = "dfa", dfaArguments(m)
	case *regex.NFA:
		name, arguments = "nfa", programArguments(&m.Program)
	case *regex.Backtracker:
		name, arguments = "backtrack", programArguments(&m.Program)
	}
	list := strings.Join(arguments, ", ")
	if len(list) > 60 {
		list = "\n  " + strings.Join(arguments, ",\n  ") + ",\n"
	}
	return fmt.Sprintf("/* @__PURE__ */ %sMatcher(%s)", name, list), []runtimeImport{{name, name + "Matcher"}}
}

func runsArguments(m *impl.Runs) []string {
	arguments := []string{strconv.FormatBool(m.End)}
	for _, c := range m.Prefix {
		arguments = append(arguments, fmt.Sprintf("[%s, 1, 1]", packedNumbers([]rune{c, c + 1})))
	}
	for _, r := range m.Runs {
		arguments = append(arguments, fmt.Sprintf("[%s, %d, %d]", packedNumbers(append(asciiBounds(r), r.Others...)), r.Min, r.Max))
	}
	return arguments
}

// asciiBounds returns the characters, up to the end of ASCII, at which membership of a run changes.
// For [0-9] they are '0' and the character after '9'.
func asciiBounds(r impl.Run) []rune {
	var bounds []rune
	for c := range rune(utf8.RuneSelf + 1) {
		isMember := c < utf8.RuneSelf && r.ASCII[c/64]>>(c%64)&1 == 1
		wasMember := len(bounds)%2 == 1
		if isMember != wasMember {
			bounds = append(bounds, c)
		}
	}
	return bounds
}

func dfaArguments(m *impl.DFA) []string {
	arguments := []string{strconv.Itoa(m.States), strconv.Itoa(m.Start), tableString(m.Classes), packedNumbers(m.Bounds), tableString(m.Next)}
	if m.Units {
		arguments = append(arguments, "true")
	}
	return arguments
}

func programArguments(p *regex.Program) []string {
	var code, sets []string
	for _, in := range p.Code {
		code = append(code, fmt.Sprintf("%d,%d,%d,%d", in[0], in[1], in[2], in[3]))
	}
	var rows []string
	for row := range slices.Chunk(code, 10) {
		rows = append(rows, strings.Join(row, ", "))
	}
	for _, set := range p.Sets {
		sets = append(sets, packedNumbers(set))
	}
	arguments := []string{"[" + strings.Join(rows, ",\n    ") + "]", "[" + strings.Join(sets, ", ") + "]", strconv.FormatBool(p.Anchored), strconv.FormatBool(p.Units)}
	if len(p.Cased) > 0 {
		arguments = append(arguments, packedNumbers(p.Cased), packedNumbers(p.Folded))
	}
	return arguments
}

// packedNumbers writes what unpack in bounds.ts reads: the differences between numbers, in base 36.
func packedNumbers(numbers []rune) string {
	deltas := make([]string, len(numbers))
	var last rune
	for i, n := range numbers {
		deltas[i] = strconv.FormatInt(int64(n-last), 36)
		last = n
	}
	return `"` + strings.Join(deltas, " ") + `"`
}

// tableString writes a string with one character for each byte of table.
func tableString(table string) string {
	var b strings.Builder
	for _, c := range []byte(table) {
		if c == '\\' || c > '~' {
			fmt.Fprintf(&b, `\x%02x`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}
