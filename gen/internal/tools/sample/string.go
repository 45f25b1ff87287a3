package sample

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

// longest bounds the strings that are made.
const longest = 1 << 20

var words = []string{
	"alpha", "beta", "gamma", "delta", "north", "south", "amber", "green", "cedar", "maple", "river", "harbor",
	"draft", "report", "build", "review", "sample", "primary", "backup", "nightly",
}

// stringRules is what a conjunction says of strings. A negative most is no bound.
type stringRules struct {
	least, most        int
	format             string
	patterns, unwanted []*pattern.Pattern
}

func (c conjunction) stringRules() stringRules {
	r := stringRules{most: -1}
	for _, n := range c.nodes {
		if most := n.String.MaxLength; most != nil && (r.most < 0 || *most < r.most) {
			r.most = *most
		}
		r.least = max(r.least, n.String.MinLength)
		r.format = cmp.Or(r.format, n.Format)
		if n.String.Format != nil { // an asserted format wins over one that is only named
			r.format = n.String.Format.Name
		}
		if n.String.Pattern != nil {
			r.patterns = append(r.patterns, n.String.Pattern)
		}
	}
	for _, n := range c.negated {
		if n.String.Pattern != nil {
			r.unwanted = append(r.unwanted, n.String.Pattern)
		}
	}
	return r
}

// strings yields strings that are likely to satisfy c, the most readable first.
func (s *Sampler) strings(g goal, c conjunction) iter.Seq[string] {
	return func(yield func(string) bool) {
		r := c.stringRules()
		contradictory := r.most >= 0 && r.least > r.most
		if r.least > longest || contradictory {
			return
		}
		for _, texts := range []func(goal, stringRules) iter.Seq[string]{s.readable, s.matching, s.odd} {
			for text := range texts(g, r) {
				if !yield(text) {
					return
				}
			}
		}
	}
}

func (s *Sampler) readable(g goal, r stringRules) iter.Seq[string] {
	var texts []string
	for range 2 {
		texts = append(texts, s.formatted(r.format)...)
	}
	for _, text := range texts {
		if missing := r.least - len(text); missing > 0 {
			padding := strings.Repeat("a", missing)
			texts = append(texts, text+padding, padding+text)
		}
	}
	if !s.lean() {
		texts = append(texts, s.named(g.name)...)
	}
	word := pick(s, words...)
	phrase := word
	for len(phrase) < min(r.least, 200) {
		phrase += " " + pick(s, words...)
	}
	texts = append(texts, r.fit(phrase), r.fit(word+strconv.Itoa(s.rand.IntN(10_000))))
	return slices.Values(texts)
}

// fit lengthens or shortens ASCII text.
func (r stringRules) fit(text string) string {
	if len(text) < r.least {
		text = strings.Repeat(text, r.least/len(text)+1)[:r.least]
	}
	if r.most >= 0 && len(text) > r.most {
		text = text[:r.most]
	}
	return text
}

func (s *Sampler) matching(_ goal, r stringRules) iter.Seq[string] {
	return func(yield func(string) bool) {
		// Sampling and searching cost far more than a step.
		const cost = 10
		for _, unwanted := range r.unwanted {
			var wanted *pattern.Pattern
			if len(r.patterns) > 0 {
				wanted = r.patterns[0]
			}
			s.fuel -= 10 * cost
			if text, found, _ := pattern.Difference(wanted, unwanted, r.least, r.most); found && !yield(text) {
				return
			}
		}
		for range 6 {
			var parts []string
			for _, p := range r.patterns {
				s.fuel -= cost
				text, ok := p.Sample(s.rand, r.least, r.most)
				if !ok {
					s.fuel -= 10 * cost
				}
				if !ok || !yield(text) {
					return
				}
				parts = append(parts, text)
			}
			if len(parts) == 0 {
				return
			}
			// Patterns such as a prefix and a suffix are met side by side, and so are formats.
			joined := []string{strings.Join(shuffled(s, parts), "")}
			for _, text := range s.formatted(r.format) {
				joined = append(joined, text+parts[0], parts[0]+text, parts[0]+"example.com")
			}
			for _, text := range joined {
				if !yield(text) {
					return
				}
			}
		}
	}
}

// odd yields strings for schemas that rule out the ordinary ones.
func (s *Sampler) odd(_ goal, r stringRules) iter.Seq[string] {
	texts := []string{"", r.fit("not \\ so (plain"), r.fit(strconv.Itoa(s.rand.IntN(1000)))}
	for range 3 {
		texts = append(texts, r.fit(string(rune('A'+s.rand.IntN(26)))))
	}
	return slices.Values(slices.DeleteFunc(texts, func(text string) bool { return utf8.RuneCountInString(text) < r.least }))
}

// named returns strings that suit a member's name.
func (s *Sampler) named(name string) []string {
	name = strings.ToLower(name)
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	}
	switch word := pick(s, words...); {
	case ends("url", "uri", "urls", "href", "homepage", "endpoint", "$schema"):
		return s.formatted("uri")
	case ends("email"):
		return s.formatted("email")
	case ends("host", "hostname", "domain"):
		return s.formatted("hostname")
	case ends("version"):
		return []string{fmt.Sprintf("1.%d.%d", s.rand.IntN(10), s.rand.IntN(10))}
	case ends("path", "paths", "file", "files"):
		return []string{"docs/" + word + ".md"}
	case name == "id" || ends("_id", "-id"):
		return []string{fmt.Sprintf("%s-%d", word, 1+s.rand.IntN(99))}
	case ends("description", "summary", "title", "message", "comment", "notes", "text"):
		return []string{pick(s, "Check", "Update", "Describe", "Publish") + " the " + word + " " + pick(s, "notes", "plan", "results")}
	}
	return nil
}

// formatted returns strings of a format, with names and addresses that are reserved for examples
// (RFC 2606, 5737 and 3849). The later ones are for schemas that ask for a short one.
func (s *Sampler) formatted(format string) []string {
	n, word := s.rand.IntN, pick(s, words...)
	date := func() string { return fmt.Sprintf("%d-%02d-%02d", 2020+n(10), 1+n(12), 1+n(28)) }
	clock := func() string { return fmt.Sprintf("%02d:%02d:00Z", n(24), 5*n(12)) }
	switch format {
	case "date-time":
		return []string{date() + "T" + clock()}
	case "date":
		return []string{date()}
	case "time":
		return []string{clock()}
	case "duration":
		return []string{fmt.Sprintf("PT%dM", 1+n(59)), "P1D"}
	case "email", "idn-email":
		return []string{word + "@example.com", "a@b.test"}
	case "hostname", "idn-hostname":
		return []string{word + ".example.com", "a.test"}
	case "ipv4":
		return []string{fmt.Sprintf("192.0.2.%d", 1+n(254))}
	case "ipv6":
		return []string{fmt.Sprintf("2001:db8::%x", 1+n(0xffff))}
	case "uri", "iri", "url", "uri-reference", "iri-reference":
		return []string{"https://example.com/" + word, "http://example.com", "urn:a:b"}
	case "uri-template":
		return []string{"https://example.com/" + word + "/{id}"}
	case "uuid":
		return []string{fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", s.rand.Uint32(), n(1<<16), n(1<<12), n(1<<12), s.rand.Int64N(1<<48))}
	case "json-pointer":
		return []string{"/" + word, "/"}
	case "relative-json-pointer":
		return []string{"1/" + word, "0"}
	case "byte":
		return []string{base64.StdEncoding.EncodeToString([]byte(word)), "aGk="}
	case "regex":
		return []string{"^" + word}
	}
	return nil
}
