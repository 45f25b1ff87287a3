package golang

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// The methods of plain types share no helper, so that several runs may write to one package.

var (
	snippetGap      = regexp.MustCompile(`\$|\b(bytes|errors|fmt|json|maps|slices)\.([A-Z]\w*)`)
	snippetPackages = strings.NewReplacer("json", "encoding/json")
)

// snippet prints Go source, with the next of parts in the place of each $. It imports the standard packages
// that the source names.
func snippet(source string, parts ...jen.Code) *jen.Statement {
	code, from := jen.Null(), 0
	for _, at := range snippetGap.FindAllStringSubmatchIndex(source, -1) {
		code.Op(source[from:at[0]])
		from = at[1]
		if source[at[0]] == '$' {
			code.Add(parts[0])
			parts = parts[1:]
			continue
		}
		code.Qual(snippetPackages.Replace(source[at[2]:at[3]]), source[at[4]:at[5]])
	}
	return code.Op(source[from:])
}

// orReturn prints a call whose error ends the method.
func orReturn(source string, parts ...jen.Code) jen.Code {
	return snippet("if err := "+source+"; err != nil {\nreturn err\n}", parts...)
}

func plainMethods(name string, marshal, unmarshal []jen.Code) []jen.Code {
	return []jen.Code{
		comment("MarshalJSON implements [json.Marshaler].").Add(snippet("func (v $) MarshalJSON() ([]byte, error)", jen.Id(name))).Block(marshal...),
		comment("UnmarshalJSON implements [json.Unmarshaler].").Add(snippet("func (v *$) UnmarshalJSON(data []byte) error", jen.Id(name))).Block(unmarshal...),
	}
}

// plainStructMethods reads and writes the members that no tag can name, if there are any.
func (e *emitter) plainStructMethods(name string, s *model.Struct) []jen.Code {
	var tagged, reads, writes []jen.Code
	for _, f := range s.Fields {
		if fitsTag(f.Name) {
			tagged = append(tagged, text(f.Name))
			continue
		}
		field := jen.Id(e.names.Fields[f].Field)
		reads = append(reads, jen.Case(text(f.Name)).Block(orReturn("json.Unmarshal(text, &v.$)", field)))
		write := snippet("items[$] = v.$", text(f.Name), field)
		switch {
		case e.fieldSlot(f).zeroIsAbsent:
			write = snippet("if v.$ != $", field, scalarZero(f.Use.Underlying())).Block(write)
		case isOptional(f):
			write = snippet("if v.$ != nil", field).Block(write)
		}
		writes = append(writes, write)
	}
	if keepsExtras(s) {
		field := jen.Id(e.plainExtrasField(s))
		if len(tagged) > 0 {
			reads = append(reads, cases(tagged))
		}
		reads = append(reads, jen.Default().Block(
			snippet("var value $", e.plainExtra(s)),
			orReturn("json.Unmarshal(text, &value)"),
			snippet("if v.$ == nil {\nv.$ = make($)\n}", field, field, e.plainExtras(s)),
			snippet("v.$[key] = value", field),
		))
		writes = append(writes, snippet("for key, value := range v.$ {\nitems[key] = value\n}", field))
	}
	if len(writes) == 0 {
		return nil
	}

	withoutMethods := snippet("type plain $", jen.Id(name))
	marshal := append([]jen.Code{withoutMethods, snippet("items := map[string]any{}")}, writes...)
	marshal = append(marshal, snippet(`data, err := json.Marshal(plain(v))
		if err != nil || len(items) == 0 {
			return data, err
		}
		more, err := json.Marshal(items)
		if err != nil || string(data) == "{}" {
			return more, err
		}
		data[len(data)-1] = ','
		return append(data, more[1:]...), nil`))
	return plainMethods(name, marshal, []jen.Code{
		withoutMethods,
		orReturn("json.Unmarshal(data, (*plain)(v))"),
		snippet("var items map[string]json.RawMessage"),
		orReturn("json.Unmarshal(data, &items)"),
		snippet("for key, text := range items").Block(jen.Switch(jen.Id("key")).Block(reads...)),
		jen.Return(jen.Nil()),
	})
}

func (e *emitter) plainTupleMethods(name string, s *model.Tuple) []jen.Code {
	var values, reads, trims []jen.Code
	for i, f := range s.Items {
		field := jen.Id(e.names.Fields[f].Field)
		values = append(values, snippet("v.$", field))
		reads = append(reads, jen.Case(jen.Lit(i)).Block(snippet("err = json.Unmarshal(text, &v.$)", field)))
		if isOptional(f) {
			trim := snippet("if len(items) == $ && v.$ == nil {\nitems = items[:$]\n}", jen.Lit(i+1), field, jen.Lit(i))
			trims = append([]jen.Code{trim}, trims...) // from the last item back
		}
	}
	marshal := []jen.Code{snippet("items := []any").Add(listed("{", "}", values))}
	tooMany := name + " holds at most " + strconv.Itoa(len(s.Items)) + " items; got %d"
	readRest := snippet("err = fmt.Errorf($, len(items))", jen.Lit(tooMany))
	if s.Rest != nil {
		rest := jen.Id(naming.Rest)
		marshal = append(marshal, snippet("for _, item := range v.$ {\nitems = append(items, item)\n}", rest))
		readRest = snippet("var item $\nerr = json.Unmarshal(text, &item)\nv.$ = append(v.$, item)", e.plainType(*s.Rest, s.Rest.Nullable), rest, rest)
	}
	marshal = append(append(marshal, trims...), snippet("return json.Marshal(items)"))
	return plainMethods(name, marshal, []jen.Code{
		snippet("var items []json.RawMessage"),
		orReturn("json.Unmarshal(data, &items)"),
		snippet("*v = ${}", jen.Id(name)),
		snippet("for i, text := range items").Block(
			snippet("var err error"),
			jen.Switch(jen.Id("i")).Block(append(reads, jen.Default().Block(readRest))...),
			snippet("if err != nil {\nreturn err\n}"),
		),
		jen.Return(jen.Nil()),
	})
}
