package stream

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// The rules here each look at a claim's own keywords. They return a fault only where no continuation can mend it.

// engineFault returns the first violation of a text that stands for the node, or nil.
func (w *watch) engineFault(s *impl.Schema, text []byte) *fault {
	var invalid *schemart.ValidationError
	if !errors.As(impl.Validate(s, text), &invalid) {
		return nil
	}
	v := invalid.Violations[0]
	f := &fault{node: w.node, keyword: v.Keyword, location: v.SchemaLocation, demand: v.Message}
	if cut := strings.Index(v.Message, "; got "); cut >= 0 {
		f.demand, f.got = v.Message[:cut], v.Message[cut+len("; got "):]
	}
	if w.isSecret {
		f.got = ""
	}
	return f
}

func (w *watch) fault(c *claim, keyword, demand string) *fault {
	return &fault{node: w.node, keyword: keyword, location: c.schema.At + "/" + keyword, demand: demand}
}

// kinds has, for each, what a message calls it, a value, and what the JSON of a value may start with.
var kinds = map[impl.Kinds]struct{ name, sample, starts string }{
	impl.Null: {"null", "null", "n"}, impl.Boolean: {"a boolean", "true", "tf"}, impl.Number: {"a number", "0", "-0123456789"},
	impl.String: {"a string", `""`, ""}, impl.Array: {"an array", "[]", "["}, impl.Object: {"an object", "{}", "{"},
}

func (w *watch) kindFault(c *claim) *fault {
	s, kind := c.schema, w.node.kind
	lacksKind := func(listed *impl.Values) bool {
		if listed == nil || kind == impl.String {
			return listed != nil && len(listed.Strings) == 0
		}
		return !slices.ContainsFunc(listed.Others, func(text string) bool { return strings.Contains(kinds[kind].starts, text[:1]) })
	}
	if !s.Never && (s.Type == 0 || s.Type&kind != 0) && !lacksKind(s.Const) && !lacksKind(s.Enum) {
		return nil
	}
	refusing := &impl.Schema{At: s.At, Never: s.Never, Type: s.Type, Const: s.Const, Enum: s.Enum}
	f := w.engineFault(refusing, []byte(kinds[kind].sample))
	if f != nil && f.got != "" {
		f.got = kinds[kind].name
	}
	return f
}

// prefixFault is for an incomplete string.
func (w *watch) prefixFault(c *claim) *fault {
	s, n := c.schema, w.node
	if s.String != nil && s.String.MaxLength.Set && n.length > s.String.MaxLength.N {
		return w.fault(c, "maxLength", "must have at most "+counted(s.String.MaxLength.N, "character"))
	}
	startsNone := func(listed *impl.Values) bool {
		if listed == nil {
			return false
		}
		i, _ := slices.BinarySearch(listed.Strings, n.text)
		return i == len(listed.Strings) || !strings.HasPrefix(listed.Strings[i], n.text)
	}
	if startsNone(s.Const) || startsNone(s.Enum) {
		return w.engineFault(&impl.Schema{At: s.At, Const: s.Const, Enum: s.Enum}, impl.AppendQuoted(nil, n.text+"…"))
	}
	return nil
}

// excess is for an object or an array that has just got a child.
func (w *watch) excess(c *claim, child *node) *fault {
	array, object := c.schema.Array, c.schema.Object
	switch {
	case w.node.kind == impl.Array && array != nil && array.MaxItems.Set && child.position >= array.MaxItems.N:
		return w.fault(c, "maxItems", "must have at most "+counted(array.MaxItems.N, "item"))
	case w.node.kind == impl.Array || object == nil:
		return nil
	case object.MaxProperties.Set && child.position >= object.MaxProperties.N:
		return w.fault(c, "maxProperties", "must have at most "+counted(object.MaxProperties.N, "member"))
	case object.Names != nil:
		if f := w.engineFault(object.Names, impl.AppendQuoted(nil, child.key)); f != nil {
			f.member, f.demand = &child.key, "its name "+f.demand
			f.keyword, f.location = "propertyNames", c.schema.At+"/propertyNames"
			return f
		}
	}
	return w.nameFault(c, child.key, true)
}

