package resolve

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// violation is a way in which a schema breaks its metaschema.
type violation struct {
	pos   source.Pos
	value *source.Value
	// path leads from the schema to the value, and so starts with a keyword.
	path []string
	// rule is the metaschema's keyword that failed.
	rule string
	text string
}

// check holds one schema to its draft's metaschema, and returns it without the keywords that cannot
// be read. Subschemas are left to their own turn: they may be of another draft, or never reached.
func (l *loader) check(p *place, schema *source.Value) *source.Value {
	draft := p.dialect.draft
	meta, err := draftMetaschema(draft)
	if err != nil {
		l.errorf(p.Pos, "cannot load the metaschema of draft %s: %v", draft, err)
		return &source.Value{}
	}
	broken := map[string]bool{}
	if ref := schema.Get("$ref"); ref != nil && !isString(ref) { // draft 4's metaschema lacks $ref
		l.errorf(ref.Pos, `"$ref" must be a string; write one such as "#/definitions/name"`)
		broken["$ref"] = true
	}
	for _, v := range l.violations(meta, outline(schema, broken)) {
		name := ""
		if len(v.path) > 0 {
			name = v.path[0]
		}
		if advice, readable := tolerate(v, name, draft); advice != "" {
			l.warnf(v.pos, "%s; %s", v.text, advice)
			broken[name] = broken[name] || !readable
		} else {
			l.errorf(v.pos, "%s; %s", v.text, advise(v, name, p))
			// The subschemas that it does hold may have errors of their own to report.
			broken[name] = keywords[name].holds == noSchemas
		}
	}
	schema.Members = slices.DeleteFunc(schema.Members, func(m source.Member) bool { return broken[m.Name] })
	return schema
}

// checkUnreached checks the parts of the inputs that have no effect, such as "then" without "if".
// Their faults cannot change a verdict, so they are warnings.
func (l *loader) checkUnreached(selections []selection) {
	if len(l.errors) > 0 {
		return
	}
	for _, s := range selections {
		s.walk(func(p *place) {
			if p.node == nil && p.problem == nil {
				l.check(p, inForce(p))
			}
		})
	}
	l.warnings, l.errors = append(l.warnings, l.errors...), nil
}

// outline returns a schema with empty subschemas, and without the keywords to skip.
func outline(schema *source.Value, skip map[string]bool) *source.Value {
	stub := func(v *source.Value) *source.Value {
		if isSchema(v) {
			return &source.Value{Kind: source.Object, Pos: v.Pos}
		}
		return v
	}
	out := &source.Value{Kind: source.Object, Pos: schema.Pos}
	for _, m := range schema.Members {
		switch holds, v := keywords[m.Name].holds, m.Value; {
		case skip[m.Name] || m.Name == "default" || m.Name == "const":
			continue
		case holds == noSchemas:
		case v.Kind == source.Array && (holds == schemaList || m.Name == "items"):
			m.Value = &source.Value{Kind: source.Array, Pos: v.Pos}
			for _, item := range v.Items {
				m.Value.Items = append(m.Value.Items, stub(item))
			}
		case v.Kind == source.Object && holds >= schemaMap:
			m.Value = &source.Value{Kind: source.Object, Pos: v.Pos}
			for _, entry := range v.Members {
				if !isSchema(entry.Value) {
					m.Value.Members = append(m.Value.Members, entry)
				}
			}
		case v.Kind == source.Object || holds == oneSchema:
			m.Value = stub(v)
		}
		out.Members = append(out.Members, m)
	}
	return out
}

func (l *loader) violations(meta *impl.Schema, schema *source.Value) []violation {
	err := impl.Validate(meta, schema.JSON())
	if err == nil {
		return nil
	}
	var invalid *schemart.ValidationError
	if !errors.As(err, &invalid) {
		l.errorf(schema.Pos, "cannot check this schema against its metaschema: %v", err)
		return nil
	}
	var list []violation
	for _, found := range invalid.Violations {
		v := violation{value: schema, rule: found.Keyword}
		v.path, _ = source.SplitPointer(found.Pointer)
		for _, token := range v.path {
			if next := v.value.Child(token); next != nil {
				v.value = next
			}
		}
		subject := "the schema"
		if len(v.path) > 0 {
			subject = strconv.Quote(found.Pointer[1:])
		}
		v.pos, v.text = v.value.Pos, subject+" "+found.Message
		list = append(list, v)
	}
	return list
}

