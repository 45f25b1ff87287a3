// This writes each line of its input to a stream, and prints what that shows, or the error of the last byte.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"example.com/own/call"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if text, isReply := strings.CutPrefix(lines.Text(), "openai "); isReply {
			fmt.Println(try(text, func(v call.CallForOpenAI) call.Call { return v.Value }))
		} else {
			fmt.Println(try(text, func(v call.Call) call.Call { return v }))
		}
	}
}

func try[T envelope.Document, P envelope.Pointer[T]](text string, document func(T) call.Call) string {
	s := envelope.NewStream[T, P]()
	for i := range len(text) {
		_, err := s.WriteString(text[i : i+1])
		s.Partial()
		switch violations := envelope.Violations(err); {
		case err == nil:
		case i < len(text)-1:
			return fmt.Sprint("too soon: ", err)
		case violations != nil:
			return "! " + violations[0].String()
		default:
			return "! " + strings.Fields(err.Error())[0]
		}
	}
	shown, err := json.Marshal(document(s.Partial()))
	if err != nil {
		return err.Error()
	}
	return string(shown)
}
