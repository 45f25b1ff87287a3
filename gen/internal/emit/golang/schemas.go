package golang

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// tables collects what generated functions ask of the engine, to be printed as variables. A schema
// is printed within its parent unless it is asked for, or has several.
type tables struct {
	// hint names the place for which code is being printed. An underscore parts a type from its
	// field, since another run may print an OrderItem into the package that has Order.Item.
	hint string

	schemaNames map[*impl.Schema]string
	asked       map[*model.Unit][]*impl.Schema
	isVariable  map[*impl.Schema]bool
	linked      map[edge]bool
	links       map[*impl.Schema]string

	patterns    map[*pattern.Pattern]string
	patternUses map[*pattern.Pattern]int
	formats     map[*impl.Format]string
	leaves      map[*model.Unit][]jen.Code // the variables for patterns, formats and links
}

type edge struct{ from, to *impl.Schema }

func newTables() tables {
	return tables{
		schemaNames: map[*impl.Schema]string{}, asked: map[*model.Unit][]*impl.Schema{}, isVariable: map[*impl.Schema]bool{},
		linked: map[edge]bool{}, links: map[*impl.Schema]string{},
		patternUses: map[*pattern.Pattern]int{}, patterns: map[*pattern.Pattern]string{}, formats: map[*impl.Format]string{}, leaves: map[*model.Unit][]jen.Code{},
	}
}

func (e *emitter) nameSchema(n *graph.Node, name string) {
	if s := e.model.Table.Schema(n); e.schemaNames[s] == "" {
		e.schemaNames[s] = name
	}
}

// schemaRef returns a pointer to the table for a node.
func (e *emitter) schemaRef(n *graph.Node) *jen.Statement { return jen.Op("&").Id(e.schemaName(n)) }

// schemaName returns the variable that holds that table.
func (e *emitter) schemaName(n *graph.Node) string {
	s := e.model.Table.Schema(n)
	if e.schemaNames[s] == "" {
		e.schemaNames[s] = e.privateName("schema" + e.hint)
	}
	if !e.isVariable[s] {
		e.isVariable[s] = true
		e.asked[e.unit.Unit] = append(e.asked[e.unit.Unit], s)
	}
	return e.schemaNames[s]
}

func (e *emitter) addLeaf(decls ...jen.Code) {
	e.leaves[e.unit.Unit] = append(e.leaves[e.unit.Unit], decls...)
}

func (e *emitter) patternVar(p *pattern.Pattern) *jen.Statement {
	if e.patterns[p] == "" {
		name := e.hint
		if e.patternUses[p] > 1 {
			name = naming.Words(e.unit.Stem) + "_" + describePattern(p)
		}
		e.patterns[p] = e.privateName("pattern" + name)
		e.addLeaf(jen.Var().Id(e.patterns[p]).Op("=").Add(e.impl("Pattern")).Custom(matcherLines,
			jen.Id("Source").Op(":").Add(text(p.Source)), jen.Id("Matcher").Op(":").Add(matcherCode(p, e.Runtime))))
	}
	return jen.Id(e.patterns[p])
}

// countPatterns finds how many schemas have each pattern. One that several share is named for none of them.
func (e *emitter) countPatterns(decls []*model.Decl) {
	schemas := make([]*graph.Node, len(decls))
	for i, d := range decls {
		schemas[i] = d.Schema
	}
	counted := map[*graph.Node]bool{}
	for _, n := range graph.Reachable(schemas...) {
		n = e.model.Original(n)
		if counted[n] {
			continue
		}
		counted[n] = true
		e.patternUses[n.String.Pattern]++
		for _, p := range n.Object.Patterns {
			e.patternUses[p.Pattern]++
		}
	}
}

var (
	classOrEscape = regexp.MustCompile(`\\.(?:\{\w+\})?|\[(?:\\.|[^]\\])*]`)
	plainWord     = regexp.MustCompile(`[A-Za-z]{2,}`)
)