// tolerate returns advice if the schema's meaning is clear in spite of a violation, and whether the
// keyword is still to be read.
func tolerate(v violation, name string, draft Draft) (advice string, readable bool) {
	k := keywords[name]
	isBound := name == "exclusiveMinimum" || name == "exclusiveMaximum"
	switch {
	case v.rule == "uniqueItems":
		return "remove the repeat", true
	case v.value.Kind == source.Array && len(v.value.Items) == 0 && emptyIsClear(v.path, draft):
		if name == "enum" {
			return "no value is valid until you add one", true
		}
		return "remove it", true
	case draft == Draft4 && isBound && v.value.Kind == source.Number:
		return "it is read as the bound itself, as from draft 6", true
	case draft == Draft4 && strings.HasPrefix(v.rule, "dependen"): // exclusiveMinimum without minimum
		return "add the bound, or remove its exclusive keyword", true
	case draft == Draft4 && v.rule == "type" && isWholeCount(name, v.value):
		return "write it in digits alone", true
	case v.rule == "pattern" && k.vocabulary == core: // an identifier's spelling
		return "it is read as written, but other tools may refuse it", true
	case k.vocabulary == annotation || k.holds == definitions || name == "id" || name == "$id":
		return "it is ignored until you correct it", false
	}
	return "", false
}

func emptyIsClear(path []string, draft Draft) bool {
	if len(path) == 2 {
		return path[0] == "dependencies"
	}
	return len(path) == 1 && (slices.Contains([]string{"required", "enum", "allOf", "prefixItems"}, path[0]) || path[0] == "items" && draft < Draft2020)
}

// isWholeCount reports whether a count is written like 2.0, which is no integer in draft 4.
func isWholeCount(name string, v *source.Value) bool {
	whole, fraction, _ := strings.Cut(v.Text, ".")
	_, err := strconv.ParseUint(whole, 10, 64)
	return v.Kind == source.Number && err == nil && strings.Trim(fraction, "0") == "" &&
		(strings.HasPrefix(name, "min") || strings.HasPrefix(name, "max"))
}

// advise says what to do about a violation. The common ones come of writing for another draft.
func advise(v violation, name string, p *place) string {
	draft := p.dialect.draft
	switch whole := len(v.path) == 1; {
	case whole && name == "items" && v.value.Kind == source.Array && draft == Draft2020:
		return `write a tuple with "prefixItems"` + orChangeDraft(p, Draft2019)
	case whole && strings.HasPrefix(name, "exclusiveM") && v.value.Kind == source.Bool && v.value.Bool:
		return fmt.Sprintf("give the bound itself, in place of %q", "m"+strings.TrimPrefix(name, "exclusiveM")) + orChangeDraft(p, Draft4)
	case whole && strings.HasPrefix(name, "exclusiveM") && v.value.Kind == source.Bool:
		return "remove it" + orChangeDraft(p, Draft4)
	case whole && name == "required" && v.value.Kind == source.Bool:
		return `list the member's name in "required" of the enclosing object`
	}
	return fmt.Sprintf("correct it to fit draft %s", draft)
}

// orChangeDraft offers the one way, if there is one, to have a schema read in another draft. The flag
// only counts where the file is silent, and an API description's version fixes its draft.
func orChangeDraft(p *place, to Draft) string {
	switch {
	case p.dialect.named:
		return fmt.Sprintf(", or change $schema to %q", to.uri())
	case p.doc.apiVersion() != "":
		return ""
	}
	return fmt.Sprintf(", or pass --draft %s", to)
}
