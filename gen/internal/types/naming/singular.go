package naming

import (
	"strings"
	"unicode"
)

// The rules for plurals are ours rather than a library's, because a change to them would rename
// users' types. They err towards leaving a word alone.
var (
	irregularPlurals = map[string]string{
		"aliases": "alias", "analyses": "analysis", "axes": "axis", "buses": "bus", "caches": "cache",
		"children": "child", "cookies": "cookie", "criteria": "criterion", "indices": "index", "leaves": "leaf",
		"matrices": "matrix", "movies": "movie", "people": "person", "statuses": "status", "vertices": "vertex",
		"apis": "api", "uris": "uri", "cpus": "cpu", "gpus": "gpu", "menus": "menu", "skus": "sku",
	}
	notPlural = strings.Fields(`alias always analytics atlas aws bias canvas cors dns does gas has https ios js
		kubernetes lens macos news os series species sms tls ts was windows yes`)
	pluralEndings = [][2]string{
		{"ss", "ss"}, {"us", "us"}, {"is", "is"}, {"ies", "y"},
		{"sses", "ss"}, {"shes", "sh"}, {"ches", "ch"}, {"xes", "x"}, {"s", ""},
	}
)

// singular returns an identifier with its last word in the singular, if that is a plural.
func singular(name string) (string, bool) {
	start := max(strings.LastIndexFunc(name, unicode.IsUpper), 0)
	word := strings.ToLower(name[start:])
	if start > 0 && len(word) == 2 && word[1] == 's' && unicode.IsUpper(rune(name[start-1])) {
		return name[:len(name)-1], true // URLs
	}
	for _, other := range notPlural {
		if word == other {
			return name, false
		}
	}
	if one, ok := irregularPlurals[word]; ok {
		return name[:start+1] + one[1:], true
	}
	for _, ending := range pluralEndings {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok && len(stem) > start+1 {
			return stem + ending[1], ending[0] != ending[1]
		}
	}
	return name, false
}

// one names a single item of what name holds many of, with a suffix if there is no singular.
func one(name, suffix string) string {
	if s, ok := singular(name); ok {
		return s
	}
	return name + suffix
}
