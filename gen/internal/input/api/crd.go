package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// resource is a graph.Resource whose schema has no node yet.
type resource struct {
	graph.Resource
	entry *Entry
}

// definitionsIn returns the CRDs of a file, which is one manifest, several, or a List of them.
func definitionsIn(at Spot) []Spot {
	isDefinition := at.text("kind") == "CustomResourceDefinition" && at.text("apiVersion") != ""
	if isDefinition {
		return []Spot{at}
	}
	manifests := at.items()
	if strings.HasSuffix(at.text("kind"), "List") {
		manifests = at.get("items").items()
	}
	var found []Spot
	for _, manifest := range manifests {
		found = append(found, definitionsIn(manifest)...)
	}
	return found
}

// Join returns the one document of a file. Only a file with CRDs may have several, and those come as an array.
func Join(documents []*source.Value) (*source.Value, error) {
	manifests := slices.DeleteFunc(slices.Clone(documents), func(v *source.Value) bool { return v.Kind == source.Null })
	all := documents[0].Pos.NewArray(manifests...)
	switch {
	case len(documents) == 1 || len(definitionsIn(Spot{Value: all})) == 0:
		return source.Only(documents)
	case len(manifests) == 1:
		return manifests[0], nil
	}
	return all, nil
}

var crdVersions = []string{"apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"}

func (c *Contents) readResources() {
	definitions := definitionsIn(c.top)
	uses := map[string]int{}
	for _, crd := range definitions {
		uses[crd.get("spec", "names").text("kind")]++
	}
	for _, crd := range definitions {
		spec := crd.get("spec")
		kind := spec.get("names").text("kind")
		switch {
		case !slices.Contains(crdVersions, crd.text("apiVersion")):
			note(&c.problems, source.Errorf(crd.get("apiVersion").Value.Pos, "%q is not a version of CRDs that schemagen knows; it reads %s",
				crd.text("apiVersion"), strings.Join(crdVersions, " and ")))
		case kind == "" || spec.text("group") == "":
			note(&c.problems, source.Errorf(crd.Value.Pos, "this CRD lacks spec.group or spec.names.kind; give it both"))
		case uses[kind] > 1:
			group, _, _ := strings.Cut(spec.text("group"), ".")
			c.readVersions(crd, joined(group, kind))
		default:
			c.readVersions(crd, kind)
		}
	}
}

// readVersions gives the plain name to the version that is stored, and adds its own to each version of several.
func (c *Contents) readVersions(crd Spot, name string) {
	spec := crd.get("spec")
	versions := c.resolveList(spec.get("versions"), &c.problems)
	if len(versions) == 0 && spec.text("version") != "" { // as v1beta1 allows
		pos := spec.Value.Pos
		versions = []Spot{spec.get("version").holding(pos.NewObject().With("name", spec.Value.Get("version")))}
	}
	if len(versions) == 0 {
		note(&c.problems, source.Errorf(spec.Value.Pos, "this CRD has no version; list one under spec.versions"))
	}
	stored := max(0, slices.IndexFunc(versions, func(v Spot) bool { return v.Value.IsSet("storage") }))
	for i, version := range versions {
		if version.text("name") == "" {
			note(&c.problems, source.Errorf(version.Value.Pos, `this version has no "name"; give it one, such as v1`))
			continue
		}
		served := version.Value.Get("served")
		r := resource{Resource: graph.Resource{
			Group: spec.text("group"), Version: version.text("name"), Kind: spec.get("names").text("kind"),
			Served: served == nil || served.Bool, Storage: i == stored, Pos: version.Value.Pos, Spec: spec.Value, Source: version.Value,
		}}
		schema := version.get("schema", "openAPIV3Schema")
		if !schema.exists() {
			schema = spec.get("validation", "openAPIV3Schema")
		}
		if problem := cmp.Or(version.get("schema").checkKind(source.Object), schema.checkKind(source.Object)); problem != nil {
			note(&c.problems, problem)
			continue
		}
		r.Prunes = schema.exists() && !preservesUnknownFields(crd)
		r.entry = c.kindEntry(r.Resource, version, schema)
		r.entry.Name = joined(name, r.Version)
		if r.Storage {
			r.entry.Name = name
		}
		c.add(r.entry)
		if r.Storage && len(versions) > 1 {
			c.refer(r.entry, &Entry{Name: joined(name, r.Version), Spot: version.get("name")})
		}
		c.resources = append(c.resources, r)
	}
}

// preservesUnknownFields reads the setting for a whole CRD, which v1beta1 has on by default.
func preservesUnknownFields(crd Spot) bool {
	if setting := crd.get("spec", "preserveUnknownFields"); setting.exists() {
		return setting.Value.Bool
	}
	return strings.HasSuffix(crd.text("apiVersion"), "/v1beta1")
}

// kindEntry makes up the schema of a whole resource: what every resource has, and what the CRD says.
func (c *Contents) kindEntry(r graph.Resource, version, schema Spot) *Entry {
	pos := r.Pos
	constant := func(text string) *source.Value { return pos.NewObject().With("const", pos.NewString(text)) }
	metadata := c.objectMeta()
	identity := pos.NewObject().
		With("type", pos.NewString("object")).
		With("required", pos.NewArray(pos.NewString("apiVersion"), pos.NewString("kind"))).
		With("properties", pos.NewObject().
			With("apiVersion", constant(r.Group+"/"+r.Version)).
			With("kind", constant(r.Kind)).
			With("metadata", metadata.Value))
	e := &Entry{Derived: true, Parts: []Spot{metadata.Spot}}
	parts := pos.NewArray(identity)
	if schema.exists() {
		parts.Items = append(parts.Items, schema.Value)
		e.Parts = append(e.Parts, schema)
	}
	e.Spot = version.holding(pos.NewObject().
		With("description", schema.Value.Get("description")).
		With("deprecated", version.Value.Get("deprecated")).
		With("allOf", parts))
	return e
}

// objectMeta returns the entry for the members of metadata that people write. A CRD leaves those unsaid.
// Templates often leave labels and annotations empty, which is null in YAML.
func (c *Contents) objectMeta() *Entry {
	if e := c.shared[c.top.Value]; e != nil {
		return e
	}
	pos := c.top.Value.Pos
	ofType := func(name string) *source.Value { return pos.NewObject().With("type", pos.NewString(name)) }
	mayBeNull := func(schema *source.Value) *source.Value { return schema.With("nullable", pos.NewBool(true)) }
	texts := func() *source.Value {
		return mayBeNull(ofType("object").With("additionalProperties", ofType("string")))
	}
	schema := ofType("object").With("properties", pos.NewObject().
		With("name", ofType("string")).
		With("generateName", ofType("string")).
		With("namespace", ofType("string")).
		With("labels", texts()).
		With("annotations", texts()).
		With("finalizers", ofType("array").With("items", ofType("string"))).
		With("uid", ofType("string")).
		With("resourceVersion", ofType("string")).
		With("generation", ofType("integer")))
	e := &Entry{Name: "ObjectMeta", Spot: c.top.get("metadata").holding(schema), About: "What every Kubernetes resource has under metadata."}
	c.shared[c.top.Value] = c.derive(e, "data")
	return e
}
