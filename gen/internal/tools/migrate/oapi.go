package migrate

import (
	"cmp"
	"errors"
	"go/ast"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/config"
	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/resolve"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/gomodule"
)

// oapiRun is a run of oapi-codegen, and the output of ours that is to replace it.
type oapiRun struct {
	*oapiCommand
	theirs *Package
	// isRead says that its file was there. If not, its names follow from its rules, and nothing is compared.
	isRead bool
	output config.Output
	// formatTypes has the types that are carried over for the sake of a server.
	formatTypes map[string]string
	notes       []*source.Diagnostic
}

func fromOapi(args []string, d config.Dialect) (*origin, error) {
	command, err := parseOapiCommand(args)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(command.parts, isModels) {
		return nil, source.Problem("", "this run of oapi-codegen generates no models, and schemagen generates nothing else; keep it, and migrate the one that has models: true")
	}
	document, err := readDescription(command.description)
	if err != nil {
		return nil, err
	}
	r := &oapiRun{oapiCommand: command}
	if err := r.readPackage(); err != nil {
		return nil, err
	}
	r.output = config.Output{Schemas: []string{r.description}, Go: config.GoOutput{Dir: r.theirs.Dir, Package: r.theirs.Name}}
	if r.has("yaml-tags") {
		r.output.Go.Tags = []string{"yaml"}
	}
	if r.hasClient() {
		r.output.Omit = []string{"builders"} // the client has a NewAddCowRequest of its own
	}
	if err := r.selectOperations(document, d); err != nil {
		return nil, err
	}
	r.noteSettings()
	r.useOwnTypes(document)
	r.noteKeptParts() // last, so that it stands just before the step that removes the old file

	c := config.Config{
		Dialect:       d,
		Edition:       2,
		Initialisms:   r.list("additional-initialisms"),
		GoFormatTypes: r.formatTypes,
		Outputs:       []config.Output{r.output},
	}
	return &origin{config: c, packages: []*Package{r.theirs}, names: r.names, notes: r.notes}, nil
}

func readDescription(path string) (*source.Value, error) {
	if strings.Contains(path, "://") {
		return nil, source.Problem("", "%s is an address, and nothing is fetched; save the description in a file, and name that", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, source.Problem(path, "cannot read the API description (%v); run this in the folder where oapi-codegen runs", paths.Reason(err))
	}
	document, err := source.Parse(path, data)
	if err != nil {
		return nil, err
	}
	if described := api.Describe(document); described == nil || described.Format != api.OpenAPI {
		return nil, source.Errorf(document.Pos, `this has no "openapi" version, so oapi-codegen does not read it; give the description that it does read`)
	}
	return document, nil
}

// readPackage reads the models in the file that oapi-codegen has written, if that is there.
func (r *oapiRun) readPackage() error {
	file := r.text("output")
	r.theirs = &Package{Name: r.text("package"), Dir: filepath.Dir(file), tops: map[top]string{}, branchName: oapiBranchName}
	if file == "" {
		r.theirs.Dir = cmp.Or(r.theirs.Name, "api")
		r.theirs.Files = []string{"-"}
		r.note(source.Pos{}, "the names follow oapi-codegen's usual rules, and nothing was compared; to check them, add -o with the file that holds its output, and migrate again")
	}
	r.theirs.Name = cmp.Or(r.theirs.Name, gomodule.PackageName(r.theirs.Dir))
	if file == "" {
		return nil
	}
	code, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		r.note(source.Pos{File: file}, "there is no such file, so the names follow oapi-codegen's usual rules, and nothing was compared; to check them, run that program, and migrate again")
		return nil
	}
	if err != nil {
		return source.Problem(file, "cannot read oapi-codegen's output (%v); check the path", paths.Reason(err))
	}
	decls, err := parseDecls(file, code)
	if err != nil {
		return source.Problem(file, "%v; run oapi-codegen again", err)
	}
	r.theirs.add(slices.DeleteFunc(decls, isAfterModels()))
	r.theirs.Files, r.isRead = []string{file}, true
	if r.hasServer() {
		r.formatTypes = checkedFormats(code)
	}
	return nil
}

// isAfterModels returns a test for the declarations of a file, in their order. It is true from the first
// that belongs to a client, to a server or to the servers' URLs.
func isAfterModels() func(ast.Decl) bool {
	isPast := false
	return func(decl ast.Decl) bool {
		if group, ok := decl.(*ast.GenDecl); ok && len(group.Specs) == 1 {
			if spec, ok := group.Specs[0].(*ast.TypeSpec); ok {
				name := spec.Name.Name
				isPast = isPast || name == "RequestEditorFn" || name == "ServerInterface" || strings.HasPrefix(name, "ServerUrl")
			}
		}
		return isPast
	}
}

