package ts

import (
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// isFixed reports whether a schema is a list or an object that spells out all that it may hold, and
// that no document can reach anywhere near the limit on depth. Its check counts no depth.
func (w *checkWriter) isFixed(n *graph.Node) bool {
	n = n.Referent()
	fixed, ok := w.fixed[n]
	if !ok {
		f := w.reach.Of(n)
		fixed = f.Shallow && !f.Remembered && !hasLogic(n) && checks.Listed(n) == nil && spellsOut(n) &&
			!slices.ContainsFunc(n.Children(), func(child *graph.Node) bool {
				return w.kinds.Of(child)&containers != 0 && !w.isFixed(child)
			})
		w.fixed[n] = fixed
	}
	return fixed
}

// spellsOut reports whether exactly one schema applies to each member or item.
func spellsOut(n *graph.Node) bool {
	switch a, o := n.Array, n.Object; {
	case n.Never:
		return false
	case n.Types == impl.Array:
		return a.Items != nil && len(a.Prefix) == 0 && a.Contains == nil
	case n.Types == impl.Object:
		return o.Additional != nil && len(o.Patterns) == 0 && len(o.Dependencies) == 0 && o.Unevaluated == nil
	}
	return false
}

func (w *checkWriter) fixedBody(n *graph.Node) block {
	var b block
	switch {
	case n.Types == impl.Array:
		b.require(call(w.isArray(), "value"))
		b.add(w.array(n.Array))
	case isRecord(n.Object):
		b.add(w.record(n.Object))
	default:
		b.require(objectTest(n.Object, "0"))
		b.add(w.object(n, nil))
	}
	b.line("return true;")
	return b
}

// isRecord reports whether the rules come to a few listed members and no others.
func isRecord(r graph.ObjectRules) bool {
	unlisted := func(name string) bool {
		return !slices.ContainsFunc(r.Properties, func(p graph.Property) bool { return p.Name == name })
	}
	return len(r.Properties) > 0 && len(r.Properties) <= fewMembers && !slices.ContainsFunc(r.Required, unlisted) &&
		r.Additional.Referent().Never && r.Names == nil && r.MinProperties == 0 && r.MaxProperties == nil
}

// record checks a small closed object, where calls and loads are most of the cost. So it calls no
// helper, which V8 would check to be the same function each time, and it loads members by their
// names, which is faster than by the loop's key. V8 drops the test for an own member in this form.
func (w *checkWriter) record(r graph.ObjectRules) block {
	// No Date or Map has members of its own, so required ones keep those out.
	isPlain := call(w.isArray(), "value").not()
	if len(r.Required) == 0 {
		isPlain = or(compare("value.constructor", "===", "Object"), call("guard.isRecord", "value"))
	}
	var b, each, cases block
	b.require(and(compare("typeof value", "===", `"object"`), compare("value", "!==", "null"), isPlain))
	b.line("const members = value as guard.Members;")
	required := map[string]bool{}
	for _, name := range r.Required {
		required[name] = true
	}
	b.add(w.tags(r, required, "members"))

	for _, p := range r.Properties {
		var check block
		if valid := w.condition(p.Schema, "member", "depth + 1"); required[p.Name] {
			check.require(valid)
			check.line("required++;")
		} else {
			check.require(or(compare("member", "===", "undefined"), valid))
		}
		check.line("break;")
		cases.nest("case "+quote(p.Name)+":", check.declaring("member", "members["+quote(p.Name)+"]"))
	}
	cases.line("default:")
	cases.indent(block{"if (members[key] !== undefined) return false;"})
	each.line("if (!Object.prototype.hasOwnProperty.call(members, key)) continue;")
	each.nest("switch (key)", cases)

	if len(required) > 0 {
		b.line("let required = 0;")
	}
	b.nest("for (const key in members)", each)
	if len(required) > 0 {
		b.require(compare("required", "===", len(required)))
	}
	return b
}
