package ts

import "github.com/schemagen-go/schemagen/gen/internal/types/checks"

func (w *checkWriter) unevaluated(rest *checks.Unevaluated) block {
	var each, cases block
	for _, name := range rest.Names {
		cases.line("case ", quote(name), ":")
	}
	if cases != nil {
		cases.indent(block{"continue;"})
	}
	each.nest("switch (key)", cases)
	var terms []condition
	for _, p := range rest.Patterns {
		terms = append(terms, call(w.matcher(p)+".test", "key"))
	}
	each.require(or(append(terms, w.condition(rest.Schema, "member", known))...))
	return eachMember(each)
}
