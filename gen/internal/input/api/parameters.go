package api

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

var locations = []string{"path", "query", "querystring", "header", "cookie", "body", "formData"}

// parametersOf returns the parameters of a path item and of its operation, which override them.
func (c *Contents) parametersOf(o *operation, items []Spot) []Spot {
	var all []Spot
	for _, owner := range append(slices.Clone(items), o.at) {
		for _, written := range c.resolveList(owner.get("parameters"), &o.problems) {
			p := c.resolve(written, &o.problems)
			if p.Value == nil {
				continue
			}
			if p.text("name") == "" || p.text("in") == "" {
				note(&o.warnings, source.Errorf(p.Value.Pos, `this parameter lacks its "name" or its "in", and is left out; give it both`))
				continue
			}
			if !slices.Contains(locations, p.text("in")) {
				note(&o.warnings, source.Errorf(p.Value.Get("in").Pos, "%q is no place for a parameter; write one of %s", p.text("in"), strings.Join(locations, ", ")))
			}
			isSame := func(other Spot) bool {
				return other.text("in") == p.text("in") && (other.text("name") == p.text("name") || p.text("in") == "body")
			}
			all = append(slices.DeleteFunc(all, isSame), p)
		}
	}
	return all
}

// isPlainParameter is false for Swagger's bodies, and for the headers that OpenAPI says to ignore.
func isPlainParameter(p Spot) bool {
	switch p.text("in") {
	case "body", "formData":
		return false
	case "header":
		return !slices.Contains([]string{"accept", "content-type", "authorization"}, strings.ToLower(p.text("name")))
	}
	return true
}

// readParameters makes one object of an operation's parameters.
func (c *Contents) readParameters(o *operation, all []Spot) {
	parameters := slices.DeleteFunc(slices.Clone(all), func(p Spot) bool { return !isPlainParameter(p) })
	if len(parameters) == 0 {
		return
	}
	var members []member
	for _, p := range parameters {
		in := p.text("in")
		m := member{name: memberName(p, parameters), required: in == "path" || p.Value.IsSet("required"), about: p.Value, schema: c.parameterSchema(p)}
		if v := m.schema.Value; v.Kind != source.Object && v.Kind != source.Bool {
			note(&o.problems, source.Errorf(v.Pos, "this is not a schema; write an object or a boolean"))
			continue
		}
		members = append(members, m)
		o.Parameters = append(o.Parameters, graph.Parameter{In: in, Name: p.text("name"), Member: m.name, Required: m.required, Pos: p.Value.Pos, Source: p.Value})
	}
	e := objectOf(members, o.at.get("parameters"), o.Pos)
	e.Name, e.About = joined(o.Name, "params"), "The parameters of "+o.label()+"."
	o.params = c.derive(e, "object")
}

// memberName is a parameter's name. Where two have one name, the one outside the path becomes "query.id".
func memberName(p Spot, all []Spot) string {
	name := p.text("name")
	isNamesake := func(other Spot) bool { return other.Value != p.Value && other.text("name") == name }
	if p.text("in") != "path" && slices.ContainsFunc(all, isNamesake) {
		return p.text("in") + "." + name
	}
	return name
}

func (c *Contents) parameterSchema(p Spot) Spot {
	if schema := p.get("schema"); schema.exists() {
		return schema
	}
	for _, media := range p.get("content").members() {
		if schema := media.get("schema"); schema.exists() {
			return schema
		}
	}
	// Swagger has the keywords in the parameter itself. Where there are none, anything goes.
	return p.holding(p.Value.Without("name", "in", "required", "description", "collectionFormat", "allowEmptyValue", "content", "examples"))
}

// member is one of a made-up object.
type member struct {
	name     string
	required bool
	schema   Spot
	// about is the parameter or the body, whose description and extensions are the member's.
	about *source.Value
}

// objectOf makes up a closed object.
func objectOf(members []member, at Spot, pos source.Pos) *Entry {
	e := &Entry{}
	properties, required := pos.NewObject(), pos.NewArray()
	for _, m := range members {
		schema := m.about.Pos.NewObject().With("allOf", pos.NewArray(m.schema.Value))
		for _, keyword := range []string{"description", "deprecated", "example", "x-go-name", "x-oapi-codegen-extra-tags"} {
			schema = schema.With(keyword, m.about.Get(keyword))
		}
		properties = properties.With(m.name, schema)
		if m.required {
			required.Items = append(required.Items, m.about.Pos.NewString(m.name))
		}
		e.Parts = append(e.Parts, m.schema)
	}
	e.Spot = at.holding(pos.NewObject().
		With("type", pos.NewString("object")).
		With("properties", properties).
		With("required", required).
		With("additionalProperties", pos.NewBool(false)))
	return e
}
