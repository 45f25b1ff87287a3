// This program prints what Extract and Repair give for each case of replies.json, and then what Tolerant gives, or why
// they fail.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"example.com/own/small"
	"example.com/own/small/schemart"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

var oneLine = strings.NewReplacer("\n", " ", "\t", " ")

func outcome(v envelope.Document, notes []string, err error) string {
	var limit interface{ Exceeded() (string, int) }
	switch {
	case errors.Is(err, envelope.ErrNoDocument):
		return "! no document"
	case errors.Is(err, envelope.ErrAmbiguous):
		return "! ambiguous"
	case errors.Is(err, envelope.ErrCutOff):
		return "! cut off"
	case envelope.Violations(err) != nil:
		return "! invalid at " + oneLine.Replace(envelope.Violations(err)[0].Pointer)
	case errors.As(err, &limit):
		name, _ := limit.Exceeded()
		return "! " + name
	case err != nil:
		return "! malformed"
	}
	text, err := v.AppendJSON(nil)
	if err != nil {
		text = []byte(`"hollow"`) // a union has no variant
	}
	return strings.Join(append([]string{string(text)}, notes...), "\t")
}

type reader struct {
	reply, document func(string)
}

func readerOf[T envelope.Document, P envelope.Pointer[T]]() reader {
	return reader{
		reply: func(reply string) {
			v, err := envelope.Extract[T, P](reply)
			fmt.Println(outcome(v, nil, err))
			v, fixes, err := envelope.Repair[T, P](reply)
			var notes []string
			for _, f := range fixes {
				notes = append(notes, oneLine.Replace(f.Pointer)+" "+f.Kind)
			}
			fmt.Println(outcome(v, notes, err))
		},
		document: func(document string) {
			v, unknown, err := schemart.Tolerant[T, P]([]byte(document))
			var notes []string
			for _, u := range unknown {
				notes = append(notes, u.Pointer+" "+u.Keyword)
			}
			fmt.Println(outcome(v, notes, err))
		},
	}
}

func main() {
	var fixture struct {
		Cases     []struct{ Schema, Reply string }
		Tolerated []struct {
			Schema   string
			Document json.RawMessage
		}
	}
	if err := json.NewDecoder(os.Stdin).Decode(&fixture); err != nil {
		log.Fatal(err)
	}
	readers := map[string]reader{
		"deliverable":      readerOf[deliverable.AgentDeliverable](),
		"ruling":           readerOf[small.Ruling](),
		"usage":            readerOf[small.Usage](),
		"findings":         readerOf[small.Findings](),
		"job":              readerOf[small.Job](),
		"quota for OpenAI": readerOf[small.QuotaForOpenAI](),
	}
	for _, c := range fixture.Cases {
		readers[c.Schema].reply(c.Reply)
	}
	for _, c := range fixture.Tolerated {
		readers[c.Schema].document(string(c.Document))
	}
}
