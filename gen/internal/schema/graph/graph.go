// Package graph is the one draft-free form of a schema. References are plain edges, and each
// keyword has its 2020-12 meaning, so no later stage knows a draft or a URI.
//
// Package resolve builds a [Graph], and all later stages only read it. A stage that needs a schema of its
// own makes a new [Node], which may point into the graph. For example,
//
//	{"properties": {"id": {"$ref": "#/$defs/id"}}, "$defs": {"id": {"type": "string"}}}
//
// is three nodes: the root, whose Object.Properties leads to a node that has only Refs, which leads to a
// node that has Types. [Node.Referent] skips the middle one.
package graph

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// Graph is all the schemas of one run.
type Graph struct {
	Roots []*Root // one per input, in the order given
	Nodes []*Node // indexed by Node.ID
	// Files lists the path of every file that was read, inputs included.
	Files []string
	// Missing lists the paths that were tried and could not be read. A file there may change the graph.
	Missing []string
	// HasDescription says that some schema was read by the rules of an API description.
	HasDescription bool
}

// Root is one input.
type Root struct {
	Document *Document
	// Node is nil where the input is a fragment that holds only definitions, such as
	// openapi.yaml#/components/schemas.
	Node *Node
	// Definitions holds the input's definitions at any depth, used or not, in the order written.
	Definitions []*Node
	// Outline is nil unless the input is a whole API description, and is read as one.
	Outline *Outline
}

// Document is a file, or an embedded metaschema, that holds schemas.
type Document struct {
	// Name is the file's base name. It goes into generated code, so it never holds a directory.
	Name string
	// Path is where the file was read, and empty for an embedded metaschema.
	Path  string
	Value *source.Value
	// IsDescribed says that its schemas are read by the rules of an API description.
	IsDescribed bool
}
