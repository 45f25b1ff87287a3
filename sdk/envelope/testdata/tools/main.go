// This answers each line of its input, which the test's cases.txt describes.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"example.com/own/notes"

	"github.com/schemagen-go/schemagen/sdk/envelope"
)

func search(_ context.Context, q notes.Query) (notes.Hits, error) {
	switch q.Text {
	case "fail":
		return nil, errors.New("secret")
	case "panic":
		panic("secret")
	case "parse":
		return notes.ParseHits([]byte(`"secret"`))
	case "invalid":
		return notes.Hits{"a secret that is too long"}, nil
	case "tell":
		return nil, fmt.Errorf("secret: %w", envelope.ToolError("The notes are locked."))
	}
	return notes.Hits{q.Text, fmt.Sprint(q.By["year"])}, nil
}

func count(_ context.Context, hits notes.Hits) (*notes.Query, error) {
	return &notes.Query{Text: fmt.Sprint(len(hits))}, nil
}

func answer(api, verb, rest string) string {
	set := envelope.Tools(envelope.Tool("search", search), envelope.Tool("count", count).Describe("Count hits."))
	switch verb {
	case "name":
		set[1] = envelope.Tool(rest, search)
	case "alone":
		set = set[:1]
	}
	tools, err := set.For(envelope.API(api), envelope.MaxBytes(100))
	switch {
	case err != nil:
		return strings.NewReplacer("envelope.Tools", "tools", "notes.Hits", "its input").Replace(err.Error())
	case verb == "name":
		return "ok"
	case verb == "define", verb == "alone":
		definitions, err := json.Marshal(tools.Definitions())
		if err != nil {
			return err.Error()
		}
		return string(definitions)
	}
	result := tools.Call(context.Background(), verb, []byte(rest))
	text := strings.ReplaceAll(result.Text, "\n", " | ")
	switch {
	case result.Err == nil:
		return text
	case strings.Contains(result.Err.Error(), "secret"):
		return "! " + text + " (logs the secret)"
	}
	return "! " + text
}

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := append(strings.SplitN(lines.Text(), " ", 3), "")
		fmt.Println(answer(words[0], words[1], words[2]))
	}
}
