package export

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// An alphabet turns a text into one that a target takes, and leaves such a text as it is. The suffix
// tells two results apart.
type alphabet func(text, suffix string) string

var notInKeys = regexp.MustCompile(`[^a-zA-Z0-9_.-]+`)

// plainKey fits a text to ^[a-zA-Z0-9_.-]{1,64}$, so that "@type" becomes "_type".
func plainKey(text, suffix string) string {
	const longest = 64
	key := notInKeys.ReplaceAllString(text, "_")
	if key == "" {
		key = "_"
	}
	return key[:min(len(key), longest-len(suffix))] + suffix
}

// plainLiteral takes out double quotes and control characters, so that `5" nail` becomes `5' nail`.
func plainLiteral(text, suffix string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '"':
			return '\''
		case unicode.IsControl(r):
			return ' '
		}
		return r
	}, text) + suffix
}

func (a alphabet) refuses(text string) bool { return a != nil && a(text, "") != text }

// standIns returns, for each text that the alphabet refuses, a spelling that no other text has. It
// does not depend on the order of the texts.
func (a alphabet) standIns(texts []string) map[string]string {
	taken := map[string]bool{}
	for _, text := range texts {
		taken[text] = true
	}
	standIns := map[string]string{}
	for _, text := range slices.Sorted(maps.Keys(taken)) {
		if !a.refuses(text) {
			continue
		}
		written := a(text, "")
		for n := 2; taken[written]; n++ {
			written = a(text, "_"+strconv.Itoa(n))
		}
		taken[written], standIns[text] = true, written
	}
	return standIns
}

// respell gives stand-ins to the keys and enum values that the target refuses. The variants of a form
// share their stand-ins, since the reader of a reply has to tell those variants apart.
func (s *shaper) respell(root *form) {
	for _, f := range reachable(root) {
		s.respellKeys(f)
		s.respellWords(f)
	}
}

func (s *shaper) respellKeys(f *form) {
	var members []*member
	var names []string
	for _, v := range f.variants {
		for _, m := range v.members {
			members = append(members, m)
			names = append(names, m.name)
		}
	}
	standIns := s.keys.standIns(names)
	for _, m := range members {
		if written, ok := standIns[m.name]; ok {
			m.remark = prose("Stands for the member "+spell(text(m.name))+".", m.remark)
			m.name, m.original = written, new(m.name)
		}
	}
}

func (s *shaper) respellWords(f *form) {
	written := f.stringVariants()
	words := written.words()
	if words == nil {
		// Beside a free string, a stand-in could be meant as it is.
		for _, v := range written.variants {
			s.describeRefused(v)
		}
		return
	}
	standIns := s.literals.standIns(words)
	for _, v := range written.variants {
		for i, value := range v.enum {
			standIn, ok := standIns[value.Text]
			if !ok {
				continue
			}
			if f.originals == nil {
				f.originals = map[string]string{}
			}
			f.originals[standIn] = value.Text
			v.enum[i] = text(standIn)
			v.notes = append(v.notes, spell(v.enum[i])+" stands for "+spell(value)+".")
		}
	}
}

// describeRefused moves an enum into the description if the target refuses one of its values.
func (s *shaper) describeRefused(v *variant) {
	if slices.ContainsFunc(v.enum, func(value *source.Value) bool { return s.literals.refuses(value.Text) }) {
		s.describeEnum(v)
	}
}
