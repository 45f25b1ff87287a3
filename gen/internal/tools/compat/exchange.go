package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// compareSide compares what travels on one side of an operation. asked is the direction for what clients send.
func (c *comparison) compareSide(before, after *graph.Operation, side graph.Side, asked Direction) {
	e := exchange{c, after.Method + " " + after.Path, asked, sentByClients}
	if clientSends := (side == graph.Request) != after.Outgoing; !clientSends {
		e.direction, e.usage = asked.opposite(), receivedByClients
	}
	writer, reader := writerFirst(e.direction, before, after)
	switch isAsync := after.Method == "SEND" || after.Method == "RECEIVE"; {
	case isAsync:
		e.messages(bodiesOf(writer, side), bodiesOf(reader, side))
	case side == graph.Request:
		e.parameters(writer, reader)
		e.requests(bodiesOf(writer, side), bodiesOf(reader, side))
	default:
		e.responses(bodiesOf(writer, side), bodiesOf(reader, side))
	}
}

func bodiesOf(o *graph.Operation, side graph.Side) []graph.Body {
	return slices.DeleteFunc(slices.Clone(o.Bodies), func(b graph.Body) bool { return b.Side != side })
}

// parameterKey is the same for a parameter in two versions. One in the path goes by its position, and the name of a header
// has no letter case.
func parameterKey(o *graph.Operation, p graph.Parameter) string {
	switch p.In {
	case "path":
		if i := slices.Index(pathParameter.FindAllString(o.Path, -1), "{"+p.Name+"}"); i >= 0 {
			return "path " + strconv.Itoa(i)
		}
	case "header":
		return "header " + strings.ToLower(p.Name)
	}
	return p.In + " " + p.Name
}

// parameters compares two objects with a member for each parameter. The writer's is closed. The reader's is open, since
// servers pass over what they do not know, and has the writer's names.
func (e exchange) parameters(writer, reader *graph.Operation) {
	written := map[string]graph.Parameter{}
	for _, p := range writer.Parameters {
		written[parameterKey(writer, p)] = p
	}
	if reader.Params != nil {
		sent := writer.Params
		if sent == nil {
			nothing := graph.Origin{Document: reader.Params.Document, Pos: writer.Pos}
			sent = &graph.Node{Origin: nothing, Types: impl.Object, Object: graph.ObjectRules{Additional: &graph.Node{Origin: nothing, Never: true}}}
		}
		read := *reader.Params
		read.Object = graph.ObjectRules{}
		for _, p := range reader.Parameters {
			name := p.Member
			if same, isWritten := written[parameterKey(reader, p)]; isWritten {
				name = same.Member
			} else if sent.Object.Property(name) != nil {
				name = p.In + "." + p.Name // it has moved, as from the query to a header
			}
			read.Object.Properties = append(read.Object.Properties, graph.Property{Name: name, Schema: reader.Params.Object.Property(p.Member)})
			if p.Required {
				read.Object.Required = append(read.Object.Required, name)
			}
		}
		e.schemas(sent, &read)
	}
	for _, p := range writer.Parameters {
		isRead := func(other graph.Parameter) bool { return parameterKey(reader, other) == parameterKey(writer, p) }
		if !slices.ContainsFunc(reader.Parameters, isRead) {
			e.ofWriter(ruleParameter, Note, p.Pos, fmt.Sprintf("the %s parameter %q is %s", p.In, p.Name, e.direction.pick("gone", "new")))
		}
	}
}

// withMediaType returns the body for a media type, or else one for a range such as */* that has it. It may return nil.
func withMediaType(bodies []graph.Body, mediaType string) *graph.Body {
	essence := func(text string) string {
		name, _, _ := strings.Cut(strings.ToLower(text), ";")
		return strings.TrimSpace(name)
	}
	major, _, _ := strings.Cut(essence(mediaType), "/")
	for _, wanted := range []string{mediaType, essence(mediaType), major + "/*", "*/*"} {
		for i, b := range bodies {
			if b.MediaType == wanted || essence(b.MediaType) == wanted {
				return &bodies[i]
			}
		}
	}
	return nil
}

