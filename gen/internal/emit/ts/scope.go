package ts

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// scope is the top level of a module: what it imports, and its private constants. Types start with
// a capital and their functions with a verb, so neither can hide a namespace of the runtime, and
// only private names have a "$".
type scope struct {
	// unlikeJSON has the types that the compiler does not take for a JsonValue. It is made on demand.
	unlikeJSON map[*model.Decl]bool

	unit    *model.Unit
	names   *naming.Names
	options Options

	// holdsTypes says that this is the module that declares the unit's types, and declaresJSON that it must
	// declare JsonValue too.
	holdsTypes, declaresJSON bool

	// missing is the builders' type parameter, which must hide no type.
	missing string
	taken   map[string]bool
	foreign map[*model.Decl]string
	sources map[string]*importSource    // by specifier
	enums   map[*graph.Node]*model.Decl // by their schemas

	private tally
	// patterns has the first name of each pattern, and matchers its name at each place.
	patterns  map[*pattern.Pattern]string
	matchers  map[patternUse]string
	constants []binding
}

// patternUse is a pattern, and the label of a schema that has it.
type patternUse struct {
	pattern *pattern.Pattern
	label   string
}

// importSource is what is imported from one module.
type importSource struct {
	namespace     string
	values, types map[string]bool
}

func newScope(u *model.Unit, names *naming.Names, o Options) *scope {
	s := &scope{
		unit: u, names: names, options: o, taken: map[string]bool{}, foreign: map[*model.Decl]string{},
		sources: map[string]*importSource{}, enums: map[*graph.Node]*model.Decl{},
		private: tally{}, patterns: map[*pattern.Pattern]string{}, matchers: map[patternUse]string{},
	}
	for _, d := range u.Decls {
		s.taken[names.Types[d].Name], s.taken[names.Types[d].Builder] = true, true
		if _, isEnum := d.Shape.(*model.Enum); isEnum && s.enums[d.Schema.Referent()] == nil {
			s.enums[d.Schema.Referent()] = d
		}
	}
	s.missing = "Missing"
	for s.taken[s.missing] {
		s.missing += "$"
	}
	s.taken[s.missing] = true
	return s
}

// forTypes returns the scope of the unit's module of types. It has the same names, and imports of its own.
func (s *scope) forTypes() *scope {
	types := *s
	types.holdsTypes = true
	types.sources = map[string]*importSource{}
	return &types
}

func (s *scope) source(specifier string) *importSource {
	if s.sources[specifier] == nil {
		s.sources[specifier] = &importSource{values: map[string]bool{}, types: map[string]bool{}}
	}
	return s.sources[specifier]
}

func (s *scope) runtimeSource(module string) *importSource {
	return s.source(s.options.Runtime + "/" + module + ".js")
}

// namespace imports a runtime module under its own name.
func (s *scope) namespace(module string) string {
	s.runtimeSource(module).namespace = module
	return module
}

func (s *scope) importType(module, name string) string {
	s.runtimeSource(module).types[name] = true
	return name
}

func (s *scope) format(f *formats.Format) string { return s.namespace(f.TSModule) + "." + f.TSFunc }

// typeName names a declared type, importing it if it is another module's.
func (s *scope) typeName(d *model.Decl) string {
	name := s.names.Types[d].Name
	if d.Unit == s.unit {
		if !s.holdsTypes && !s.source(s.options.Types).values[name] {
			s.source(s.options.Types).types[name] = true
		}
		return name
	}
	if s.foreign[d] == "" {
		local := name
		if s.taken[name] || name == "Array" {
			local = name + "$" + strconv.Itoa(len(s.foreign)+1)
		}
		s.taken[local], s.foreign[d] = true, local
	}
	clause := name
	if s.foreign[d] != name {
		clause += " as " + s.foreign[d]
	}
	s.source(s.options.Module(d.Unit)).types[clause] = true
	return s.foreign[d]
}

// isArray names Array.isArray, which the constants of an enum named Array would hide.
func (s *scope) isArray() string {
	if s.taken["Array"] {
		return "globalThis.Array.isArray"
	}
	return "Array.isArray"
}

// enumOf names the exported constants of a schema's enum, if they have just these values. Otherwise it returns "".
func (s *scope) enumOf(n *graph.Node, values []string) string {
	d := s.enums[n]
	if d == nil {
		return ""
	}
	isSame := func(v *model.EnumValue, code string) bool { return literal(v.Value) == code }
	if !slices.EqualFunc(d.Shape.(*model.Enum).Values, values, isSame) {
		return ""
	}
	name, from := s.names.Types[d].Name, s.source(s.options.Types)
	from.values[name] = true // which brings the type along
	delete(from.types, name)
	return name
}

// constant declares a private constant, whose value must have no side effects. It returns the name that it got.
func (s *scope) constant(c binding) string {
	c.Name = s.private.unique(c.Name)
	s.constants = append(s.constants, c)
	return c.Name
}

// matcher names the constant that matches a pattern, after the label of its schema. A pattern that several
// schemas have is spelled once, and has a name for each.
func (s *scope) matcher(p *pattern.Pattern, label string) string {
	use := patternUse{p, label}
	if s.matchers[use] != "" {
		return s.matchers[use]
	}
	c := binding{Name: "pattern$" + label, Value: s.patterns[p]}
	if c.Value != "" {
		s.matchers[use] = s.constant(c)
		return s.matchers[use]
	}
	code, imports := matcherCode(p)
	for _, i := range imports {
		s.runtimeSource(i.Module).values[i.Name] = true
	}
	c.Value = code
	if !strings.HasPrefix(code, "/") {
		c.Doc = docComment("", []string{"Matches " + p.Source}, nil)
	}
	s.patterns[p] = s.constant(c)
	s.matchers[use] = s.patterns[p]
	return s.matchers[use]
}

// keyMatcher is matcher for a pattern that selects an object's members.
func (s *scope) keyMatcher(p *pattern.Pattern, label string) string {
	return s.matcher(p, label+"_key")
}

// imports returns the import statements.
func (s *scope) imports() (statements []string) {
	for _, specifier := range slices.Sorted(maps.Keys(s.sources)) {
		from := s.sources[specifier]
		add := func(clause string) {
			statements = append(statements, fmt.Sprintf("import %s from %s;", strings.TrimSpace(clause), quote(specifier)))
		}
		if from.namespace != "" {
			add("* as " + from.namespace)
		}
		if len(from.values) > 0 {
			add(object(slices.Sorted(maps.Keys(from.values))))
		}
		if len(from.types) > 0 {
			add("type " + object(slices.Sorted(maps.Keys(from.types))))
		}
	}
	return statements
}
