package migrate

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/atombender/go-jsonschema/pkg/schemas"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// loader gives go-jsonschema the documents that a graph has, in place of its own loader, which would
// use the network.
type loader struct {
	extensions []string
	documents  []*graph.Document
	byAddress  map[string]*graph.Document // as a $ref writes it

	// go-jsonschema reads a file once for each spelling of its path, and names depend on that.
	parsed map[spelling]*schemas.Schema
	first  map[*graph.Document]*schemas.Schema
	order  []*graph.Document
	// done says that the real run is over, and that a document now stands for its first reading.
	done bool
}

type spelling struct {
	uri string
	doc *graph.Document
}

func newLoader(g *graph.Graph, extensions []string) *loader {
	l := &loader{
		extensions: extensions, byAddress: map[string]*graph.Document{},
		parsed: map[spelling]*schemas.Schema{}, first: map[*graph.Document]*schemas.Schema{},
	}
	seen := map[*graph.Document]bool{nil: true}
	for _, n := range g.Nodes {
		if !seen[n.Document] {
			seen[n.Document] = true
			l.documents = append(l.documents, n.Document)
		}
		if ref := n.Source.Get("$ref"); ref != nil && len(n.Refs) > 0 {
			address, _, _ := strings.Cut(ref.Text, "#")
			l.byAddress[address] = n.Refs[0].Document
		}
	}
	return l
}

// Load implements schemas.Loader.
func (l *loader) Load(uri, parent string) (*schemas.Schema, error) {
	doc := l.find(uri, parent)
	if doc == nil {
		return nil, fmt.Errorf("%s is none of the schemas that were read, and nothing is fetched", uri)
	}
	if l.done && l.first[doc] != nil {
		return l.first[doc], nil
	}
	key := spelling{uri, doc}
	if l.parsed[key] == nil {
		schema, err := schemas.FromJSONReader(bytes.NewReader(doc.Value.JSON()))
		if err != nil {
			return nil, err
		}
		l.parsed[key] = schema
		if l.first[doc] == nil {
			l.first[doc] = schema
			l.order = append(l.order, doc)
		}
	}
	return l.parsed[key], nil
}

func (l *loader) find(uri, parent string) *graph.Document {
	if path, err := schemas.QualifiedFileName(uri, parent, l.extensions); err == nil {
		if wanted, err := os.Stat(path); err == nil {
			for _, doc := range l.documents {
				if info, err := os.Stat(doc.Path); err == nil && os.SameFile(info, wanted) {
					return doc
				}
			}
		}
	}
	return l.byAddress[uri]
}
