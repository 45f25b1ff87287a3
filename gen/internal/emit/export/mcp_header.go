package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// headerKeyword on a member has MCP clients copy its value into an HTTP header.
const headerKeyword = "x-mcp-header"

func writtenHeader(n *graph.Node) *source.Value {
	if n.Source == nil {
		return nil
	}
	return n.Source.Get(headerKeyword)
}

// headers settles where a tool's schema has its headerKeywords. Clients drop a whole tool unless each
// stands beside a type, on a member that they reach through properties alone, and has a name of its
// own. So the references on the way to such a member are written out.
type headers struct {
	placed map[*graph.Node]*source.Value
	names  map[string]bool // in lower case
	// order has the keywords as they were placed, and below has those within each object met so far.
	order []*source.Value
	below map[*graph.Node][]*source.Value
	// kept has true for each keyword that has a place, and false for one that is wanted in a second.
	kept map[*source.Value]bool
	// joined has one node for each list of schemas that a member must obey, so that a cycle is noticed.
	joined map[string]*graph.Node
}

// placeHeaders returns the root to write, the keyword for each node that gets one, and a warning for
// each that has no place.
func placeHeaders(t *Target, top *graph.Node) (*graph.Node, map[*graph.Node]*source.Value, []*source.Diagnostic) {
	h := &headers{
		placed: map[*graph.Node]*source.Value{}, names: map[string]bool{},
		below: map[*graph.Node][]*source.Value{}, kept: map[*source.Value]bool{}, joined: map[string]*graph.Node{},
	}
	nodes := graph.Reachable(top)
	if !slices.ContainsFunc(nodes, func(n *graph.Node) bool { return writtenHeader(n) != nil }) {
		return top, nil, nil
	}
	root := h.object(top)
	var warnings []*source.Diagnostic
	for _, n := range nodes {
		if header := writtenHeader(n); header != nil && !h.kept[header] {
			warnings = append(warnings, source.Errorf(keywordPos(n, headerKeyword),
				"%s takes a header name only once, and only on a member that properties alone lead to; this %s is left out elsewhere", t.Title, headerKeyword))
		}
	}
	return root, h.placed, warnings
}

// object returns n itself if there is no header to place below it.
func (h *headers) object(n *graph.Node) *graph.Node {
	referent := n.Referent()
	if below, ok := h.below[referent]; ok {
		// A second member of this type would repeat the names, and a cycle has none yet.
		for _, header := range below {
			h.kept[header] = false
		}
		return n
	}
	h.below[referent] = nil
	before := len(h.order)
	top, _ := inlineTop(n)
	if len(top.Parts()) > 0 {
		top = h.listingMembers(top)
	}
	properties := slices.Clone(top.Object.Properties)
	for i, p := range properties {
		properties[i].Schema = h.member(p.Schema)
	}
	h.below[referent] = h.order[before:]
	if len(h.order) == before {
		return n
	}
	top.Object.Properties = properties
	return inPlace(top)
}

// listingMembers returns a schema that means the same as n, and lists the members of its parts itself.
func (h *headers) listingMembers(n *graph.Node) *graph.Node {
	parts := flatten(nil, n)
	listing := &graph.Node{Annotations: n.Annotations, Types: n.Types, AllOf: []*graph.Node{remainder(n)}}
	for _, name := range memberNames(parts) {
		if schemas := memberSchemas(parts, name); schemas != nil {
			listing.Object.Properties = append(listing.Object.Properties, graph.Property{Name: name, Schema: h.join(schemas)})
		}
	}
	listing.Object.Required = n.Object.Required
	return listing
}

func (h *headers) join(schemas []*graph.Node) *graph.Node {
	var key []byte
	for _, schema := range schemas {
		key = fmt.Appendf(key, "%p ", schema)
	}
	if h.joined[string(key)] == nil {
		h.joined[string(key)] = allOf(schemas)
	}
	return h.joined[string(key)]
}

func (h *headers) member(n *graph.Node) *graph.Node {
	nodes := flatten(nil, n)
	var header *source.Value
	for _, part := range nodes {
		header = cmp.Or(header, writtenHeader(part))
	}
	if header == nil {
		return h.object(n)
	}
	name := strings.ToLower(header.Text)
	h.kept[header] = !h.names[name]
	if h.names[name] {
		return n
	}
	h.names[name] = true

	top, _ := inlineTop(n)
	top = inPlace(top)
	if slices.ContainsFunc(nodes, func(part *graph.Node) bool { return part.Types != 0 }) {
		top.Types = kindsMeant(nodes)
	} else if values := listed(nodes); values != nil {
		top.Types = kindsListed(values)
	}
	h.placed[top] = header
	h.order = append(h.order, header)
	return top
}

// kindsListed returns the kinds of the values that n lists.
func kindsListed(n *graph.Node) (kinds graph.Kinds) {
	_, values := valuesOf(n)
	for _, value := range values {
		if value.Kind == source.Number && impl.IsWhole(value.Text) {
			kinds |= impl.Integer
		} else {
			kinds |= kindsOfType[typeOfKind[value.Kind]]
		}
	}
	return kinds
}
