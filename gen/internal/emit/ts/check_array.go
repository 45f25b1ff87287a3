package ts

import (
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// hasUnevaluatedItems reports whether unevaluatedItems may refuse an item.
func hasUnevaluatedItems(n *graph.Node) bool {
	return n.Array.Unevaluated != nil && !n.Array.Unevaluated.IsTrue() && n.Array.Items == nil
}

// array checks value, which is an array.
func (w *checkWriter) array(r graph.ArrayRules) block {
	var b block
	if r.MinItems > 0 {
		b.require(compare("value.length", ">=", r.MinItems))
	}
	if r.MaxItems != nil {
		b.require(compare("value.length", "<=", *r.MaxItems))
	}
	for i, n := range r.Prefix {
		present := always
		if i >= r.MinItems {
			present = compare("value.length", ">", i)
		}
		b.require(or(present.not(), w.condition(n, "value["+strconv.Itoa(i)+"]", "depth + 1")))
	}

	rest := isJSON("item", "depth + 1")
	if r.Items != nil {
		rest = w.condition(r.Items, "item", "depth + 1")
	}
	if rest == never {
		b.require(compare("value.length", "<=", len(r.Prefix)))
	} else {
		var each block
		each.require(rest)
		if each.mentions("item") {
			each = append(block{"const item: unknown = value[i];"}, each...)
		}
		b.nest("for (let i = "+strconv.Itoa(len(r.Prefix))+"; i < value.length; i++)", each)
	}

	if r.Unique {
		b.require(call("guard.isUnique", "value"))
	}
	if r.Contains != nil {
		b.add(w.contains(r))
	}
	return b
}

func (w *checkWriter) contains(r graph.ArrayRules) block {
	least := 1
	if r.MinContains != nil {
		least = *r.MinContains
	}
	var bounds []condition
	if least > 0 {
		bounds = append(bounds, compare("contained", ">=", least))
	}
	if r.MaxContains != nil {
		bounds = append(bounds, compare("contained", "<=", *r.MaxContains))
	}
	if r.MaxContains != nil && *r.MaxContains == least {
		bounds = []condition{compare("contained", "===", least)}
	}
	if bounds == nil {
		return nil
	}
	var b block
	switch c := w.condition(r.Contains, "item", known); c {
	case always:
		b.line("const contained = value.length;")
	case never:
		b.line("const contained: number = 0;")
	default:
		b.line("let contained = 0;")
		b.nest("for (const item of value)", block{"if (" + c.holds + ") contained++;"})
	}
	b.require(and(bounds...))
	return b
}
