package main

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/gen"
)

// inert returns text as one line that can steer neither a terminal nor a CI runner. Runners obey a
// line that starts with "::", and "##[" or "##vso[" anywhere. The escapes are those of JSON, so JSON
// text keeps its meaning.
func inert(text string) string {
	var b strings.Builder
	for i, r := range text {
		switch {
		case r == ':' && strings.TrimLeft(text[:i], " ") == "" && strings.HasPrefix(text[i:], "::"),
			r == '[' && (strings.HasSuffix(text[:i], "##") || strings.HasSuffix(text[:i], "##vso")),
			r == utf8.RuneError, !strconv.IsPrint(r):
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

var annotationProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

// annotation returns the workflow command with which GitHub Actions marks a place. The level is
// error, warning or notice.
func annotation(level, title string, d gen.Diagnostic) string {
	property := func(text string) string { return annotationProperty.Replace(inert(text)) }
	return fmt.Sprintf("::%s file=%s,line=%d,col=%d,title=%s::%s", level, property(d.File), max(d.Line, 1), max(d.Column, 1),
		property(title), strings.ReplaceAll(inert(d.Message), "%", "%25"))
}
