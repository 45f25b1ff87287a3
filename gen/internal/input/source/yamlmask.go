package source

import (
	"bytes"
	"crypto/rand"
	"regexp"
	"slices"
	"strings"
)

// masks hides from the library what YAML 1.2 allows and it refuses or misreads, and puts it
// back into the scalars that it returns. The zero value hides nothing.
type masks struct {
	// Each list holds pairs: a mask, then what it stands for.
	anywhere, inDoubleQuotes []string
	words                    map[string]string // the masks that spell has made
	plain, quoted            *strings.Replacer
}

// The masks for characters are noncharacters, one for one, so that columns stay the same.
const backslashMask = "\uFDD3"

var (
	// YAML 1.1 ended lines at these characters.
	formerBreaks = []string{"\uFDD0", "\u0085", "\uFDD1", "\u2028", "\uFDD2", "\u2029"}
	// surrogatePair is JSON's escape for an emoji. An escaped backslash matches too, so that the
	// text after it is not taken for an escape.
	surrogatePair   = regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
	maskInText      = regexp.MustCompile(`[\x{FDD0}-\x{FDD3}]|\\(u|U0000)(?i:FDD)[0-3]`)
	anchorName      = regexp.MustCompile(`[&*][^\s,\[\]{}]+`)
	anchorWithColon = regexp.MustCompile(`(?:^ *(?:[-?] +)*|: +)&([^\s,\[\]{}]+:)(?:\s|$)`)
	notASCII        = regexp.MustCompile(`[^\x00-\x7F\x{FDD0}-\x{FDD3}]`)
)

// hideCharacters masks the former line breaks and the surrogate pairs of a text that begins at start.
func (m *masks) hideCharacters(start Pos, text []byte) ([]byte, error) {
	masked := text
	for i := 0; i < len(formerBreaks); i += 2 {
		mask, character := formerBreaks[i], formerBreaks[i+1]
		if bytes.Contains(masked, []byte(character)) {
			masked = bytes.ReplaceAll(masked, []byte(character), []byte(mask))
			m.anywhere = append(m.anywhere, mask, character)
		}
	}
	if bytes.Contains(masked, []byte(`\ud`)) || bytes.Contains(masked, []byte(`\uD`)) {
		masked = m.hidePairs(masked)
	}
	if m.anywhere == nil {
		return text, nil
	}
	if at := maskInText.FindIndex(text); at != nil {
		return nil, Errorf(After(start, text[:at[0]]), "this is a Unicode noncharacter; remove it")
	}
	return masked, nil
}

func (m *masks) hidePairs(text []byte) []byte {
	m.anywhere = append(m.anywhere, backslashMask, `\`)
	seen := map[string]bool{}
	return surrogatePair.ReplaceAllFunc(text, func(escape []byte) []byte {
		character, _, problem := unicodeEscape(string(escape))
		if problem != "" { // an escaped backslash
			return escape
		}
		mask := strings.ReplaceAll(string(escape), `\`, backslashMask)
		if !seen[mask] {
			seen[mask] = true
			m.inDoubleQuotes = append(m.inDoubleQuotes, mask, string(character))
		}
		return []byte(mask)
	})
}

// hideFinalColons masks the colon of an anchor such as "&name:", and of its aliases. The colon is a
// part of the name, where the library would see an empty key.
func (m *masks) hideFinalColons(text []byte) []byte {
	names := map[string]bool{}
	for line := range bytes.Lines(text) {
		if bytes.IndexByte(line, '&') >= 0 {
			for _, match := range anchorWithColon.FindAllSubmatch(line, -1) {
				names[string(match[1])] = true
			}
		}
	}
	if len(names) == 0 {
		return text
	}
	colon := m.spell(":")
	return anchorName.ReplaceAllFunc(text, func(name []byte) []byte {
		if !names[string(name[1:])] {
			return name
		}
		return slices.Concat(name[:len(name)-1], colon)
	})
}

// hideAnchorNames spells in ASCII whatever may be the name of an anchor, such as &défaut. Prose may
// match too, so this is for documents that the library has refused for such a name.
func (m *masks) hideAnchorNames(text []byte) []byte {
	return anchorName.ReplaceAllFunc(text, func(name []byte) []byte {
		return notASCII.ReplaceAllFunc(name, func(character []byte) []byte { return m.spell(string(character)) })
	})
}

// spell returns a mask that may stand in the name of an anchor. It is a random word, so it moves the
// columns that follow it on its line.
func (m *masks) spell(character string) []byte {
	if m.words == nil {
		m.words = map[string]string{}
	}
	if m.words[character] == "" {
		m.words[character] = rand.Text()[:12]
		m.anywhere = append(m.anywhere, m.words[character], character)
	}
	return []byte(m.words[character])
}

// restore takes the masks off a text from the library.
func (m *masks) restore(text string, doubleQuoted bool) string {
	if m.anywhere == nil {
		return text
	}
	if m.plain == nil {
		m.plain = strings.NewReplacer(m.anywhere...)
		m.quoted = strings.NewReplacer(m.inDoubleQuotes...)
	}
	if doubleQuoted {
		text = m.quoted.Replace(text)
	}
	return m.plain.Replace(text)
}
