package resolve

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// vacancy says why an input checks nothing. Any object is a schema by the letter, since unknown keywords
// are ignored, so a manifest or a document that is given by mistake would accept everything.
type vacancy struct {
	*source.Diagnostic
	// plain says that nobody can have meant the input as a schema.
	plain bool
}

// checkVacant refuses a run whose inputs are all plainly no schemas. Beside real schemas, as in a
// folder, such an input is only a warning.
func (l *loader) checkVacant(selections []selection) {
	if len(l.errors) > 0 {
		return
	}
	var found []*source.Diagnostic
	plain := 0
	for _, s := range selections {
		if s.schema != nil && s.doc.host != nil && !s.schema.isEntry {
			s.schema = l.referent(s.schema) // a pointer may end at the $ref to a response or a message
		}
		v := s.vacancy()
		if v.Diagnostic != nil {
			found = append(found, v.Diagnostic)
		}
		if v.plain {
			plain++
		}
	}
	if plain == len(selections) {
		l.errors = append(l.errors, found...)
	} else {
		l.warnings = append(l.warnings, found...)
	}
}

func (s selection) vacancy() vacancy {
	if s.schema != nil {
		return s.schema.vacancy()
	}
	if s.holder == nil {
		return s.describedVacancy()
	}
	if ref := s.holder.Get("$ref"); isString(ref) {
		return vacancy{source.Errorf(ref.Pos, `named schemas cannot come from a "$ref", so it is not followed; write them here, or give each its own "$ref"`),
			len(s.definitions) == 0}
	}
	mayBeSchema := func(p *place) bool { return !p.vacancy().plain }
	if !slices.ContainsFunc(s.definitions, mayBeSchema) {
		return vacancy{source.Errorf(s.holder.Pos, "there is no schema here; point at one, or at an object of named schemas"), true}
	}
	return vacancy{}
}

func (s selection) describedVacancy() vacancy {
	// If the selection has an unknown name, the caller says so.
	if len(s.definitions) > 0 || s.isNarrowed {
		return vacancy{}
	}
	return vacancy{source.Errorf(s.doc.Value.Pos, "there is no schema here: no named one, and no body or parameter in JSON"), true}
}

func (p *place) vacancy() vacancy {
	if pointer := p.embeddedSchema(); pointer != "" && p.Source.Get("$schema") == nil {
		advice := "point at that, as in " + p.Document.Path + "#" + source.Fragment(p.Pointer+pointer)
		if api.Describe(p.Source) != nil && p.Pointer == "" {
			advice = "pass --edition 2 to read the whole file, or " + advice
		}
		return vacancy{source.Errorf(p.Pos, "this is no schema, though it holds one; %s", advice), true}
	}
	var unknown []source.Member
	annotations := 0
	for _, m := range p.Source.Members {
		k, known := keywords[m.Name]
		switch {
		case known && (k.constrains() || k.holds == definitions || strings.HasSuffix(strings.ToLower(m.Name), "ref")):
			return vacancy{}
		case known:
			annotations++
		case !isExtension(m.Name):
			unknown = append(unknown, m)
		}
	}
	if unknown == nil {
		return vacancy{}
	}
	claimsToBeSchema := p.Source.Get("$schema") != nil && p.dialect.custom == nil
	return vacancy{
		source.Errorf(unknown[0].Pos, "this does not look like a schema: %q is no keyword, and nothing here refuses any document; check the path, and the order of the arguments", unknown[0].Name),
		len(unknown) > annotations && !claimsToBeSchema,
	}
}

func isExtension(name string) bool {
	return strings.HasPrefix(name, "x-") || name == "goJSONSchema" || name == "discriminator" || api.IsKeyword(name)
}

// embeddedSchema returns the pointer to the first schema in a file that wraps its schemas: one that
// package api knows, or a plain object of named schemas. It returns "" for all else.
func (p *place) embeddedSchema() string {
	v := p.Source
	if pointer := api.WrappedSchema(v); pointer != "" {
		return pointer
	}
	for _, m := range v.Members {
		if _, known := keywords[m.Name]; known || isExtension(m.Name) {
			return ""
		}
	}
	for _, m := range v.Members {
		if isString(m.Value.Get("type")) && m.Value.Get("properties") != nil {
			return "/" + source.EscapeToken(m.Name)
		}
	}
	return ""
}