// describePattern returns the first words that a pattern spells out, such as "https" for ^https?://.
func describePattern(p *pattern.Pattern) string {
	words := plainWord.FindAllString(classOrEscape.ReplaceAllString(p.Source, " "), 3)
	return naming.Unexported(naming.Words(cmp.Or(strings.Join(words, " "), "shared")))
}

// formatVar starts its name with the unit's, as another run may print into the same package.
func (e *emitter) formatVar(f *impl.Format) *jen.Statement {
	if e.formats[f] == "" {
		format := e.model.Table.Format(f)
		e.formats[f] = e.privateName("format" + naming.Words(e.unit.Stem+" "+format.Name))
		e.addLeaf(jen.Var().Id(e.formats[f]).Op("=").Add(e.impl("Format")).Values(
			jen.Id("Hint").Op(":").Add(text(f.Hint)), jen.Id("Check").Op(":").Qual(e.Runtime+"/"+format.GoPackage, format.GoFunc)))
	}
	return jen.Id(e.formats[f])
}

// link returns a schema that leads to s without making a cycle of initialisers.
func (e *emitter) link(s *impl.Schema) *jen.Statement {
	if e.links[s] == "" {
		name := e.privateName("linkTo" + strings.TrimPrefix(e.schemaNames[s], "schema"))
		e.links[s] = name
		e.addLeaf(jen.Type().Id(name).Struct(),
			jen.Func().Params(jen.Id(name)).Id("Schema").Params().Op("*").Add(e.impl("Schema")).Add(returns(jen.Op("&").Id(e.schemaNames[s]))))
	}
	return jen.Values(jen.Id("Link").Op(":").Id(e.links[s]).Values())
}

func (e *emitter) children(s *impl.Schema) []*impl.Schema {
	var all []*impl.Schema
	for _, child := range e.model.Table.Node(s).Children() {
		all = append(all, e.model.Table.Schema(child))
	}
	return all
}

func (e *emitter) schemaFiles() {
	const visiting, visited = 1, 2
	state := map[*impl.Schema]int{}
	found := map[*model.Unit][]*impl.Schema{}
	var visit func(*impl.Schema, int)
	visit = func(s *impl.Schema, depth int) {
		// gofmt takes time in the square of a literal's depth.
		const deepestLiteral = 12
		if depth%deepestLiteral == 0 {
			e.isVariable[s] = true
		}
		state[s] = visiting
		found[e.unit.Unit] = append(found[e.unit.Unit], s)
		for _, child := range e.children(s) {
			if state[child] == 0 {
				visit(child, depth+1)
				continue
			}
			e.isVariable[child] = true
			if state[child] == visiting {
				e.linked[edge{s, child}] = true
			}
		}
		state[s] = visited
	}
	for _, e.unit = range e.Units {
		for _, s := range e.asked[e.unit.Unit] {
			if state[s] == 0 {
				visit(s, 0)
			}
		}
	}
	for _, u := range e.Units {
		for _, s := range found[u.Unit] {
			if e.isVariable[s] && e.schemaNames[s] == "" {
				e.schemaNames[s] = e.privateName("schema" + naming.Words(u.Stem) + "_" +
					naming.Unexported(naming.Words(cmp.Or(lastWords(e.model.Table.Node(s).Pointer), "root"))))
			}
		}
	}

	for _, e.unit = range e.Units {
		f := e.newFile("schema")
		for _, s := range found[e.unit.Unit] {
			if e.isVariable[s] {
				e.hint = strings.TrimPrefix(e.schemaNames[s], "schema")
				f.add(jen.Var().Id(e.schemaNames[s]).Op("=").Add(e.impl("Schema")).Add(e.schemaLiteral(s)))
			}
		}
		f.add(e.leaves[e.unit.Unit]...)
		if root := e.unit.Root; root != nil {
			f.add(jen.Const().Id("source" + e.names.Types[root].Name).Op("=").Add(wrappedText(string(e.unit.Schema))))
		}
	}
}

