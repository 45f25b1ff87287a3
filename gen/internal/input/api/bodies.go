package api

import (
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// media is one way to send a body.
type media struct {
	mediaType string
	pos       source.Pos
	schema    Spot
	// isStream says that the schema is that of one event or line.
	isStream bool
}

// bodyName is what the types of one body are called.
type bodyName struct {
	// The name is the stem, the subtype if there are several, and the word.
	stem, word string
	about      string
	// isMinor is for a response that is not the main one.
	isMinor bool
}

// essence returns a media type without its parameters.
func essence(mediaType string) string {
	name, _, _ := strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(name))
}

var streamTypes = []string{"text/event-stream", "application/jsonl", "application/x-ndjson", "application/json-seq"}

// jsonType matches application/json, application/problem+json and application/x-amz-json-1.1.
var jsonType = regexp.MustCompile(`[/+.-]json(-[\d.]+)?$`)

func (m media) hasJSONForm() bool {
	name := essence(m.mediaType)
	isJSON := jsonType.MatchString(name) || name == "*/*" || name == "application/*"
	// Many give a stream the schema of its whole text.
	isText := m.isStream && m.schema.text("type") == "string"
	return (isJSON || m.isStream) && !isText && !hasNoJSONForm(m.schema)
}

func hasNoJSONForm(schema Spot) bool {
	return schema.text("type") == "file" || schema.text("format") == "binary"
}

// contentOf lists the media of a request or a response of OpenAPI 3.
func (c *Contents) contentOf(o *operation, holder Spot) []media {
	var all []media
	for mediaType, written := range c.resolve(holder.get("content"), &o.problems).members() {
		if isExtension(mediaType) && !strings.Contains(mediaType, "/") {
			continue
		}
		at := c.resolve(written, &o.problems)
		m := media{mediaType: mediaType, pos: written.Value.Pos, schema: at.get("schema")}
		m.isStream = slices.Contains(streamTypes, essence(mediaType))
		if item := at.get("itemSchema"); item.exists() && m.isStream {
			m.schema = item
		}
		all = append(all, m)
	}
	return all
}

// swaggerMedia returns the medium of a schema of Swagger, whose media types stand under consumes or produces.
func (c *Contents) swaggerMedia(o *operation, keyword string, schema Spot) []media {
	if !schema.exists() {
		return nil
	}
	listed := o.Source.ItemsOf(keyword)
	if listed == nil {
		listed = c.top.Value.ItemsOf(keyword)
	}
	m := media{mediaType: "application/json", pos: schema.Value.Pos, schema: schema}
	if hasNoJSONForm(schema) {
		m.mediaType = "application/octet-stream"
	}
	isJSON := func(v *source.Value) bool { return media{mediaType: v.Text}.hasJSONForm() }
	if len(listed) > 0 && !slices.ContainsFunc(listed, isJSON) {
		m.mediaType = listed[0].Text
	}
	return []media{m}
}

func (o *operation) requestName() bodyName {
	return bodyName{stem: o.Name, word: "request", about: "The body of a request to " + o.label() + "."}
}

func (c *Contents) readRequest(o *operation) {
	written := o.at.get("requestBody")
	request := c.resolve(written, &o.problems)
	if request.exists() {
		shape := graph.Body{Side: graph.Request, Required: request.Value.IsSet("required")}
		c.addBodies(o, shape, o.requestName(), written, request, c.contentOf(o, request))
	}
}

func (c *Contents) readSwaggerRequest(o *operation, parameters []Spot) {
	for _, p := range parameters {
		shape := graph.Body{Side: graph.Request, Required: p.Value.IsSet("required"), Pos: p.Value.Pos}
		switch p.text("in") {
		case "body":
			written := p
			if isShared := !strings.HasPrefix(p.Pointer, o.at.Pointer+"/") || p.Document != o.at.Document; isShared {
				written = o.at.get("parameters").holding(o.Source)
			}
			c.addBodies(o, shape, o.requestName(), written, p, c.swaggerMedia(o, "consumes", p.get("schema")))
			return
		case "formData":
			shape.MediaType = "application/x-www-form-urlencoded"
			o.bodies = append(o.bodies, body{Body: shape, leftOut: true})
			return
		}
	}
}