// shortfall is for a complete object or array.
func (w *watch) shortfall(c *claim) *fault {
	n, array, object := w.node, c.schema.Array, c.schema.Object
	switch {
	case n.kind == impl.Array && array != nil && len(n.children) < array.MinItems:
		return w.fault(c, "minItems", "must have at least "+counted(array.MinItems, "item"))
	case n.kind == impl.Array || object == nil:
		return nil
	case len(n.children) < object.MinProperties:
		return w.fault(c, "minProperties", "must have at least "+counted(object.MinProperties, "member"))
	}
	for _, name := range object.Required {
		if !n.has(name) {
			return w.fault(c, "required", "must have the member "+string(impl.AppendQuoted(nil, name)))
		}
	}
	return nil
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// naming is the names that a claim allows.
type naming struct {
	// keyword is the one that closes the object, or empty if it is open.
	keyword string
	// listing has the rules whose properties and patterns allow a name.
	listing []*impl.ObjectRules
}

func namingOf(c *claim) *naming {
	own := c.schema.Object
	switch {
	case own != nil && own.Additional != nil && own.Additional.Never:
		return &naming{"additionalProperties", []*impl.ObjectRules{own}}
	case own == nil || own.Unevaluated == nil || !own.Unevaluated.Never:
		return &naming{}
	}
	closed := &naming{keyword: "unevaluatedProperties"}
	seen := map[*claim]bool{}
	for queue := []*claim{c}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		queue = append(queue, queue[0].within()...)
		r := queue[0].schema.Object
		if r == nil {
			continue
		}
		takesAny := func(s *impl.Schema) bool { return s != nil && !s.Never }
		if takesAny(r.Additional) || takesAny(r.Unevaluated) || r.Dependencies != nil {
			return &naming{}
		}
		closed.listing = append(closed.listing, r)
	}
	return closed
}

// nameFault refuses a member's name that a closed object lacks, or the start of one.
func (w *watch) nameFault(c *claim, name string, isWhole bool) *fault {
	if c.naming == nil {
		c.naming = namingOf(c)
	}
	mayMatch := func(p impl.PatternProperty) bool {
		if !isWhole {
			return true
		}
		matched, decided := p.Pattern.Matcher.Test(name)
		return matched || !decided
	}
	allows := func(r *impl.ObjectRules) bool {
		i, found := searchProperties(r, name)
		startsOne := !isWhole && i < len(r.Properties) && strings.HasPrefix(r.Properties[i].Name, name)
		return found || startsOne || slices.ContainsFunc(r.Patterns, mayMatch)
	}
	if c.naming.keyword == "" || slices.ContainsFunc(c.naming.listing, allows) {
		return nil
	}
	if !isWhole {
		name += "…"
	}
	f := w.fault(c, c.naming.keyword, "unknown member "+quoted(name)+c.naming.advice(name))
	f.member = &name
	return f
}

func (n *naming) advice(name string) string {
	var known []string
	for _, r := range n.listing {
		for _, p := range r.Properties {
			if !p.Schema.Never && !slices.Contains(known, p.Name) {
				known = append(known, p.Name)
			}
		}
	}
	if nearest, ok := impl.Nearest(name, known); ok {
		return "; did you mean " + quoted(nearest) + "?"
	}
	const mostNames = 20
	if len(known) == 0 || len(known) > mostNames {
		return ""
	}
	for i := range known {
		known[i] = quoted(known[i])
	}
	return "; allowed are " + strings.Join(known, ", ")
}

// quoted shows the start of a name.
func quoted(name string) string { return fmt.Sprintf("%.80q", name) }
