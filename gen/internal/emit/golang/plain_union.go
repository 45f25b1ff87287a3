package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// openings has the bytes with which each kind of JSON value may start, but for null.
var openings = []struct {
	kinds graph.Kinds
	bytes string
}{
	{impl.Object, `'{'`},
	{impl.Array, `'['`},
	{impl.String, `'"'`},
	{impl.Boolean, `'t', 'f'`},
	{impl.Number, `'-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9'`},
}

// plainUnion prints the methods of a plain union, which picks a variant by kind, then by tag, then by keys.
type plainUnion struct {
	*emitter
	name string
}

func (e *emitter) plainUnionMethods(name string, s *model.Union) []jen.Code {
	u := plainUnion{e, name}
	var writes []jen.Code
	readNull := snippet("return nil") // as encoding/json does for any type
	for _, v := range s.Variants {
		if isNull(v) {
			readNull = snippet("v.$ = true\nreturn nil", u.field(v))
			continue
		}
		writes = append(writes, snippet("case v.$ != nil:\nreturn json.Marshal(v.$)", u.field(v), u.field(v)))
	}

	var reads []jen.Code
	for _, opening := range openings {
		if read := u.readKind(s, opening.kinds); read != nil {
			reads = append(reads, jen.Case(jen.Op(opening.bytes)).Block(read...))
		}
	}
	reads = append(reads, jen.Case(jen.LitRune('n')).Block(readNull))
	marshal := []jen.Code{jen.Switch().Block(writes...), snippet(`return []byte("null"), nil`)}
	return plainMethods(name, marshal, []jen.Code{
		snippet("*v = ${}", jen.Id(name)),
		snippet("data = bytes.TrimSpace(data)\nif len(data) == 0 {\nreturn errors.New($)\n}", jen.Lit("no JSON value for "+name)),
		snippet("switch data[0]").Block(reads...),
		snippet("return errors.New($)", jen.Lit("the value fits no variant of "+name)),
	})
}

func (u plainUnion) field(v *model.Variant) jen.Code { return jen.Id(u.names.Variants[v].Field) }

func (u plainUnion) read(v *model.Variant) jen.Code {
	return snippet("return json.Unmarshal(data, &v.$)", u.field(v))
}

// readKind prints statements that return if a variant takes a value of these kinds. It is nil if none can.
func (u plainUnion) readKind(s *model.Union, kinds graph.Kinds) []jen.Code {
	var variants []*model.Variant
	var last *model.Case
	for _, c := range s.Cases {
		if c.Kinds&kinds == 0 {
			continue
		}
		last = c
		for _, v := range c.Variants {
			if !isNull(v) && !slices.Contains(variants, v) {
				variants = append(variants, v)
			}
		}
	}
	switch {
	case len(variants) == 0:
		return nil
	case len(variants) == 1:
		return []jen.Code{u.read(variants[0])}
	case kinds != impl.Object:
		return u.readInTurn(variants)
	}
	members := []jen.Code{snippet("var items map[string]json.RawMessage"), orReturn("json.Unmarshal(data, &items)")}
	if last.Tagged && !slices.ContainsFunc(variants, hasCompoundTag) {
		return append(members, u.readByTag(last)...)
	}
	return append(members, u.readByKeys(variants)...)
}

func hasCompoundTag(v *model.Variant) bool {
	return slices.ContainsFunc(v.Tags, func(tag *source.Value) bool { return asDecoded(tag) == nil })
}

// asDecoded prints a scalar as encoding/json reads it into an any. It is nil for other values.
func asDecoded(v *source.Value) *jen.Statement {
	switch v.Kind {
	case source.Null:
		return jen.Nil()
	case source.Bool:
		return jen.Lit(v.Bool)
	case source.String:
		return text(v.Text)
	case source.Number:
		if number := literal(&model.Float{}, v); number != nil {
			return jen.Float64().Call(number)
		}
	}
	return nil
}

func (u plainUnion) readByTag(c *model.Case) []jen.Code {
	var branches []jen.Code
	for _, v := range c.Variants {
		labels := make([]jen.Code, len(v.Tags))
		for i, tag := range v.Tags {
			labels[i] = asDecoded(tag)
		}
		branches = append(branches, cases(labels).Block(u.read(v)))
	}
	return []jen.Code{
		snippet("var tag any\nif json.Unmarshal(items[$], &tag) != nil {\nreturn errors.New($)\n}", text(c.Tag), text(u.name+" must have the member "+c.Tag)),
		jen.Switch(jen.Id("tag")).Block(branches...),
	}
}

// readInTurn takes the first variant that can hold the value. An enum or a constant holds only its own values.
func (u plainUnion) readInTurn(variants []*model.Variant) []jen.Code {
	var steps []jen.Code
	for _, v := range variants {
		fits := snippet("json.Unmarshal(data, &value.$) == nil", u.field(v))
		if values := listedValues(v.Use); values != nil {
			fits.Add(snippet("&& slices.Contains([]$$, *value.$)", u.plainType(v.Use, false), jen.Values(wrapped(values)...), u.field(v)))
		}
		steps = append(steps, snippet("if value := (${}); $ {\n*v = value\nreturn nil\n}", jen.Id(u.name), fits))
	}
	return steps
}

func listedValues(use model.Use) (values []jen.Code) {
	if use.Custom != nil {
		return nil
	}
	switch s := use.Underlying().(type) {
	case *model.Constant:
		if value := literal(s, s.Value); value != nil {
			values = append(values, value)
		}
	case *model.Enum:
		for _, v := range s.Values {
			values = append(values, literal(s, v.Value))
		}
	}
	return values
}

// readByKeys takes, of the variants that can hold the object, the one that lists most of its keys. A map holds
// all of them, so it comes last and yields to a struct that does too.
func (u plainUnion) readByKeys(variants []*model.Variant) []jen.Code {
	var structs, others []jen.Code
	comparesValues := false
	for _, v := range variants {
		take := snippet("if value := (${}); json.Unmarshal(data, &value.$) == nil {\n*v, most = value, n\n}", jen.Id(u.name), u.field(v))
		object, isStruct := v.Use.Underlying().(*model.Struct)
		if !isStruct || isPlainMap(object) {
			others = append(others, snippet("if n := len(items); n > most").Block(take))
			continue
		}
		terms := []jen.Code{snippet("n > most")}
		required, closed := checks.Outline(v)
		if closed {
			terms = append(terms, snippet("n == len(items)"))
		}
		if len(required) > 0 {
			terms = append(terms, snippet("count$ == $", jen.Call(wrapped(texts(required))...), jen.Lit(len(required))))
		}
		for _, f := range object.Fields {
			if f.Preset != nil && asDecoded(f.Preset) != nil {
				terms = append(terms, snippet("is($, $)", text(f.Name), asDecoded(f.Preset)))
				comparesValues = true
			}
		}
		structs = append(structs, snippet("if n := count$; $", jen.Call(wrapped(texts(v.Members))...), joined("&&", terms)).Block(take))
	}

	var steps []jen.Code
	if len(structs) > 0 {
		steps = append(steps, snippet(`count := func(keys ...string) (n int) {
			for _, key := range keys {
				if items[key] != nil {
					n++
				}
			}
			return n
		}`))
	}
	if comparesValues {
		steps = append(steps, snippet(`is := func(key string, wanted any) bool {
			var value any
			return json.Unmarshal(items[key], &value) == nil && value == wanted
		}`))
	}
	steps = append(steps, snippet("most := -1 // of the keys that a variant lists"))
	return slices.Concat(steps, structs, others, []jen.Code{snippet("if most >= 0 {\nreturn nil\n}")})
}