// bodies compares the schemas of two bodies. One without a schema may be anything.
func (e exchange) bodies(writer, reader graph.Body) {
	if reader.Schema != nil {
		anything := &graph.Node{Origin: graph.Origin{Document: reader.Schema.Document, Pos: writer.Pos}}
		e.schemas(cmp.Or(writer.Schema, anything), reader.Schema)
	}
}

func (e exchange) requests(written, read []graph.Body) {
	for _, w := range written {
		if r := withMediaType(read, w.MediaType); r != nil {
			e.bodies(w, *r)
		} else {
			e.ofWriter(ruleBody, Breaking, w.Pos, "the request "+e.direction.pick("can no longer", "can now")+" have a body of "+w.MediaType)
		}
	}
	isRequired := func(bodies []graph.Body) bool { return len(bodies) > 0 && bodies[0].Required }
	if isRequired(read) && !isRequired(written) {
		e.ofReader(ruleBodyRequired, Breaking, read[0].Pos, "the request "+e.direction.pick("must now", "need no longer")+" have a body")
	}
}

// withStatus returns the bodies for a status, or else those of its class, or else the default ones. A default is taken
// for a success only where no success is listed.
func withStatus(bodies []graph.Body, status string) []graph.Body {
	wanted := []string{status, status[:min(1, len(status))] + "XX"}
	if !isSuccess(status) || !slices.ContainsFunc(bodies, func(b graph.Body) bool { return isSuccess(b.Status) }) {
		wanted = append(wanted, "default")
	}
	for _, status := range wanted {
		if found := slices.DeleteFunc(slices.Clone(bodies), func(b graph.Body) bool { return !strings.EqualFold(b.Status, status) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

func isSuccess(status string) bool { return strings.HasPrefix(status, "2") }

// responses has the reader understand what is written. Unlike a request, a success that the reader counts on must
// also still come, while a media type that it never asks for does no harm.
func (e exchange) responses(written, read []graph.Body) {
	for _, w := range written {
		expected := withStatus(read, w.Status)
		if r := withMediaType(expected, w.MediaType); r != nil {
			e.bodies(w, *r)
		} else if expected == nil {
			e.ofWriter(ruleResponse, Note, w.Pos, "the response "+w.Status+" is "+e.direction.pick("gone", "new"))
		}
	}
	// To ask for a response is to send something, so this goes the way of a request.
	e.direction = e.direction.opposite()
	if e.usage == receivedByClients {
		e.usage = sentByClients
	} else {
		e.usage = receivedByClients
	}
	for _, r := range read {
		offered := withStatus(written, r.Status)
		isAnyKind := strings.Contains(r.MediaType, "*") || r.MediaType == ""
		switch {
		case !isSuccess(r.Status):
		case offered == nil:
			e.ofWriter(ruleResponse, Breaking, r.Pos, "the response "+r.Status+" is "+e.direction.pick("gone", "new"))
		case !isAnyKind && withMediaType(offered, r.MediaType) == nil:
			e.ofWriter(ruleBody, Breaking, r.Pos, "the response "+r.Status+e.direction.pick(" no longer", " now")+" has a body of "+r.MediaType)
		}
	}
}

// messages pairs the messages of AsyncAPI by name. Where each version has one, that may have been renamed.
func (e exchange) messages(written, read []graph.Body) {
	for _, w := range written {
		i := slices.IndexFunc(read, func(r graph.Body) bool { return r.Status == w.Status })
		switch {
		case i >= 0:
			e.bodies(w, read[i])
		case len(written) == 1 && len(read) == 1:
			e.bodies(w, read[0])
		default:
			e.ofWriter(ruleBody, Breaking, w.Pos, fmt.Sprintf("the message %q is %s", w.Status, e.direction.pick("gone", "new")))
		}
	}
}
