package api

import (
	"cmp"
	"slices"
	"strings"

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
	for _, key := range []string{"webhooks", "x-webhooks"} {
		for name, item := range c.resolve(c.top.get(key), &c.problems).members() {
			c.readPathItem(item, route{path: name, name: name, outgoing: true})
		}
	}
}

func isExtension(name string) bool { return strings.HasPrefix(name, "x-") }

func (c *Contents) readPathItem(written Spot, r route) {
	item := c.resolve(written, &c.problems)
	for method, at := range item.members() {
		if slices.Contains(methods, method) {
			c.readOperation(strings.ToUpper(method), at, item, r)
		}
	}
	for method, at := range item.get("additionalOperations").members() {
		c.readOperation(method, at, item, r)
	}
}

func (c *Contents) readOperation(method string, written, item Spot, r route) {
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

	parameters := c.parametersOf(o, item)
	c.readParameters(o, parameters)
	if c.description.Format == Swagger {
		c.readSwaggerRequest(o, parameters)
	} else {
		c.readRequest(o)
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
	for name, written := range o.at.get("callbacks").members() {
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
