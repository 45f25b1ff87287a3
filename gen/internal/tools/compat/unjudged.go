package compat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Unjudged returns a note for each part of an API description or a CRD that differs as text, and whose meaning is
// not compared.
func Unjudged(before, after *graph.Root, d Direction) (changes []Change) {
	add := func(operation string, old, current []aspect) {
		for _, a := range differing(old, current) {
			c := Change{Rule: ReviewNeeded, Direction: d, Level: Note, Pos: a.pos, Message: a.name + " changed; review whether that breaks anyone"}
			if operation != "" {
				c = c.within(operation)
			}
			changes = append(changes, c)
		}
	}
	was, now := description{before.Document.Value}, description{after.Document.Value}
	oldOperations, newOperations := before.Outline.Operations, after.Outline.Operations
	if len(oldOperations) > 0 {
		add("", was.access(), now.access())
	}
	heirs := pairOperations(oldOperations, newOperations)
	for i, old := range oldOperations {
		if j, isKept := heirs[i]; isKept {
			heir := newOperations[j]
			add(heir.Method+" "+heir.Path, was.ofOperation(old), now.ofOperation(heir))
		}
	}
	isKindDone := map[*source.Value]bool{}
	for _, r := range after.Outline.Resources {
		for _, old := range before.Outline.Resources {
			if old.Group != r.Group || old.Kind != r.Kind {
				continue
			}
			if !isKindDone[r.Spec] {
				isKindDone[r.Spec] = true
				add(r.Kind, was.ofKind(old), now.ofKind(r))
			}
			if old.Version == r.Version && old.Served && r.Served {
				add(r.Kind+" "+r.Version, was.ofVersion(old), now.ofVersion(r))
			}
		}
	}
	return changes
}

// aspect is one such part. Two versions of it have the same key, and text is empty where it is not written.
type aspect struct {
	key, name, text string
	pos             source.Pos
}

// differing returns the current aspects that the old version has too, with another text.
func differing(old, current []aspect) []aspect {
	texts := map[string]string{}
	for _, a := range old {
		texts[a.key] = a.text
	}
	return slices.DeleteFunc(current, func(a aspect) bool {
		text, isShared := texts[a.key]
		return !isShared || text == a.text
	})
}

// description is a whole file, within which references are followed.
type description struct{ top *source.Value }

// aspect makes one of some members of owner.
func (d description) aspect(name string, owner *source.Value, pointers ...string) aspect {
	a := aspect{key: name, name: name}
	for _, pointer := range pointers {
		if v := owner.Find(pointer); v != nil {
			a.text += pointer + d.spell(v, "", map[*source.Value]bool{})
			a.pos = cmp.Or(a.pos, v.Pos)
		}
	}
	a.pos = cmp.Or(a.pos, owner.Pos)
	return a
}

// resolved returns what a reference within the file leads to, and any other value as it is.
func (d description) resolved(v *source.Value) *source.Value {
	followed := map[*source.Value]bool{}
	for !followed[v] {
		followed[v] = true
		if pointer, isLocal := strings.CutPrefix(v.TextOf("$ref"), "#"); isLocal {
			v = cmp.Or(d.top.Find(pointer), v)
		}
	}
	return v
}

// spell writes the value of the member called key, with the members of objects in order and without prose.
func (d description) spell(v *source.Value, key string, spelled map[*source.Value]bool) string {
	if target := d.resolved(v); target != v && !spelled[target] {
		spelled[target] = true
		v = target
	}
	if v.Kind < source.Array {
		return string(v.JSON())
	}
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, d.spell(item, "", spelled))
	}
	byName := func(a, b source.Member) int { return strings.Compare(a.Name, b.Name) }
	for _, m := range slices.SortedFunc(slices.Values(v.Members), byName) {
		isProse := key != "properties" && slices.Contains([]string{"description", "summary", "title", "example", "examples"}, m.Name)
		if !isProse {
			parts = append(parts, m.Name+":"+d.spell(m.Value, m.Name, spelled))
		}
	}
	return "(" + strings.Join(parts, ",") + ")"
}

