package resolve

import (
	"errors"
	"net/url"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/api/plain"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

// The limits on one run. Package source has those on one file.
const (
	// MaxSchemas is how many schemas and subschemas may be reached.
	MaxSchemas = 1_000_000
	// MaxCopies is how many copies of them dynamic scopes may call for, and how many cycles may.
	MaxCopies = 100_000
	// maxSteps bounds the work of deciding on those copies.
	maxSteps = 200 * MaxCopies
)

// Input is a schema file, or a part of one.
type Input struct {
	Path string
	// Fragment is a JSON pointer, without "#", to one schema or to an object of definitions such
	// as /components/schemas. In an API description it may also be the name of a type or an operation.
	Fragment string

	// The rest is for an API description. A nil Selection is all of it.
	Reading   Reading
	Selection *api.Selection
}

// Reading says how an API description is read.
type Reading struct {
	// AsPlain is edition 1's way: the named schemas of OpenAPI and Swagger are plain JSON Schema, and nothing else
	// is read.
	AsPlain bool
	Side    graph.Side
	// OmitsOtherSide leaves out the members that do not travel on the Side, where there is one.
	OmitsOtherSide bool
}

// Mapping says that the URIs that start with Prefix are files below Dir.
type Mapping struct{ Prefix, Dir string }

// Options says how schemas are read.
type Options struct {
	// Draft is for schemas without $schema. Zero means 2020-12.
	Draft Draft
	// AnnotateFormats leaves formats unasserted, unless a metaschema's vocabulary demands them.
	AnnotateFormats bool
	Maps            []Mapping
	// AssumeObjects reads properties without type as type: object.
	AssumeObjects bool
	// Reading is for an API description that is no input, and that a plain schema refers to.
	Reading Reading
	// ReadFile, if set, replaces the file system. Its error for a missing file is fs.ErrNotExist.
	ReadFile func(path string) ([]byte, error)
}

// Load reads the inputs and all that they refer to. An error is source.Diagnostics, and comes with
// a graph that has only Files and Missing.
func Load(inputs []Input, o Options) (g *graph.Graph, warnings []*source.Diagnostic, err error) {
	l := newLoader(o)
	g = &graph.Graph{}
	selections := l.selectAll(inputs)
	for _, s := range selections {
		g.Roots = append(g.Roots, l.root(s))
	}
	l.buildReached()
	l.qualifyNamesakes()
	l.checkVacant(selections)
	l.checkUnreached(selections)
	l.checkCustom(selections)
	if l.finish(g) {
		l.checkDefaults(g)
	}
	warnings = ordered(l.warnings, l.files)
	if len(l.errors) > 0 {
		return &graph.Graph{Files: l.files, Missing: l.missing}, warnings, source.Diagnostics(ordered(l.errors, l.files))
	}
	g.Files, g.Missing, g.HasDescription = l.files, l.missing, len(l.notes) > 0
	inheritBodyLimits(g)
	return g, warnings, nil
}

// inheritBodyLimits gives each root or definition that is only another name for a schema the limit
// of that schema.
func inheritBodyLimits(g *graph.Graph) {
	found := map[*graph.Node]int{}
	for _, n := range g.Nodes {
		if !n.IsDefinition && n.Pointer != "" {
			continue
		}
		var chain []*graph.Node // from n to the schema that gives the limit
		limit := 0
		for at := n; at != nil && limit == 0; at = at.Forwards() {
			if earlier, known := found[at]; known {
				limit = earlier
				break
			}
			chain = append(chain, at)
			limit = at.MaxBodyBytes
		}
		for _, at := range chain {
			found[at] = limit
		}
		n.MaxBodyBytes = limit
	}
}

// loader holds the state of one Load.
type loader struct {
	report
	options Options

	files   []string
	missing []string
	opened  map[string][]outcome // by absolute path, or by an embedded file's name; one for each way to read it
	inputs  []*document
	// inputIDs finds an input by its $id before it is indexed, since it may be another's metaschema.
	inputIDs  map[string]*document
	dialects  map[*document]dialect
	places    map[*source.Value]*place
	resources map[string][]*place // by URI

	reached []*place // indexed by Node.ID, until the graph is numbered
	entered []*resource
	// unambiguous holds the shared identifiers whose schemas were found to be the same.
	unambiguous map[sharedID]bool
	links       []link
	dynamicRefs []dynamicRef
	patterns    map[string]*pattern.Pattern
	nearMisses  map[string]string
	suggestions int

	notes plain.Notes
	// passing holds the references that pastReference is following.
	passing map[*source.Value]bool
	// impliedSide is that of the one type which was asked for by name, as CreatePetRequest implies a request.
	impliedSide graph.Side
}

func newLoader(o Options) *loader {
	if o.Draft == 0 {
		o.Draft = Draft2020
	}
	if o.ReadFile == nil {
		o.ReadFile = readFile
	}
	l := &loader{
		options: o,
		opened:  map[string][]outcome{}, inputIDs: map[string]*document{}, dialects: map[*document]dialect{},
		places: map[*source.Value]*place{}, resources: map[string][]*place{},
		unambiguous: map[sharedID]bool{},
		patterns:    map[string]*pattern.Pattern{}, nearMisses: map[string]string{},
		notes: plain.Notes{}, passing: map[*source.Value]bool{},
	}
	if !slices.Contains(drafts, o.Draft) {
		_, err := ParseDraft(o.Draft.String())
		l.errorf(source.Pos{}, "%v", err)
		l.options.Draft = Draft2020
	}
	return l
}

// openInput returns nil after reporting an error.
func (l *loader) openInput(input Input) *document {
	path := input.Path
	doc, err := l.open(path, nil, "", opener{reading: &input.Reading})
	var syntax *source.Diagnostic
	switch {
	case errors.As(err, &syntax):
		l.fail(syntax)
	case err != nil:
		l.files = append(l.files, path) // diagnostics are ordered by file
		l.errorf(source.Pos{File: path}, "cannot read the schema (%s); check the path", paths.Reason(err))
	default:
		l.addInput(doc)
	}
	return doc
}

func (l *loader) addInput(doc *document) {
	l.inputs = append(l.inputs, doc)
	doc.isInput = true
	for _, name := range []string{"$id", "id"} {
		if id := doc.Value.Get(name); isString(id) {
			if uri, err := url.Parse(id.Text); err == nil && uri.IsAbs() {
				l.inputIDs[absolute(doc.base, uri).String()] = doc
			}
		}
	}
}

// finish runs the passes over a whole graph, and reports whether it is sound.
func (l *loader) finish(g *graph.Graph) bool {
	for _, pass := range []func(*graph.Graph){l.bindDynamic, l.splitParents, l.cutCycles, l.translate} {
		if len(l.errors) > 0 {
			return false
		}
		pass(g)
		number(g)
	}
	return len(l.errors) == 0
}
