// This program prints, for each case of replies.json, the document that Extract gives or why it fails.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"

	"example.com/own/small"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

func extract[T envelope.Document, P envelope.Pointer[T]](reply string) string {
	v, err := envelope.Extract[T, P](reply)
	switch {
	case errors.Is(err, envelope.ErrNoDocument):
		return "! no document"
	case errors.Is(err, envelope.ErrAmbiguous):
		return "! ambiguous"
	case errors.Is(err, envelope.ErrCutOff):
		return "! cut off"
	case envelope.Violations(err) != nil:
		return "! invalid at " + envelope.Violations(err)[0].Pointer
	case err != nil:
		return "! malformed"
	}
	text, err := v.AppendJSON(nil)
	if err != nil {
		log.Fatal(err)
	}
	return string(text)
}

func main() {
	var fixture struct {
		Cases []struct{ Schema, Reply string }
	}
	if err := json.NewDecoder(os.Stdin).Decode(&fixture); err != nil {
		log.Fatal(err)
	}
	readers := map[string]func(string) string{
		"deliverable": extract[deliverable.AgentDeliverable],
		"ruling":      extract[small.Ruling],
		"usage":       extract[small.Usage],
		"findings":    extract[small.Findings],
	}
	for _, c := range fixture.Cases {
		fmt.Println(readers[c.Schema](c.Reply))
	}
}
