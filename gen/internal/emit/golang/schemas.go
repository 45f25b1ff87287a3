package golang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// tables collects what generated functions ask of the engine. Each unit gets an impl.Table of the schemas that
// it is the first to reach, and a variable for each of those that code refers to.
type tables struct {
	// hint names the place for which code is being printed. An underscore parts a type from its
	// field, since another run may print an OrderItem into the package that has Order.Item.
	hint string

	schemaNames map[*impl.Schema]string
	asked       map[*model.Unit][]*impl.Schema
	isVariable  map[*impl.Schema]bool
	// isRow has the schemas with a name in their table. The others are written within their one parent.
	isRow      map[*impl.Schema]bool
	tableNames map[*impl.Schema]string

	patterns    map[*pattern.Pattern]string
	patternUses map[*pattern.Pattern]int
	formats     map[*impl.Format]string
	valueSets   map[*impl.Values]string
	leaves      map[*model.Unit][]jen.Code // the variables for those
}

func newTables() tables {
	return tables{
		schemaNames: map[*impl.Schema]string{},
		asked:       map[*model.Unit][]*impl.Schema{},
		isVariable:  map[*impl.Schema]bool{},
		isRow:       map[*impl.Schema]bool{},
		tableNames:  map[*impl.Schema]string{},
		patterns:    map[*pattern.Pattern]string{},
		patternUses: map[*pattern.Pattern]int{},
		formats:     map[*impl.Format]string{},
		valueSets:   map[*impl.Values]string{},
		leaves:      map[*model.Unit][]jen.Code{},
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
		e.isVariable[s], e.isRow[s] = true, true
		e.asked[e.unit.Unit] = append(e.asked[e.unit.Unit], s)
	}
	return e.schemaNames[s]
}

func (e *emitter) schemaFiles() {
	found := map[*model.Unit][]*impl.Schema{}
	for _, e.unit = range e.Units {
		found[e.unit.Unit] = e.claimSchemas(e.privateName("schemasOf" + naming.Words(e.unit.Stem)))
	}
	for _, e.unit = range e.Units {
		rows := slices.DeleteFunc(found[e.unit.Unit], func(s *impl.Schema) bool { return !e.isRow[s] })
		f := e.newFile("schema")
		if len(rows) > 0 {
			f.add(e.table(rows)...)
		}
		f.add(e.leaves[e.unit.Unit]...)
		if root := e.unit.Root; root != nil {
			f.add(jen.Const().Id("source" + e.names.Types[root].Name).Op("=").Add(wrappedText(string(e.unit.Schema))))
		}
	}
}

// claimSchemas gives a table the schemas that the unit reaches and no earlier unit does, and returns them.
func (e *emitter) claimSchemas(table string) (found []*impl.Schema) {
	const deepestRow = 12
	var visit func(*impl.Schema, int)
	visit = func(s *impl.Schema, depth int) {
		isShared := e.tableNames[s] != ""
		if isShared || depth%deepestRow == 0 {
			e.isRow[s] = true
		}
		if isShared {
			return
		}
		e.tableNames[s] = table
		found = append(found, s)
		for _, child := range e.model.Table.Node(s).Children() {
			visit(e.model.Table.Schema(child), depth+1)
		}
	}
	for _, s := range e.asked[e.unit.Unit] {
		visit(s, 0)
	}
	return found
}

// rowName returns what its table calls a schema.
func (e *emitter) rowName(s *impl.Schema) string {
	if e.schemaNames[s] == "" {
		words := naming.Words(cmp.Or(lastWords(e.model.Table.Node(s).Pointer), "root"))
		e.schemaNames[s] = e.privateName("schema" + naming.Unexported(words))
	}
	return strings.TrimPrefix(e.schemaNames[s], "schema")
}

// lastWords returns the end of a pointer, without the keywords that say nothing.
func lastWords(pointer string) string {
	tokens := slices.DeleteFunc(strings.Split(pointer, "/"), func(token string) bool {
		return token == "properties" || token == "$defs" || token == "definitions"
	})
	return strings.Join(tokens[max(0, len(tokens)-3):], " ")
}

// table prints the variables for some rows, and the table that has them.
func (e *emitter) table(rows []*impl.Schema) []jen.Code {
	p := packer{emitter: e, name: e.tableNames[rows[0]]}
	var variables []jen.Code
	pieces := []string{"{"}
	for _, s := range rows {
		if e.isVariable[s] {
			variables = append(variables, jen.Id(e.schemaNames[s]).Op("=").Add(call(p.name, "Row", text(e.rowName(s)))))
		}
		e.hint = e.rowName(s)
		pieces = append(pieces, quoted(e.rowName(s))+":"+p.schema(s, "", "")+",")
	}
	pieces[len(rows)] = strings.TrimSuffix(pieces[len(rows)], ",") + "}"

	var f matcherFields
	f.add(len(p.patternVars) > 0, "Patterns", e.addresses("Pattern", p.patternVars))
	f.add(len(p.formatVars) > 0, "Formats", e.addresses("Format", p.formatVars))
	f.add(len(p.uses) > 0, "Uses", e.addresses("Table", p.uses))
	f.add(true, "Rows", wrappedText(pieces...))
	table := jen.Var().Id(p.name).Op("=").Add(e.impl("Table")).Custom(matcherLines, f...)
	if len(variables) == 0 {
		return []jen.Code{table}
	}
	return []jen.Code{jen.Var().Defs(variables...), table}
}

// addresses prints a list of pointers to variables, whose type is one of the runtime's.
func (e *emitter) addresses(typeName string, variables []string) *jen.Statement {
	items := make([]jen.Code, len(variables))
	for i, name := range variables {
		items[i] = jen.Op("&").Id(name)
	}
	return jen.Index().Op("*").Add(e.impl(typeName)).Values(wrapped(items)...)
}
