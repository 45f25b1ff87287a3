package main

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// inert returns text as one line that can steer neither a terminal nor a CI runner. Runners obey a
// line that starts with "::", and "##[" or "##vso[" anywhere. The escapes are those of JSON, so JSON
// text keeps its meaning.
func inert(text string) string {
	var b strings.Builder
	for i, r := range text {
		before, rest := text[:i], text[i:]
		startsCommand := strings.HasPrefix(rest, "::") && strings.TrimLeft(before, " ") == ""
		opensCommand := r == '[' && (strings.HasSuffix(before, "##") || strings.HasSuffix(before, "##vso"))
		switch {
		case startsCommand, opensCommand, r == utf8.RuneError, !strconv.IsPrint(r):
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// jsonLine returns a value as one inert line of JSON.
func jsonLine(value any) (string, error) {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return inert(strings.TrimSuffix(b.String(), "\n")), err
}