func (d description) access() []aspect {
	return []aspect{
		d.aspect("the security of the API", d.top, "/security", "/components/securitySchemes", "/securityDefinitions"),
		d.aspect("the servers", d.top, "/servers", "/host", "/basePath", "/schemes"),
	}
}

func (d description) ofOperation(o *graph.Operation) []aspect {
	servedAt := o.Source
	if servedAt.Get("servers") == nil {
		servedAt = cmp.Or(d.top.Get("paths").Get(o.Path), servedAt)
	}
	all := []aspect{d.aspect("the security", o.Source, "/security"), d.aspect("the servers", servedAt, "/servers")}
	for _, p := range o.Parameters {
		style := d.aspect("the style of the parameter "+show(text(p.Name)), p.Source, "/style", "/explode", "/allowReserved", "/collectionFormat")
		style.key = parameterKey(o, p)
		all = append(all, style)
	}
	form := o.Pos.NewObject()
	for _, written := range o.Source.ItemsOf("parameters") {
		if p := d.resolved(written); p.TextOf("in") == "formData" {
			form = form.With(p.TextOf("name"), p)
		}
	}
	if len(form.Members) > 0 {
		all = append(all, d.aspect("the form", form, ""))
	}
	hasHeaders := map[string]bool{}
	for _, b := range o.Bodies {
		name, written := "the request", d.resolved(o.Source.Get("requestBody"))
		if b.Side == graph.Response {
			name, written = "the response "+b.Status, d.resolved(o.Source.Get("responses").Get(b.Status))
		}
		if written != nil && b.Side == graph.Response && !hasHeaders[b.Status] {
			hasHeaders[b.Status] = true
			all = append(all, d.aspect("the headers of "+name, written, "/headers"))
		}
		if media := written.Get("content").Get(b.MediaType); media != nil && b.Schema == nil {
			all = append(all, d.aspect("the "+b.MediaType+" body of "+name, media, "/schema", "/encoding"))
		}
	}
	return all
}

func (d description) ofKind(r graph.Resource) []aspect {
	return []aspect{
		d.aspect("the scope", r.Spec, "/scope"),
		d.aspect("the names", r.Spec, "/names"),
		d.aspect("the conversion", r.Spec, "/conversion/strategy"),
		d.aspect("the subresources", r.Spec, "/subresources"),
	}
}

func (d description) ofVersion(r graph.Resource) []aspect {
	all := []aspect{d.aspect("the subresources", r.Source, "/subresources"), d.aspect("the selectable fields", r.Source, "/selectableFields")}
	schema := cmp.Or(r.Source.Find("/schema/openAPIV3Schema"), r.Spec.Find("/validation/openAPIV3Schema"))
	return append(all, celRules(schema, r.Kind)...)
}

// celRules returns an aspect for a schema as written, which may be nil, and for each of its parts.
func celRules(schema *source.Value, subject string) []aspect {
	if schema == nil {
		return nil
	}
	const keyword = "x-kubernetes-validations"
	var rules []string
	for _, rule := range schema.ItemsOf(keyword) {
		rules = append(rules, strings.Join(strings.Fields(rule.TextOf("rule")), " "))
	}
	slices.Sort(rules)
	all := []aspect{{key: subject, name: "the CEL rules of " + subject, text: strings.Join(rules, "\n"), pos: cmp.Or(schema.Get(keyword), schema).Pos}}
	if properties := schema.Get("properties"); properties != nil {
		for _, m := range properties.Members {
			all = append(all, celRules(m.Value, subject+"/"+source.EscapeToken(m.Name))...)
		}
	}
	return slices.Concat(all, celRules(schema.Get("items"), subject+"/*"), celRules(schema.Get("additionalProperties"), subject+"/*"))
}
