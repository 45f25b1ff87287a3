package graph

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// Outline says what the schemas of an API description are for. Only tools read it: types come from the
// definitions alone.
type Outline struct {
	Operations []*Operation // those that were selected, in the order written
	// Unselected has the others, without their schemas.
	Unselected []*Operation
	Resources  []Resource
}

// Side is the half of an exchange that a document belongs to. The zero value stands for either.
type Side string

// The sides, as the setting spells them.
const (
	Request  Side = "request"
	Response Side = "response"
)

// Operation is one thing that can be asked of an API, or that the API does by itself.
type Operation struct {
	// ID is the operationId, and may be empty. Name is what the names of its types start with.
	ID, Name string
	// Method and Path are such as "GET" and "/pets/{id}". A webhook has its name for a path. AsyncAPI has
	// "SEND" or "RECEIVE", and the channel.
	Method, Path string
	Tags         []string
	Pos          source.Pos
	// Source is the operation as written.
	Source *source.Value
	// Outgoing says that the API sends the request and reads the response, as with a webhook or a callback.
	Outgoing bool

	Parameters []Parameter
	// Params is the object that has a member for each parameter. It is nil if there are none.
	Params *Node
	Bodies []Body
}

// Parameter is a value in the path, the query, a header or a cookie.
type Parameter struct {
	In, Name string
	// Member is its name in Operation.Params.
	Member   string
	Required bool
	Pos      source.Pos
	// Source is the parameter as written.
	Source *source.Value
}

// Body is a request, a response or a message, in one media type.
type Body struct {
	// Side is Request for a message that the API receives, and Response for one that it sends.
	Side Side
	// Status is that of a response, such as "200", "4XX" or "default", or the name of a message.
	Status string
	// MediaType is empty for a response without a body, and for a message.
	MediaType string
	// Required says that a request must have a body.
	Required bool
	Pos      source.Pos
	// Schema is nil where the body has no JSON form or no schema. For a stream it is that of one event.
	Schema *Node
}

// Resource is one version of the kind that a Kubernetes CRD defines.
type Resource struct {
	Group, Version, Kind string
	Served, Storage      bool
	Pos                  source.Pos
	// Spec is the CRD's spec as written, and Source this version within it.
	Spec, Source *source.Value
	// Prunes says that a cluster drops the members that the schema neither lists nor preserves.
	Prunes bool
	// Schema is that of a whole resource, with its apiVersion and kind.
	Schema *Node
}
