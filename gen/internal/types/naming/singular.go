package naming

import (
	"slices"
	"strings"
	"unicode"
)

// plurals is a set of rules for finding the singular of a word.
type plurals struct {
	irregular map[string]string
	notPlural []string
	endings   []ending // the first that fits is taken
}

type ending struct{ plural, singular string }

// englishPlurals are our own rather than a library's, because a change to them would rename users' types.
// They err towards leaving a word alone.
var englishPlurals = plurals{
	irregular: map[string]string{
		"aliases": "alias", "analyses": "analysis", "axes": "axis", "buses": "bus", "caches": "cache",
		"children": "child", "cookies": "cookie", "criteria": "criterion", "indices": "index", "leaves": "leaf",
		"matrices": "matrix", "movies": "movie", "people": "person", "statuses": "status", "vertices": "vertex",
		"apis": "api", "uris": "uri", "cpus": "cpu", "gpus": "gpu", "menus": "menu", "skus": "sku",
	},
	notPlural: strings.Fields(`alias always analytics atlas aws bias canvas cors dns does gas has https ios js
		kubernetes lens macos news os series species sms tls ts was windows yes`),
	endings: []ending{
		{"ss", "ss"}, {"us", "us"}, {"is", "is"}, {"ies", "y"},
		{"sses", "ss"}, {"shes", "sh"}, {"ches", "ch"}, {"xes", "x"}, {"s", ""},
	},
}

// singular returns an identifier with its last word in the singular, and whether that was a plural.
func (p plurals) singular(name string) (string, bool) {
	start := max(strings.LastIndexFunc(name, unicode.IsUpper), 0)
	word := strings.ToLower(name[start:])
	followsCapital := start > 0 && unicode.IsUpper(rune(name[start-1]))
	if followsCapital && len(word) == 2 && word[1] == 's' {
		return name[:len(name)-1], true // URLs
	}
	if slices.Contains(p.notPlural, word) {
		return name, false
	}
	if one, ok := p.irregular[word]; ok {
		return name[:start+1] + one[1:], true // with the first letter as it was
	}
	for _, e := range p.endings {
		stem, fits := strings.CutSuffix(name, e.plural)
		if fits && len(stem) > start+1 {
			return stem + e.singular, e.plural != e.singular
		}
	}
	return name, false
}

// one names a single item of what name holds many of, with a suffix if there is no singular.
func (p plurals) one(name, suffix string) string {
	if s, ok := p.singular(name); ok {
		return s
	}
	return name + suffix
}
