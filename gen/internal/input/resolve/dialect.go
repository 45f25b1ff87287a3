package resolve

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// dialect is what $schema selects.
type dialect struct {
	draft        Draft
	vocabularies vocabularies
	// custom is the metaschema, unless it is the draft's own.
	custom *document
	// named says that a $schema keyword chose the dialect.
	named bool
	// lenient is the reading of API descriptions, in which the keywords of all drafts apply. The draft is then
	// 2020-12, and declared is the one that the document stands on.
	lenient  bool
	declared Draft
}

// forAPI returns the lenient reading of a dialect.
func (d dialect) forAPI() dialect {
	d.lenient, d.declared, d.draft = true, d.draft, Draft2020
	return d
}

// hidesSiblings reports whether $ref stands for all of its schema.
func (d dialect) hidesSiblings() bool { return cmp.Or(d.declared, d.draft) < Draft2019 }

// knows reports whether a keyword belongs to the draft, whatever its vocabulary.
func (d dialect) knows(k keyword) bool { return k.in(d.draft) || (d.lenient && k.last == Draft2019) }

func standard(d Draft) dialect { return dialect{draft: d, vocabularies: standardVocabularies} }

// has reports whether a keyword is in force.
func (d dialect) has(k keyword) bool {
	return d.knows(k) && k.vocabulary&(d.vocabularies|core|annotation) != 0
}

var vocabularyURIs = map[string]vocabularies{
	"https://json-schema.org/draft/2019-09/vocab/core":       core,
	"https://json-schema.org/draft/2019-09/vocab/applicator": applicator | unevaluated,
	"https://json-schema.org/draft/2019-09/vocab/validation": validation,
	"https://json-schema.org/draft/2019-09/vocab/meta-data":  annotation,
	"https://json-schema.org/draft/2019-09/vocab/content":    annotation,
	format2019: formatAnnotation,
	"https://json-schema.org/draft/2020-12/vocab/core":              core,
	"https://json-schema.org/draft/2020-12/vocab/applicator":        applicator,
	"https://json-schema.org/draft/2020-12/vocab/unevaluated":       unevaluated,
	"https://json-schema.org/draft/2020-12/vocab/validation":        validation,
	"https://json-schema.org/draft/2020-12/vocab/meta-data":         annotation,
	"https://json-schema.org/draft/2020-12/vocab/content":           annotation,
	"https://json-schema.org/draft/2020-12/vocab/format-annotation": formatAnnotation,
	"https://json-schema.org/draft/2020-12/vocab/format-assertion":  formatAssertion,
	api.BaseVocabulary: annotation,
}

// format2019 asserts formats where it is required (2019-09 validation, 7.2).
const format2019 = "https://json-schema.org/draft/2019-09/vocab/format"

// documentDialect returns the dialect of a document's schemas that name none.
func (l *loader) documentDialect(doc *document) (dialect, *source.Diagnostic) {
	top := cmp.Or(doc.host, doc)
	d := standard(Draft2020)
	var problem *source.Diagnostic
	switch described := top.description; {
	case described == nil:
		d = standard(l.options.Draft)
	case !described.Modern:
		d = standard(Draft4)
	case described.Dialect != nil:
		d, problem = l.dialectOf(described.Dialect, top)
	}
	if doc.host == nil {
		return d, problem
	}
	return d.forAPI(), cmp.Or(top.description.CheckVersion(), problem)
}

// dialectOf reads the value of a $schema keyword. With an error comes a dialect to go on with.
func (l *loader) dialectOf(named *source.Value, from *document) (dialect, *source.Diagnostic) {
	fallback := standard(l.options.Draft)
	if named.Kind != source.String {
		return fallback, source.Errorf(named.Pos, "$schema must be a string; write one such as %q", Draft2020.uri())
	}
	address := withoutScheme(strings.TrimSuffix(named.Text, "#"))
	for _, d := range drafts {
		if uri := withoutScheme(d.uri()); address == uri || address == strings.TrimSuffix(uri, "schema")+"hyper-schema" {
			return standard(d), nil
		}
	}
	switch {
	case address == "json-schema.org/schema": // once "the latest draft"
		return fallback, nil
	case api.IsDialect(address):
		return standard(Draft2020), nil
	case strings.HasPrefix(address, "json-schema.org/") && embeddedFile(named.Text) == "":
		return fallback, source.Errorf(named.Pos, "$schema %q names no supported draft; use draft 4, 6, 7, 2019-09 or 2020-12, such as %q", named.Text, Draft2020.uri())
	}
	ref, err := url.Parse(named.Text)
	if err != nil {
		return fallback, source.Errorf(named.Pos, "$schema %q is not a URI; write one such as %q", named.Text, Draft2020.uri())
	}
	meta, problem := l.locate(reference{from: from, base: from.base, relative: ref, written: named, keyword: "$schema"})
	if problem != nil {
		return fallback, problem
	}
	return l.customDialect(meta)
}

func (l *loader) customDialect(meta *document) (dialect, *source.Diagnostic) {
	if d, ok := l.dialects[meta]; ok {
		return d, nil
	}
	// This entry also ends the chain where a metaschema describes itself.
	d := standard(l.options.Draft)
	l.dialects[meta] = d
	var problem *source.Diagnostic
	if named := meta.Value.Get("$schema"); named != nil {
		d, problem = l.dialectOf(named, meta)
	}
	d.custom = meta
	if declared := meta.Value.Get("$vocabulary"); problem == nil && declared != nil && d.draft >= Draft2019 {
		d.vocabularies, problem = readVocabularies(declared)
	}
	if problem != nil {
		delete(l.dialects, meta)
		return standard(d.draft), problem
	}
	l.dialects[meta] = d
	return d, nil
}

func readVocabularies(declared *source.Value) (vocabularies, *source.Diagnostic) {
	if declared.Kind != source.Object {
		return 0, source.Errorf(declared.Pos, "$vocabulary must be an object; map each vocabulary's URI to true or false")
	}
	var set vocabularies
	for _, m := range declared.Members {
		v, known := vocabularyURIs[m.Name]
		if !known && m.Value.Bool {
			return 0, source.Errorf(m.Pos, "the required vocabulary %q is not supported; set it to false if its keywords may be ignored", m.Name)
		}
		if m.Name == format2019 && m.Value.Bool {
			v = formatAssertion
		}
		set |= v
	}
	return set, nil
}

func withoutScheme(uri string) string {
	for _, scheme := range []string{"https://", "http://"} {
		if rest, ok := strings.CutPrefix(uri, scheme); ok {
			return rest
		}
	}
	return uri
}