// lastWords returns the end of a pointer, without the keywords that say nothing.
func lastWords(pointer string) string {
	tokens := slices.DeleteFunc(strings.Split(pointer, "/"), func(token string) bool {
		return token == "properties" || token == "$defs" || token == "definitions"
	})
	return strings.Join(tokens[max(0, len(tokens)-3):], " ")
}

// schemaLiteral prints the engine's own structs field by field, so a keyword that is added there
// needs no change here.
func (e *emitter) schemaLiteral(s *impl.Schema) *jen.Statement {
	return e.structLiteral(s, reflect.ValueOf(s).Elem(), len(e.children(s)) > 0)
}

func (e *emitter) structLiteral(owner *impl.Schema, v reflect.Value, multi bool) *jen.Statement {
	var fields []jen.Code
	for i := range v.NumField() {
		if field := v.Field(i); field.CanInterface() && !field.IsZero() {
			fields = append(fields, jen.Id(v.Type().Field(i).Name).Op(":").Add(e.valueLiteral(owner, field, true)))
		}
	}
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: multi && len(fields) > 1}, fields...)
}

// valueLiteral prints a part of the schema owner. An element of a slice is not typed.
func (e *emitter) valueLiteral(owner *impl.Schema, v reflect.Value, typed bool) *jen.Statement {
	prefix := func(t reflect.Type) *jen.Statement {
		switch {
		case !typed:
			return jen.Null()
		case t.Kind() == reflect.Pointer:
			return jen.Op("&").Add(e.impl(t.Elem().Name()))
		default:
			return e.impl(t.Name())
		}
	}
	switch value := v.Interface().(type) {
	case *impl.Schema:
		switch {
		case e.linked[edge{owner, value}]:
			return prefix(v.Type()).Add(e.link(value))
		case e.isVariable[value]:
			return jen.Op("&").Id(e.schemaNames[value])
		default:
			return prefix(v.Type()).Add(e.schemaLiteral(value))
		}
	case *impl.Pattern:
		return jen.Op("&").Add(e.patternVar(e.model.Table.Pattern(value)))
	case *impl.Format:
		return jen.Op("&").Add(e.formatVar(value))
	case *impl.ObjectRules, *impl.ArrayRules, *impl.Logic:
		return prefix(v.Type()).Add(e.structLiteral(owner, v.Elem(), len(e.children(owner)) > 0))
	case impl.Kinds:
		return joined("|", e.kinds(value))
	case string:
		return text(value)
	case []string:
		return stringList(value)
	case bool, int:
		return jen.Lit(value)
	}
	if v.Kind() != reflect.Slice {
		return prefix(v.Type()).Add(e.structLiteral(owner, reflect.Indirect(v), false))
	}
	elements := make([]jen.Code, v.Len())
	for i := range elements {
		elements[i] = e.valueLiteral(owner, v.Index(i), false)
	}
	t := jen.Index()
	if element := v.Type().Elem(); element.Kind() == reflect.Pointer {
		t.Op("*").Add(e.impl(element.Elem().Name()))
	} else {
		t.Add(e.impl(element.Name()))
	}
	return t.Custom(matcherLines, elements...)
}

func texts(all []string) []jen.Code {
	code := make([]jen.Code, len(all))
	for i, s := range all {
		code[i] = text(s)
	}
	return code
}

func stringList(all []string) *jen.Statement { return jen.Index().String().Values(texts(all)...) }

// wrappedText prints compact JSON as a raw string of many lines, which impl.Unwrap joins again.
func wrappedText(compact string) *jen.Statement {
	const breakAfterComma, breakAnywhere = 110, 150
	var b strings.Builder
	column := 0
	for _, r := range compact {
		if r == '`' || !unicode.IsPrint(r) {
			b.WriteString("` + " + strconv.QuoteToASCII(string(r)) + " + `")
		} else {
			b.WriteRune(r)
		}
		column++
		if (r == ',' && column >= breakAfterComma) || (column >= breakAnywhere && !unicode.IsLetter(r)) {
			b.WriteByte('\n')
			column = 0
		}
	}
	return jen.Op("`" + b.String() + "`")
}
