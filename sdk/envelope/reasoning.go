package envelope

import (
	"regexp"
	"strings"
)

var reasoningTag = regexp.MustCompile(`^<(/?)([Tt][Hh][Ii][Nn][Kk](?:[Ii][Nn][Gg])?)(?:[ \t][^<>\n]*)?>`)

// withoutReasoning returns a reply with a line feed in place of each <think> or <thinking> block.
// cut says that the reply ends inside one.
//
// Some chat templates put the opening tag into the prompt, so a closing tag that has no partner
// makes reasoning of all that came before it.
//
// Outside reasoning, skip gives the position after whatever starts at i and is not to be searched. It may be nil.
func withoutReasoning(reply string, skip func(s string, i int) int) (rest string, cut bool) {
	var (
		kept strings.Builder
		from int    // where the text starts that is yet to be kept
		open string // the name of the tag that began the block at hand
	)
	for i := 0; i < len(reply); {
		if reply[i] == '"' {
			i = skipQuotation(reply, i)
			continue
		}
		name, closes, end := tagAt(reply, i)
		switch {
		case name == "" && open == "" && skip != nil:
			end = skip(reply, i)
		case name == "":
		case open == "" && closes:
			kept.Reset()
			from = end
		case open == "":
			kept.WriteString(reply[from:i])
			kept.WriteByte('\n')
			open = name
		case open == name && closes:
			open, from = "", end
		}
		i = end
	}
	if open != "" {
		return "", true
	}
	return kept.String() + reply[from:], false
}

// tagAt reads the tag of a reasoning block at i. Where there is none, name is empty and end is i+1.
func tagAt(s string, i int) (name string, closes bool, end int) {
	if s[i] != '<' {
		return "", false, i + 1
	}
	match := reasoningTag.FindStringSubmatch(s[i:])
	if match == nil {
		return "", false, i + 1
	}
	end = i + len(match[0])
	afterOneBacktick := strings.HasSuffix(s[:i], "`") && !strings.HasSuffix(s[:i], "``")
	if afterOneBacktick && strings.HasPrefix(s[end:], "`") {
		return "", false, i + 1 // inline code, which only mentions the tag
	}
	return strings.ToLower(match[2]), match[1] == "/", end
}

// skipQuotation returns the position after the string that starts at i, or i+1 if the quote is a
// stray one, as in `a 5" nail` or in a draft that breaks off. A string keeps to one line, and
// touches no word on either side.
func skipQuotation(s string, i int) int {
	if i > 0 && strings.IndexByte(space+"{[,:(>`", s[i-1]) < 0 {
		return i + 1
	}
	end := stringEnd(s, i)
	endsCleanly := end == len(s) || strings.IndexByte(space+"}],:)<`.;!?", s[end]) >= 0
	if !endsCleanly || strings.Contains(s[i:end], "\n") {
		return i + 1
	}
	return end
}
