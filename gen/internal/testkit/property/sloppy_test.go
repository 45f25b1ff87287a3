package property

import (
	"bytes"
	"regexp"

	"github.com/schemagen-go/schemagen/gen/internal/testkit/harness"
)

// scalar matches a string, a number or a literal.
var scalar = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[-\w.+]+`)

// sloppy returns some of the valid documents as a model or a newer writer might spoil them: a string is in capitals, or
// another scalar in quotes. They are still JSON.
func sloppy(d dice, oracle harness.Validator, documents []*harness.Document) (all []*harness.Document) {
	const most = 10
	for _, document := range documents {
		tokens := scalar.FindAllIndex(document.Text, -1)
		if document.Want != harness.Valid || document.NotTS || tokens == nil || len(all) == most {
			continue
		}
		at := tokens[d.IntN(len(tokens))]
		start, word, end := document.Text[:at[0]], document.Text[at[0]:at[1]], document.Text[at[1]:]
		spoiled := []byte(`"` + string(word) + `"`)
		if word[0] == '"' {
			spoiled = bytes.ToUpper(word)
		}
		// A capital would break an escape, and one that is there already might repeat a name.
		if bytes.ContainsRune(word, '\\') || bytes.Contains(document.Text, spoiled) {
			continue
		}
		text := bytes.Join([][]byte{start, spoiled, end}, nil)
		if oracle(text).Verdict == harness.Invalid {
			all = append(all, &harness.Document{Text: text, Want: harness.Invalid})
		}
	}
	return all
}
