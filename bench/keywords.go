package main

import (
	"fmt"

	"github.com/schemagen-go/schemagen/bench/internal/orders"
	"github.com/schemagen-go/schemagen/bench/internal/race"
)

// addition is the plain schema with one more keyword, at work on a document.
type addition struct {
	name            string
	parse, validate func()
}

func newAddition[T interface{ Validate() error }](name string, parse func([]byte) (T, error), data []byte) addition {
	value := must(parse(data))
	return addition{name, func() { must(parse(data)) }, func() { check(value.Validate()) }}
}

func keywords(s *settings) error {
	data := orders.Document()
	plain := newAddition("nothing", orders.ParsePlain, data)
	withExtra := append([]byte(`{"unlisted":"value",`), data[1:]...)

	table(fmt.Sprintf("One more keyword: cost relative to a plain schema, on a document of %d KB", len(data)/1000),
		"added", "ParseT", "Validate")
	for _, a := range []addition{
		newAddition("`minProperties` at the root", orders.ParseCounted, data),
		newAddition("`if`/`then` at the root", orders.ParseConditional, data),
		newAddition("`dependentRequired`", orders.ParseDependent, data),
		newAddition("`anyOf` of `required`", orders.ParseEither, data),
		newAddition("`not` of `required`, on the items", orders.ParseNegated, data),
		newAddition("items that are a `oneOf` without a tag", orders.ParseMixed, data),
		newAddition("one entry in `Extra`", orders.ParsePlain, withExtra),
	} {
		t := race.Run(s.Options, plain.parse, a.parse, plain.validate, a.validate)
		row(a.name, ratio(t[0].SpeedOver(t[1])), ratio(t[2].SpeedOver(t[3])))
	}
	return nil
}