func (c *Contents) readResponses(o *operation) {
	type response struct {
		status      string
		written, at Spot
		content     []media
	}
	var responses []response
	var withJSON []string
	for status, written := range c.resolve(o.at.get("responses"), &o.problems).members() {
		if isExtension(status) {
			continue
		}
		r := response{status: status, written: written, at: c.resolve(written, &o.problems)}
		r.content = c.contentOf(o, r.at)
		if r.content == nil {
			r.content = c.swaggerMedia(o, "produces", r.at.get("schema"))
		}
		responses = append(responses, r)
		if slices.ContainsFunc(r.content, media.hasJSONForm) {
			withJSON = append(withJSON, status)
		}
	}
	slices.Sort(withJSON)
	// The lowest status of success has the short name. So has a default that stands alone.
	main := slices.IndexFunc(withJSON, func(status string) bool { return strings.HasPrefix(status, "2") || len(responses) == 1 })
	for _, r := range responses {
		name := bodyName{stem: o.Name, word: "response", about: "The body of the " + r.status + " response to " + o.label() + "."}
		if main < 0 || r.status != withJSON[main] {
			name.stem, name.isMinor = joined(o.Name, r.status), true
		}
		shape := graph.Body{Side: graph.Response, Status: r.status, Pos: r.written.Value.Pos}
		if r.content == nil {
			o.bodies = append(o.bodies, body{Body: shape})
		}
		c.addBodies(o, shape, name, r.written, r.at, r.content)
	}
}

// addBodies adds a body for each medium. The operation has written, which is either holder or refers to it.
func (c *Contents) addBodies(o *operation, shape graph.Body, name bodyName, written, holder Spot, content []media) {
	// Plain JSON comes first, and so gets the short name.
	rank := func(m media) string { return strings.TrimPrefix(essence(m.mediaType), "application/json") }
	slices.SortStableFunc(content, func(a, b media) int { return strings.Compare(rank(a), rank(b)) })

	bySchema := map[string]*Entry{}
	named := map[string]bool{}
	for _, m := range content {
		b := body{Body: shape, leftOut: !m.hasJSONForm()}
		b.MediaType, b.Pos = m.mediaType, m.pos
		if !b.leftOut && m.schema.exists() {
			text := string(m.schema.Value.JSON())
			if bySchema[text] == nil {
				bySchema[text] = c.bodyEntry(name, m.ending(name.word, named), m.schema, written, holder)
			}
			b.entry = bySchema[text]
		}
		o.bodies = append(o.bodies, b)
	}
}

// ending returns the last words in the name of a medium's type, which are none of those that are taken.
func (m media) ending(word string, taken map[string]bool) string {
	if m.isStream {
		word = strings.TrimSuffix(word, "response") + " event"
	}
	if taken[word] {
		_, subtype, _ := strings.Cut(m.mediaType, "/")
		word = strings.Replace(subtype, "+json", "", 1) + " " + word
	}
	taken[word] = true
	return word
}

// bodyEntry names a body after its operation. A schema that stands in a shared body is named after that, and
// each operation has an alias of it.
func (c *Contents) bodyEntry(name bodyName, ending string, schema, written, holder Spot) *Entry {
	own := &Entry{Name: joined(name.stem, ending), Spot: schema, About: name.about}
	ref := schema.Value.Get("$ref")
	onlyRefers := ref != nil && len(schema.Value.Members) == 1
	own.IsMinor = name.isMinor && onlyRefers
	isShared := written.Value != holder.Value
	sharedName := endingIn(holder.key(), ending)
	if c.shared[schema.Value] == nil && (!isShared || (!onlyRefers && fold(sharedName) == fold(own.Name))) {
		c.shared[schema.Value] = c.derive(own, "body")
		return c.shared[schema.Value]
	}
	if onlyRefers {
		// The schema has a name elsewhere. Each operation gets a reference of its own. That stands in the operation,
		// where a setting can tell it from the others, unless it would mean another file there.
		if written.Value.Get("$ref") != nil && written.Document == schema.Document {
			schema.Pointer = written.Pointer + strings.TrimPrefix(schema.Pointer, holder.Pointer)
		}
		own.Spot = schema.holding(ref.Pos.NewObject().With("$ref", ref))
		return c.derive(own, "body")
	}
	if c.shared[schema.Value] == nil {
		c.shared[schema.Value] = c.share(&Entry{Name: sharedName, Spot: schema, About: holder.text("description")})
	}
	own.Spot, own.IsMinor = written, name.isMinor
	return c.refer(c.shared[schema.Value], own)
}

// share adds the entry of a body that operations may have in common.
func (c *Contents) share(e *Entry) *Entry {
	if e.Document == c.top.Document {
		return c.derive(e, "body")
	}
	return c.addLoose(e)
}
