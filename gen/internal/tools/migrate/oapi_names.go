package migrate

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// names finds oapi-codegen's names for the parts of a model.
func (r *oapiRun) names(m *pipeline.Modeled) Names {
	root := m.Targets[0].Roots[0]
	expected := r.expectedNames(root)
	var names Names
	if r.isRead {
		r.theirs.Documents = []*graph.Document{root.Document}
		r.findTops(expected)
		names = matchTargets(m, []*Package{r.theirs})
	} else {
		names = r.guessNames(m.Model, expected)
	}
	if r.hasClient() && !r.has("response-type-suffix") {
		r.yieldToClient(m.Model, root, names)
	}
	return names
}

// operationsIn returns the operations that were selected from a description.
func operationsIn(root *graph.Root) []*graph.Operation {
	if root.Outline == nil {
		return nil
	}
	return root.Outline.Operations
}

// expectedNames returns what oapi-codegen's rules call the components, the parameters and the bodies.
func (r *oapiRun) expectedNames(root *graph.Root) map[*graph.Node]string {
	names := map[*graph.Node]string{}
	for _, n := range graph.Reachable(root.Definitions...) {
		// A shared body has its schema at /components/responses/NotFound/content/application~1json/schema.
		tokens, _ := source.SplitPointer(n.Pointer)
		isComponent := n.IsDefinition && n.Document == root.Document && len(tokens) >= 3 && tokens[0] == "components"
		if isComponent && (len(tokens) == 3 || n.Derived) {
			component := n.Document.Value.Child(tokens[0]).Child(tokens[1]).Child(tokens[2])
			names[n] = cmp.Or(component.TextOf("x-go-name"), r.typeName(tokens[2]))
		}
	}
	for _, o := range operationsIn(root) {
		isInPath := func(p graph.Parameter) bool { return p.In == "path" }
		if len(slices.DeleteFunc(slices.Clone(o.Parameters), isInPath)) > 0 {
			names[o.Params] = r.operationName(o) + "Params"
		}
		for _, b := range o.Bodies {
			// A body that has a component's name keeps that.
			switch {
			case b.Schema == nil || names[b.Schema] != "":
			case b.Side == graph.Request:
				names[b.Schema] = r.operationName(o) + r.mediaTag(b.MediaType) + "RequestBody"
			case r.isRead: // only some versions name a response's body, and only some bodies
				names[b.Schema] = r.operationName(o) + b.Status + r.mediaTag(b.MediaType) + "ResponseBody"
			}
		}
	}
	return names
}

func (r *oapiRun) operationName(o *graph.Operation) string {
	return r.typeName(cmp.Or(o.ID, strings.ToLower(o.Method)+strings.ReplaceAll(o.Path, "/", "-")))
}

// mediaTag returns "JSON" for application/json, and "ApplicationVndAPIPlusJSON" or the like for the rest.
func (r *oapiRun) mediaTag(mediaType string) string {
	if mediaType == "application/json" {
		return "JSON"
	}
	spelled := strings.NewReplacer("/", "-", "*", "Wildcard-", "+", "Plus-").Replace(mediaType)
	return strings.Replace(r.typeName(spelled), "Json", "JSON", 1)
}

// findTops looks the expected names up in oapi-codegen's file. Its version and its settings decide on capitals and
// underscores, so a name that differs only in those will do, if there is just one.
func (r *oapiRun) findTops(expected map[*graph.Node]string) {
	fold := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	alike := map[string][]string{}
	for name := range r.theirs.types {
		alike[fold(name)] = append(alike[fold(name)], name)
	}
	for n, name := range expected {
		switch candidates := alike[fold(name)]; {
		case slices.Contains(candidates, name):
			r.theirs.tops[topOf(n)] = name
		case len(candidates) == 1:
			r.theirs.tops[topOf(n)] = candidates[0]
		}
	}
}

// oapiBranchName gives CowOwner1 for a branch of Cow_Owner, and AddCowJSONBody1 for one of AddCowJSONRequestBody.
func oapiBranchName(union, position string) string {
	return strings.NewReplacer("_Item", "", "_", "", "JSONRequestBody", "JSONBody").Replace(union) + position
}

// yieldToClient names the body of a response ListCowsResponseBody, since the client has its own ListCowsResponse and
// ParseListCowsResponse.
func (r *oapiRun) yieldToClient(m *model.Model, root *graph.Root, names Names) {
	bodies := map[*graph.Node]string{}
	for _, o := range operationsIn(root) {
		for _, b := range o.Bodies {
			if b.Schema != nil && b.Schema.Derived && b.Schema.Definition == o.Name+"Response" {
				bodies[b.Schema] = r.operationName(o) + "ResponseBody"
			}
		}
	}
	taken := slices.Collect(maps.Values(names.Types))
	for _, d := range m.Units[0].Decls {
		name := bodies[d.Node]
		if d.Role == model.Definition && names.Types[d] == "" && naming.IsExported(name) && !slices.Contains(taken, name) {
			names.Types[d] = name
		}
	}
}

// typeName spells a key of the description as oapi-codegen's name-normalizer does.
func (r *oapiRun) typeName(key string) string {
	normalizer := r.text("name-normalizer")
	var name strings.Builder
	startsWord := true
	for _, letter := range key {
		switch {
		case startsWord && unicode.IsLetter(letter):
			name.WriteRune(unicode.ToUpper(letter))
		case unicode.IsLetter(letter), unicode.IsDigit(letter):
			name.WriteRune(letter)
		}
		endsWord := unicode.IsDigit(letter) && normalizer != "" && normalizer != "ToCamelCase"
		startsWord = endsWord || (!unicode.IsLetter(letter) && !unicode.IsDigit(letter))
	}
	spelled := name.String()
	switch {
	case strings.IndexFunc(spelled, unicode.IsDigit) == 0:
		return "N" + spelled
	case spelled != "" && normalizer == "ToCamelCaseWithInitialisms":
		return naming.Words(spelled)
	}
	return spelled
}
