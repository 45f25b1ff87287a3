package api

import (
	"cmp"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/api/plain"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// readChannels reads the messages and the operations of AsyncAPI.
func (c *Contents) readChannels() {
	components := c.resolve(c.top.get("components"), &c.problems)
	for name, message := range c.resolve(components.get("messages"), &c.problems).members() {
		c.readMessage(message, name, &c.problems)
	}
	channels := c.resolve(c.top.get("channels"), &c.problems)
	if strings.HasPrefix(c.description.Version.Text, "2") {
		c.readVersion2(channels)
	} else {
		c.readVersion3(channels)
	}
}

// readVersion2 reads the operations within each channel. They are named from the client's side, so the API
// receives what is published.
func (c *Contents) readVersion2(channels Spot) {
	for address, written := range channels.members() {
		for verb, unresolved := range c.resolve(written, &c.problems).members() {
			action, isOperation := map[string]string{"publish": "receive", "subscribe": "send"}[verb]
			if !isOperation {
				continue
			}
			at := c.resolve(unresolved, &c.problems)
			if !at.exists() {
				continue
			}
			o := newOperation(strings.ToUpper(action), address, at)
			for _, trait := range c.resolveList(at.get("traits"), &o.problems) {
				o.ID = cmp.Or(c.resolve(trait, &o.problems).text("operationId"), o.ID)
			}
			o.Name = cmp.Or(joined(o.ID), pathName(action, address))
			messages := c.resolveList(c.resolve(at.get("message"), &o.problems).get("oneOf"), &o.problems)
			if messages == nil && at.get("message").exists() {
				messages = []Spot{at.get("message")}
			}
			c.addMessages(o, messages, sideOf(action))
			c.operations = append(c.operations, o)
		}
	}
}

func (c *Contents) readVersion3(channels Spot) {
	c.readChannelMessages(channels)
	for id, written := range c.resolve(c.top.get("operations"), &c.problems).members() {
		at := c.resolve(written, &c.problems)
		if !at.exists() {
			continue
		}
		o := newOperation(strings.ToUpper(at.text("action")), "", at)
		o.ID, o.Name = id, joined(id)
		if channel := c.resolve(at.get("channel"), &o.problems); channel.exists() {
			o.Path = cmp.Or(channel.text("address"), channel.key())
		}
		if action := at.text("action"); action != "send" && action != "receive" {
			note(&o.problems, source.Errorf(cmp.Or(at.Value.Get("action"), at.Value).Pos, `an operation needs an "action", which is "send" or "receive"; write one of them`))
		}
		side := sideOf(at.text("action"))
		c.addMessages(o, c.messagesOf(o, at), side)

		replySide := map[graph.Side]graph.Side{graph.Request: graph.Response, graph.Response: graph.Request}[side]
		c.addMessages(o, c.messagesOf(o, c.resolve(at.get("reply"), &o.problems)), replySide)
		c.operations = append(c.operations, o)
	}
}

// readChannelMessages names each message of a channel by its key, and by its channel too if another has that key.
func (c *Contents) readChannelMessages(channels Spot) {
	uses := map[string]int{}
	for _, written := range channels.members() {
		for key := range c.messagesIn(written, &c.problems).members() {
			uses[fold(key)]++
		}
	}
	for channel, written := range channels.members() {
		for key, message := range c.messagesIn(written, &c.problems).members() {
			if uses[fold(key)] > 1 {
				key = joined(channel, key)
			}
			c.readMessage(message, key, &c.problems)
		}
	}
}

func (c *Contents) messagesIn(channel Spot, problems *[]*source.Diagnostic) Spot {
	return c.resolve(c.resolve(channel, problems).get("messages"), problems)
}

// messagesOf returns the messages that an operation or a reply lists, or else all of its channel.
func (c *Contents) messagesOf(o *operation, holder Spot) []Spot {
	if holder.get("messages").exists() {
		return c.resolveList(holder.get("messages"), &o.problems)
	}
	var all []Spot
	for _, message := range c.messagesIn(holder.get("channel"), &o.problems).members() {
		all = append(all, message)
	}
	return all
}

func sideOf(action string) graph.Side {
	if action == "receive" {
		return graph.Request
	}
	return graph.Response
}

func (c *Contents) addMessages(o *operation, messages []Spot, side graph.Side) {
	for _, written := range messages {
		at := c.resolve(written, &o.problems)
		if !at.exists() {
			continue
		}
		name := cmp.Or(at.text("messageId"), at.text("name"))
		switch isElsewhere := at.Value != written.Value; {
		case name != "":
		case isElsewhere:
			name = at.key()
		case len(messages) > 1:
			name = joined(o.Name, cmp.Or(at.text("title"), at.key()))
		default:
			name = o.Name
		}
		b := body{Body: graph.Body{Side: side, Status: name, Required: true, Pos: at.Value.Pos}, entry: c.readMessage(at, name, &o.problems)}
		o.bodies = append(o.bodies, b)
	}
}

// readMessage returns the entry of a message's payload, or nil if it has none. The first name that it is given counts.
func (c *Contents) readMessage(written Spot, name string, problems *[]*source.Diagnostic) *Entry {
	message := c.resolve(written, problems)
	payload := message.get("payload")
	if !payload.exists() {
		return nil
	}
	if e := c.shared[message.Value]; e != nil {
		return e
	}
	e := &Entry{Name: endingIn(name, "payload"), Spot: payload, About: cmp.Or(message.text("summary"), "The payload of the message "+name+".")}
	// In version 2 the format stands in the message or in a trait, of which the last counts.
	format := message.Value.Get("schemaFormat")
	for _, trait := range message.get("traits").items() {
		format = cmp.Or(c.resolve(trait, problems).Value.Get("schemaFormat"), format)
	}
	e.problem = plain.CheckSchemaFormat(format)
	if e.problem != nil {
		e.Value = payload.Value.Pos.NewObject() // or each of its keywords would be an error too
	}
	c.shared[message.Value] = c.derive(e, "body")
	return c.shared[message.Value]
}
