package ts

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// scope is the top level of a module: what it imports, and its private constants. Types start with
// a capital and their functions with a verb, so neither can hide a namespace of the runtime, and
// only private names have a "$".
type scope struct {
	unit    *model.Unit
	names   *naming.Names
	options Options

	// missing is the builders' type parameter, which must hide no type.
	missing   string
	taken     map[string]bool
	foreign   map[*model.Decl]string
	sources   map[string]*importSource // by specifier
	runtime   map[string]bool
	patterns  map[*pattern.Pattern]string
	constants []binding
}

// importSource is what is imported from one module.
type importSource struct {
	namespace     string
	values, types map[string]bool
}

func newScope(u *model.Unit, names *naming.Names, o Options) *scope {
	s := &scope{
		unit: u, names: names, options: o, taken: map[string]bool{}, foreign: map[*model.Decl]string{},
		sources: map[string]*importSource{}, runtime: map[string]bool{}, patterns: map[*pattern.Pattern]string{},
	}
	for _, d := range u.Decls {
		s.taken[names.Types[d].Name], s.taken[names.Types[d].Builder] = true, true
	}
	s.missing = "Missing"
	for s.taken[s.missing] {
		s.missing += "$"
	}
	s.taken[s.missing] = true
	return s
}

func (s *scope) source(specifier string) *importSource {
	if s.sources[specifier] == nil {
		s.sources[specifier] = &importSource{values: map[string]bool{}, types: map[string]bool{}}
	}
	return s.sources[specifier]
}

func (s *scope) runtimeSource(module string) *importSource {
	s.runtime[module] = true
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

// typeName names a declared type, importing it if it is another unit's.
func (s *scope) typeName(d *model.Decl) string {
	name := s.names.Types[d].Name
	if d.Unit == s.unit {
		return name
	}
	if s.foreign[d] == "" {
		local, clause := name, name
		if s.taken[name] || name == "Array" {
			local = name + "$" + strconv.Itoa(len(s.foreign)+1)
			clause += " as " + local
		}
		s.taken[local], s.foreign[d] = true, local
		s.source(s.options.Module(d.Unit)).types[clause] = true
	}
	return s.foreign[d]
}

// isArray names Array.isArray, which the constants of an enum named Array would hide.
func (s *scope) isArray() string {
	if s.taken["Array"] {
		return "globalThis.Array.isArray"
	}
	return "Array.isArray"
}

// constant declares a private constant, whose value must have no side effects.
func (s *scope) constant(kind, value string) string {
	name := kind + "$" + strconv.Itoa(len(s.constants)+1)
	s.constants = append(s.constants, binding{Name: name, Value: value})
	return name
}

// matcher names the constant that matches a pattern.
func (s *scope) matcher(p *pattern.Pattern) string {
	if s.patterns[p] == "" {
		code, imports := matcherCode(p)
		for _, i := range imports {
			s.runtimeSource(i.Module).values[i.Name] = true
		}
		s.patterns[p] = s.constant("pattern", code)
		if !strings.HasPrefix(code, "/") || len(imports) > 0 {
			s.constants[len(s.constants)-1].Doc = docComment("", []string{"Matches " + p.Source}, nil)
		}
	}
	return s.patterns[p]
}

// imports returns the import statements, and the runtime modules among them.
func (s *scope) imports() (statements, runtime []string) {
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
	return statements, slices.Sorted(maps.Keys(s.runtime))
}
