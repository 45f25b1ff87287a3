package plain

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Discriminator says which member of an object picks its schema. The values of that member are tags.
type Discriminator struct {
	Member  string
	Pos     source.Pos
	Mapping []Mapped
	// Default is the schema for a value whose tag is absent or unknown. It may be nil.
	Default *graph.Node
	// Heirs is for a discriminator on a parent, which has no anyOf or oneOf. It lists the components that extend
	// the parent, directly or not, and the targets of the mapping.
	Heirs []*graph.Node

	// untagged is the branch of a parent's own members, which alone takes a value without a tag.
	untagged *graph.Node
	// isBorrowed says that the mapping is another schema's, and so may have more targets than this has branches.
	isBorrowed bool
}

// Mapped is one entry of a mapping.
type Mapped struct {
	Tag string
	Pos source.Pos
	// Target is the Source of the schema that the entry leads to, past any that only refer to it.
	Target *source.Value
}

// ReadDiscriminator returns a schema's discriminator with only its member, or nil if it has none. The caller follows
// the references in it.
func ReadDiscriminator(schema *source.Value) (*Discriminator, *source.Diagnostic) {
	written := schema.Get("discriminator")
	if written == nil || written.Kind == source.Null {
		return nil, nil
	}
	member := cmp.Or(written.Get("propertyName"), written)
	if member.Kind != source.String {
		return nil, source.Errorf(member.Pos, `this discriminator names no member; give it a "propertyName"`)
	}
	if mapping := written.Get("mapping"); mapping != nil && mapping.Kind != source.Object && mapping.Kind != source.Null {
		return nil, source.Errorf(mapping.Pos, `"mapping" must be an object; give it a member for each tag, with the name of a schema or a reference`)
	}
	return &Discriminator{Member: member.Text, Pos: written.Pos}, nil
}

func (notes Notes) discriminatorOf(n *graph.Node) *Discriminator {
	if note := notes[n.Source]; note != nil {
		return note.Discriminator
	}
	return nil
}

// branchesOf returns the list that a discriminator picks from.
func branchesOf(n *graph.Node) []*graph.Node {
	if len(n.OneOf) > 0 {
		return n.OneOf
	}
	return n.AnyOf
}

// forwarding returns a node and all that it only stands for, in that order. It ends on a cycle too.
func forwarding(n *graph.Node) []*graph.Node {
	var chain []*graph.Node
	for ; n != nil && !slices.Contains(chain, n); n = n.Forwards() {
		chain = append(chain, n)
	}
	return chain
}
