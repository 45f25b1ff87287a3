package naming

import (
	"maps"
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

// carefulPlurals know more words.
var carefulPlurals = plurals{
	irregular: withSingulars(englishPlurals.irregular, `
		appendices=appendix biases=bias bonuses=bonus brownies=brownie calories=calorie calves=calf campuses=campus
		canvases=canvas corpora=corpus crises=crisis diagnoses=diagnosis dies=die echoes=echo feet=foot freebies=freebie
		gases=gas genies=genie halves=half headaches=headache heroes=hero hoodies=hoodie hypotheses=hypothesis knives=knife
		lenses=lens lies=lie lives=life loaves=loaf men=man mice=mouse niches=niche parentheses=parenthesis pies=pie
		potatoes=potato quizzes=quiz radii=radius rookies=rookie scarves=scarf schemata=schema selfies=selfie selves=self
		shelves=shelf smoothies=smoothie suffixes=suffix teeth=tooth theses=thesis thieves=thief ties=tie tomatoes=tomato
		vetoes=veto viruses=virus wives=wife wolves=wolf women=woman zombies=zombie`),
	notPlural: slices.Concat(englishPlurals.notPlural, strings.Fields(`anonymous chaos contains depends devops ecs efs eks
		equals exists extends gcs iops jenkins k8s kms needs nfs nodejs physics postgres previous qos rds sns sqs uses`)),
	endings: englishPlurals.endings,
}

// withSingulars returns a table with more pairs, each written as plural=singular.
func withSingulars(table map[string]string, pairs string) map[string]string {
	table = maps.Clone(table)
	for _, pair := range strings.Fields(pairs) {
		plural, singular, _ := strings.Cut(pair, "=")
		table[plural] = singular
	}
	return table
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

// one names a single item of what name holds many of, with a suffix if there is no singular or p is empty.
func (p plurals) one(name, suffix string) string {
	if s, ok := p.singular(name); ok && p.endings != nil {
		return s
	}
	return name + suffix
}