var oapiFilters = []string{"include-tags", "exclude-tags", "include-operation-ids", "exclude-operation-ids"}

// keeps reports whether an operation passes all of oapi-codegen's filters.
func (r *oapiRun) keeps(o *graph.Operation) bool {
	passes := func(kind string, own ...string) bool {
		matches := func(setting string) bool {
			return slices.ContainsFunc(r.list(setting), func(text string) bool { return slices.Contains(own, text) })
		}
		return (!r.has("include-"+kind) || matches("include-"+kind)) && !matches("exclude-"+kind)
	}
	return passes("tags", o.Tags...) && passes("operation-ids", o.ID)
}

// selectOperations turns oapi-codegen's filters, which narrow one another, into our selection, which only adds up.
func (r *oapiRun) selectOperations(document *source.Value, d config.Dialect) error {
	filters := slices.DeleteFunc(slices.Clone(oapiFilters), func(name string) bool { return !r.has(name) })
	if len(filters) == 0 {
		return nil
	}
	all, err := operationsOf(r.description, d)
	if err != nil {
		return err
	}
	var kept, tags []string
	for _, o := range all {
		if r.keeps(o) {
			kept = append(kept, cmp.Or(o.ID, o.Method+" "+o.Path))
			tags = append(tags, o.Tags...)
		}
	}
	at := r.get(filters[0]).Pos
	switch {
	case kept == nil && !r.has("skip-prune"):
		return source.Errorf(at, "%s leaves no operation, and so no model; correct it, or set skip-prune", strings.Join(filters, " with "))
	case kept == nil:
		r.output.Schemas[0] += "#" + schemasPointer
		return nil
	case slices.Equal(filters, []string{"include-tags"}):
		r.output.OperationTags = slices.DeleteFunc(r.list("include-tags"), func(tag string) bool { return !slices.Contains(tags, tag) })
	case r.has("include-operation-ids"):
		r.output.Operations = kept
	default:
		r.output.Operations = kept
		r.note(at, "%s: the config lists the operations that remain; add new ones under operations", strings.Join(filters, ", "))
	}
	if schemas := document.Find(schemasPointer); schemas != nil && r.has("skip-prune") {
		for _, m := range schemas.Members {
			r.output.Only = append(r.output.Only, m.Name)
		}
		r.note(r.get("skip-prune").Pos, "skip-prune: the config lists today's schemas; add new ones that no selected operation uses under only")
	}
	return nil
}

const schemasPointer = "/components/schemas"

// operationsOf lists a description's operations. It reads none of their schemas, since those of the operations
// that are left out may be broken.
func operationsOf(path string, d config.Dialect) ([]*graph.Operation, error) {
	options, err := d.Options()
	if err != nil {
		return nil, err
	}
	nothing := &api.Selection{Tags: []string{"\x00"}}
	g, _, err := resolve.Load([]resolve.Input{{Path: path, Selection: nothing}}, options)
	if err != nil {
		return nil, err
	}
	return g.Roots[0].Outline.Unselected, nil
}

// useOwnTypes gives each excluded schema the type of that name which the user has written in the package.
func (r *oapiRun) useOwnTypes(document *source.Value) {
	if !r.has("exclude-schemas") {
		return
	}
	own := r.handWritten()
	r.output.Go.Types = map[string]string{}
	for _, item := range r.get("exclude-schemas").Items {
		place := schemasPointer + "/" + source.EscapeToken(item.Text)
		name := r.typeName(item.Text)
		switch {
		case document.Find(place) == nil:
			r.note(item.Pos, "exclude-schemas: the description has no schema %q, so there is nothing to leave out", item.Text)
		case own.types[name] != nil:
			r.output.Go.Types[place] = name
		default:
			r.note(item.Pos, "exclude-schemas: %s has no type %s of yours, so that schema is generated; the output's go.types gives it your own", r.theirs.Dir, name)
		}
	}
}

// handWritten returns what the other files of the package declare. One that cannot be read declares nothing.
func (r *oapiRun) handWritten() *API {
	var own API
	entries, _ := os.ReadDir(r.theirs.Dir)
	for _, entry := range entries {
		file := filepath.Join(r.theirs.Dir, entry.Name())
		isOwn := strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") && !paths.Same(file, r.text("output"))
		if !isOwn {
			continue
		}
		if code, err := os.ReadFile(file); err == nil {
			_ = own.Read(file, code)
		}
	}
	return &own
}
