package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

var methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}

// route is where the operations of a path item are.
type route struct {
	path string
	// name is for the operations without an id. If it is empty, they are named after the path.
	name     string
	outgoing bool
	// caller is the operation that this is a callback of, or nil.
	caller *operation
}

// readPaths reads the operations of OpenAPI and Swagger.
func (c *Contents) readPaths() {
	for path, item := range c.resolve(c.top.get("paths"), &c.problems).members() {
		if !isExtension(path) {
			c.readPathItem(item, route{path: path})
		}
	}
	for name, item := range c.resolve(c.top.get("webhooks"), &c.problems).members() {
		c.readPathItem(item, route{path: name, name: name, outgoing: true})
	}
	// An extension may hold anything.
	extension, problem := c.follow.resolve(c.top.get("x-webhooks"))
	note(&c.problems, problem)
	for name, item := range extension.members() {
		if item.Value.Kind == source.Object {
			c.readPathItem(item, route{path: name, name: name, outgoing: true})
		}
	}
}

func isExtension(name string) bool { return strings.HasPrefix(name, "x-") }

// readPathItem reads what a path item refers to, and what stands beside its $ref. The latter overrides.
func (c *Contents) readPathItem(written Spot, r route) {
	items := []Spot{c.resolve(written, &c.problems)}
	if written.Value.Get("$ref") != nil {
		items = append(items, written)
	}
	for _, item := range items {
		for method, at := range item.members() {
			isOverridden := item.Value != written.Value && written.get(method).exists()
			if slices.Contains(methods, strings.ToLower(method)) && !isOverridden {
				c.readOperation(strings.ToUpper(method), at, items, r)
			}
		}
		for method, at := range c.resolve(item.get("additionalOperations"), &c.problems).members() {
			c.readOperation(method, at, items, r)
		}
	}
}

func (c *Contents) readOperation(method string, written Spot, items []Spot, r route) {
	at := c.resolve(written, &c.problems)
	if !at.exists() {
		return
	}
	o := newOperation(method, r.path, at)
	o.Outgoing = r.outgoing
	switch {
	case o.Name != "":
	case r.name == "":
		o.Name = pathName(method, r.path)
	case method == "POST":
		o.Name = joined(r.name)
	default:
		o.Name = joined(strings.ToLower(method), r.name)
	}
	if r.caller != nil && o.Tags == nil {
		o.Tags = r.caller.Tags
	}
	c.claimName(o)
	c.operations = append(c.operations, o)

	parameters := c.parametersOf(o, items)
	c.readParameters(o, parameters)
	if at.get("requestBody").exists() {
		c.readRequest(o)
	} else {
		c.readSwaggerRequest(o, parameters)
	}
	c.readResponses(o)
	if r.caller == nil {
		c.readCallbacks(o)
	}
}

func newOperation(method, path string, at Spot) *operation {
	id := at.text("operationId")
	o := &operation{at: at, Operation: graph.Operation{
		ID: id, Name: joined(cmp.Or(at.text("x-go-name"), id)), Method: method, Path: path, Pos: at.Value.Pos, Source: at.Value,
	}}
	for _, tag := range at.Value.ItemsOf("tags") {
		// AsyncAPI's tags are objects, or references to them.
		ref := tag.TextOf("$ref")
		o.Tags = append(o.Tags, cmp.Or(tag.Text, tag.TextOf("name"), ref[strings.LastIndexByte(ref, '/')+1:]))
	}
	return o
}

func (c *Contents) readCallbacks(o *operation) {
	for name, written := range c.resolve(o.at.get("callbacks"), &o.problems).members() {
		callback := c.resolve(written, &o.problems)
		for expression, item := range callback.members() {
			if isExtension(expression) {
				continue
			}
			r := route{path: o.Path + " " + name + " " + expression, name: o.Name + " " + name, outgoing: !o.Outgoing, caller: o}
			if len(callback.Value.Members) > 1 {
				r.name += " " + expression[strings.LastIndexByte(expression, '/')+1:]
			}
			c.readPathItem(item, r)
		}
	}
}
