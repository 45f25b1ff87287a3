package property

import (
	"fmt"
	"regexp"
	"slices"
)

var (
	jsonToken    = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[-+.\w]+|\S`)
	simpleMember = regexp.MustCompile(`"[^"\\]*":(?:"[^"\\]*"|[-.\w]+|\[\]|\{\})`)
	wholeNumber  = regexp.MustCompile(`(^|[:,\[])(\d+)($|[,\]}])`)
)

// respace sometimes spells a text otherwise: with white space, and escapes where none is needed.
func respace(d dice, text []byte) []byte {
	if !d.oneIn(4) {
		return text
	}
	return jsonToken.ReplaceAllFunc(text, func(token []byte) []byte {
		if token[0] == '"' && token[1] >= 'a' && token[1] <= 'z' && d.oneIn(2) {
			token = fmt.Appendf(nil, `"\u%04x%s`, token[1], token[2:])
		}
		return slices.Concat([]byte(pick(d, []string{"", "", " ", "\n\t"})), token, []byte(pick(d, []string{"", "", " "})))
	})
}

// damage repeats a member, gives integers a fraction of zero, or drops or replaces a token.
func damage(d dice, text []byte) []byte {
	if members := simpleMember.FindAllIndex(text, -1); members != nil && d.oneIn(3) {
		at := pick(d, members)
		return slices.Concat(text[:at[1]], []byte(","), text[at[0]:])
	}
	if wholeNumber.Match(text) && d.oneIn(2) {
		return wholeNumber.ReplaceAll(text, []byte("${1}${2}.0${3}"))
	}
	at := pick(d, jsonToken.FindAllIndex(text, -1))
	other := pick(d, []string{"", ",", "}", "]", `"`, "null", "nul", "-", "-0", "[]", "{}", "\"\xff\"", "\"\n\"", `"\x"`})
	return slices.Concat(text[:at[0]], []byte(other), text[at[1]:])
}
