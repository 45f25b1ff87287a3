package resolve

import (
	"errors"
	"slices"
	"strconv"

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
	if items := schema.Get("items"); p.dialect.lenient && items != nil && items.Kind == source.Array {
		draft = Draft2019 // the last that has such tuples
	}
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
	l.warnings = append(l.warnings, l.errors...)
	l.errors = nil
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
