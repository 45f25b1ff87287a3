package impl

import (
	"strings"
	"unicode/utf8"
)

// yamlError is a YAML library's error, whose message leaves out what that repeats of the file. A file that cannot be
// read has no schema to say which of its values are secret.
type yamlError struct{ cause error }

func (e *yamlError) Unwrap() error { return e.cause }

func (e *yamlError) Error() string {
	var kept []string
	for line := range strings.SplitSeq(e.cause.Error(), "\n") {
		if isExcerpt(line) {
			break
		}
		namesKey := strings.Contains(line, " already defined at ")
		if !namesKey {
			line = withoutQuotations(line)
		}
		kept = append(kept, line)
	}
	return strings.Join(kept, "\n")
}

// isExcerpt knows the lines that goccy/go-yaml shows below its message, such as ">  3 | pool: [1".
func isExcerpt(line string) bool {
	numbered := strings.TrimLeft(line, "> ")
	rest := strings.TrimLeft(numbered, "0123456789")
	return rest != numbered && strings.HasPrefix(rest, " |")
}

// withoutQuotations hides what a message quotes, as in "unknown anchor 's3cret'" for the password *s3cret.
// A single character stays, as in "did not find expected ',' or ']'".
func withoutQuotations(message string) string {
	var out strings.Builder
	for {
		start := strings.IndexAny(message, "\"'`")
		if start < 0 {
			return out.String() + message
		}
		quotation := leadingQuotation(message[start:])
		out.WriteString(message[:start])
		message = message[start+len(quotation):]
		if utf8.RuneCountInString(quotation) > len("'x'") {
			quotation = redacted
		}
		out.WriteString(quotation)
	}
}

// leadingQuotation returns a text up to the match of the quotation mark that it starts with, or else all of it.
func leadingQuotation(text string) string {
	mark := text[0]
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == mark:
			return text[:i+1]
		case text[i] == '\\' && mark == '"':
			i++
		}
	}
	return text
}
