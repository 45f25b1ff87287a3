package ts

import (
	"slices"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
)

// fewMembers is how many members are looked up faster than an object is gone through.
const fewMembers = 8

// object checks value, which is an object.
func (w *checkWriter) object(n *graph.Node, rest *checks.Unevaluated) block {
	r := n.Object
	required := make(map[string]bool, len(r.Required))
	for _, name := range r.Required {
		required[name] = true
	}
	b := w.tags(r, required, "value")
	walk := call("guard.isJsonObject", "value", "depth")
	byName := r.Additional == nil && r.Names == nil && len(r.Patterns) == 0 && r.MinProperties == 0 && r.MaxProperties == nil
	switch {
	case byName && (len(r.Properties) == 0 || n.Types == 0 && len(r.Properties) <= fewMembers):
		// Such a schema mostly refines another, which has been through the value already.
		b.require(walk)
		b.add(w.lookUps(r))
	case len(r.Patterns) > 0:
		// More than one schema may apply to a member.
		b.require(walk)
		b.add(w.loop(r, required, known))
	default:
		b.add(w.loop(r, required, "depth + 1"))
	}
	for _, name := range r.Required {
		if required[name] {
			b.require(has(name))
		}
	}
	for _, d := range r.Dependencies {
		var demands []condition
		for _, name := range d.Required {
			demands = append(demands, has(name))
		}
		if d.Schema != nil {
			demands = append(demands, w.called(d.Schema, "value", known))
		}
		b.require(or(has(d.Name).not(), and(demands...)))
	}
	if rest != nil {
		b.add(w.unevaluated(rest))
	}
	return b
}

// objectTest says that value is an object, given that it is then held to the rules.
func objectTest(r graph.ObjectRules, depth string) condition {
	if len(r.Required) > 0 {
		return call("guard.isKeyed", "value", depth)
	}
	return call("guard.isObject", "value", depth)
}

func has(name string) condition { return call("guard.has", "value", quote(name)) }

// tags refuses an object early by its first constant member, which is how most branches of a union
// fail. The member is checked again with the others.
func (w *checkWriter) tags(r graph.ObjectRules, required map[string]bool, v string) block {
	for _, p := range r.Properties {
		if values := checks.Listed(p.Schema.Referent()); required[p.Name] && len(values) == 1 && values[0].Kind == source.String && !inherited[p.Name] {
			return block{"if (" + v + "[" + quote(p.Name) + "] !== " + literal(values[0]) + ") return false;"}
		}
	}
	return nil
}

func (w *checkWriter) lookUps(r graph.ObjectRules) block {
	var b block
	for i, p := range r.Properties {
		v := "member"
		if len(r.Properties) > 1 {
			v += strconv.Itoa(i + 1)
		}
		var check block
		check.require(or(compare(v, "===", "undefined"), w.condition(p.Schema, v, known)))
		b.add(check.declaring(v, "guard.member(value, "+quote(p.Name)+")"))
	}
	return b
}

// loop goes through the members once. It takes the names that it counts out of required.
func (w *checkWriter) loop(r graph.ObjectRules, required map[string]bool, depth string) block {
	others := isJSON("member", depth)
	if r.Additional != nil {
		others = w.condition(r.Additional, "member", depth)
	}
	// With patterns, a member is additional only once they have all been tried.
	flagged := len(r.Patterns) > 0 && others != always

	var each, cases block
	sized := r.MinProperties > 0 || r.MaxProperties != nil
	if sized {
		each.line("size++;")
	}
	if r.Names != nil {
		each.require(w.called(r.Names, "key", known))
	}
	if flagged {
		each.line("let listed = ", strconv.FormatBool(len(r.Properties) > 0), ";")
	}
	counted := 0
	for _, p := range r.Properties {
		var check block
		check.require(w.condition(p.Schema, "member", depth))
		if required[p.Name] {
			delete(required, p.Name)
			counted++
			check.line("required++;")
		}
		check.line("break;")
		cases.line("case ", quote(p.Name), ":")
		cases.indent(check)
	}
	var unlisted block
	if !flagged {
		unlisted.require(others)
	} else if cases != nil {
		unlisted.line("listed = false;")
	}
	if cases == nil {
		each.add(unlisted)
	} else if unlisted != nil {
		cases.line("default:")
		cases.indent(unlisted)
	}
	each.nest("switch (key)", cases)
	for _, p := range r.Patterns {
		var check block
		check.require(w.condition(p.Schema, "member", depth))
		if flagged {
			check.line("listed = true;")
		}
		each.nest("if ("+w.matcher(p.Pattern)+".test(key))", check)
	}
	if flagged {
		each.require(or(condition{holds: "listed", fails: "!listed"}, others))
	}

	var b block
	if counted > 0 {
		b.line("let required = 0;")
	}
	if sized {
		b.line("let size = 0;")
	}
	b.add(eachMember(each))
	if counted > 0 {
		b.require(compare("required", "===", counted))
	}
	if r.MinProperties > 0 {
		b.require(compare("size", ">=", r.MinProperties))
	}
	if r.MaxProperties != nil {
		b.require(compare("size", "<=", *r.MaxProperties))
	}
	return b
}

func eachMember(body block) block {
	if body == nil {
		return nil
	}
	var b block
	b.nest("for (const key in value)", slices.Concat(block{
		"const member = value[key];",
		"if (!guard.isPresent(value, key, member)) continue;",
	}, body))
	return b
}
