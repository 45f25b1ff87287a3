package document

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// Syntax is a way of writing documents, spelled as the flag --input spells it.
type Syntax string

// The syntaxes.
const (
	JSON      Syntax = "json"
	JSONC     Syntax = "jsonc"
	JSONLines Syntax = "jsonl"
	YAML      Syntax = "yaml"
	TOML      Syntax = "toml"
)

var byExtension = map[string]Syntax{
	".json": JSON, ".jsonc": JSONC, ".jsonl": JSONLines, ".ndjson": JSONLines, ".yaml": YAML, ".yml": YAML, ".toml": TOML,
}

// Extensions lists those that say how a file is read.
func Extensions() []string { return slices.Sorted(maps.Keys(byExtension)) }

var (
	// tomlMember matches `name = "x"`, but not the YAML `a=b: 1`.
	tomlMember = regexp.MustCompile(`^[\w.-]+[ \t]*=([^:]*$|[ \t]*["'\[{\d])`)
	// tomlHeader matches `[tool.x]` and `[[package]]`.
	tomlHeader = regexp.MustCompile(`^\[\[?[A-Za-z_][\w."'-]*\]\]?[ \t]*(#|$)`)
)

// guess tells the syntax from the first two lines that are neither blank nor a comment. It returns
// a reader that starts over.
func guess(in *bufio.Reader) (Syntax, *bufio.Reader, error) {
	var head []byte
	var lines [2][]byte
	commented := false
	for n := 0; n < len(lines); {
		from := len(head)
		var err error
		head, err = source.AppendLine(head, in, MaxBytes)
		if err != nil {
			return "", nil, err
		}
		line := bytes.Trim(head[from:], space)
		atEnd := len(head) == from
		if bytes.HasPrefix(line, []byte("#")) {
			commented = commented || n == 0
		} else if len(line) > 0 || atEnd {
			lines[n] = line
			n++
		}
	}
	return syntaxOf(lines[0], lines[1], commented), bufio.NewReader(io.MultiReader(bytes.NewReader(head), in)), nil
}

// syntaxOf judges by those two lines. afterComment says that a # comment came first, which JSON cannot have.
func syntaxOf(first, second []byte, afterComment bool) Syntax {
	isValue := json.Valid(first)
	startsTable := !isValue && len(second) > 0 && tomlHeader.Match(first)
	switch {
	case bytes.HasPrefix(second, []byte("---")):
		return YAML
	case startsTable || tomlMember.Match(first):
		return TOML
	case afterComment:
		return YAML
	case isValue && len(second) > 0:
		return JSONLines
	case isValue || len(first) == 0 || strings.IndexByte("{[/", first[0]) >= 0:
		return JSON
	default:
		return YAML
	}
}

func guessAdvice(guessed Syntax) string {
	return fmt.Sprintf(" (read as %s; name another syntax with --input)", guessed)
}

// SyntaxAdvice returns what to add to the message about malformed JSON, if the text may be right in
// another syntax.
func (d Document) SyntaxAdvice() string {
	if d.wholeFile {
		if _, err := source.ReadJSONC(d.Start.File, bytes.NewReader(d.JSON)); err == nil {
			return " (to allow comments and trailing commas, use --input jsonc)"
		}
		if first, _, _ := bytes.Cut(d.JSON, []byte("\n")); json.Valid(first) {
			return " (for a document on each line, use --input jsonl)"
		}
	}
	if d.guessed != "" {
		return guessAdvice(d.guessed)
	}
	return ""
}
