package docs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/markdown"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// addBody adds all of a type's section but its heading and its description.
func (p *page) addBody(d *model.Decl) {
	own := ownUse(d)
	var facts, rules []string
	if _, isAlias := d.Shape.(*model.Ref); !isAlias {
		facts, rules = p.facts(own), p.rules(own)
	}
	if limit := d.Node.MaxBodyBytes; limit > 0 {
		facts = append(facts, "A whole document has at most "+count(limit, "byte")+".")
	}
	facts = append(facts, annotations(d.Node)...)
	p.add(strings.Join(append([]string{p.lead(d)}, facts...), " "))

	switch s := d.Shape.(type) {
	case *model.Struct:
		p.addMembers(d, s)
	case *model.Tuple:
		p.addItems(d, s)
	case *model.Union:
		p.addVariants(s)
	default:
		p.addValues(model.Values(s))
	}
	if len(rules) > 0 {
		p.add("Rules:")
		p.add("- " + strings.Join(rules, "\n- "))
	}
	p.addExample(d)
	p.addUsers(d)
}

// lead returns the sentences that say what kind of value a type is.
func (p *page) lead(d *model.Decl) string {
	switch s := d.Shape.(type) {
	case *model.Struct:
		return p.leadOfStruct(d, s)
	case *model.Tuple:
		if s.Rest == nil {
			return "An array with these items, and no more."
		}
		return "An array that starts with these items."
	case *model.Union:
		return leadOfUnion(d, s)
	case *model.Enum:
		return "One of these values."
	case *model.Ref:
		return "The same as " + p.typeOfShape(s) + "."
	case *model.String:
		if len(s.Known) > 0 {
			return "A string. The schema names these values, and allows others."
		}
	}
	return "Type: " + p.typeOfShape(d.Shape) + "."
}

func (p *page) leadOfStruct(d *model.Decl, s *model.Struct) string {
	lead := "An object"
	var bases []string
	for _, base := range d.Bases {
		bases = append(bases, p.link(base))
	}
	if bases != nil {
		lead += " that extends " + list(bases, "and")
	}
	if s.Null {
		lead += ", or null"
	}
	lead += "."
	if s.NonObject != 0 {
		lead += " The schema also accepts any " + kindNames(s.NonObject) + "."
	}
	if len(s.Forbidden) > 0 {
		lead += " It must not have " + list(codes(s.Forbidden), "or") + "."
	}
	isOpen := slices.ContainsFunc(s.Extras, func(e *model.Extra) bool { return len(e.Patterns) == 0 })
	switch {
	case !isOpen && len(s.Fields)+len(s.Extras) == 0:
		lead += " It has no members."
	case !isOpen:
		lead += " It has no members but these."
	case slices.ContainsFunc(s.Extras, takesAnything):
		lead += " It may have members that are not listed."
	}
	return lead
}

func takesAnything(e *model.Extra) bool {
	_, isAny := e.Value.Shape.(*model.Any)
	return isAny && len(e.Patterns) == 0 && (e.Value.Schema == nil || e.Value.Schema.IsTrue())
}

func leadOfUnion(d *model.Decl, s *model.Union) string {
	lead := "One of these variants."
	hasOneOf := slices.ContainsFunc(graph.Closure(d.Schema), func(n *graph.Node) bool { return len(n.OneOf) > 0 })
	mayOverlap := slices.ContainsFunc(s.Cases, func(c *model.Case) bool { return len(c.Variants) > 1 && !c.Tagged })
	if hasOneOf && mayOverlap {
		lead = "Exactly one of these variants."
	}
	if tag := tagOf(s); tag != "" {
		lead += " The member " + markdown.Code(tag) + " tells them apart."
	}
	return lead
}

func tagOf(s *model.Union) string {
	for _, c := range s.Cases {
		if c.Tagged {
			return c.Tag
		}
	}
	return ""
}

func (p *page) addMembers(d *model.Decl, s *model.Struct) {
	var rows [][]string
	for _, f := range s.Fields {
		rows = append(rows, p.row(markdown.Code(f.Name), d, f))
	}
	for _, e := range s.Extras {
		if takesAnything(e) {
			continue
		}
		name := "any other"
		if len(e.Patterns) > 0 {
			var patterns []string
			for _, pattern := range e.Patterns {
				patterns = append(patterns, markdown.Code(pattern.Source))
			}
			name = "any that matches " + list(patterns, "or")
		}
		rows = append(rows, []string{name, p.typeOf(e.Value), "", p.describe(e.Value, docOfUse(e.Value), "")})
	}
	p.add(markdown.Table([]string{"Member", "Type", "Required", "Description"}, rows))
}

func (p *page) addItems(d *model.Decl, s *model.Tuple) {
	var rows [][]string
	for i, f := range s.Items {
		rows = append(rows, p.row(strconv.Itoa(i), d, f))
	}
	if s.Rest != nil {
		rows = append(rows, []string{"any later", p.typeOf(*s.Rest), "", p.describe(*s.Rest, docOfUse(*s.Rest), "")})
	}
	p.add(markdown.Table([]string{"Index", "Type", "Required", "Description"}, rows))
}

func (p *page) row(label string, owner *model.Decl, f *model.Field) []string {
	notes := annotations(f.Nodes...)
	if f.Conditional {
		notes = append(notes, "The schema has this member only in some cases.")
	}
	return []string{label, p.typeOf(f.Use), whenRequired(owner.Schema, f), p.describe(f.Use, f.Doc, f.Name, notes...)}
}

func (p *page) addVariants(s *model.Union) {
	var rows [][]string
	for _, v := range s.Variants {
		rows = append(rows, []string{p.typeOf(v.Use), strings.Join(literals(v.Tags), ", "), p.describe(v.Use, v.Doc, v.Label)})
	}
	p.add(markdown.Table([]string{"Variant", markdown.Code(tagOf(s)), "Description"}, rows))
}

func (p *page) addValues(values []*model.EnumValue) {
	var rows [][]string
	var all []string
	for _, v := range values {
		rows = append(rows, []string{literal(v.Value), paragraphs(v.Doc, v.Value.Text)})
		all = append(all, literal(v.Value))
	}
	if slices.ContainsFunc(values, isDescribed) {
		p.add(markdown.Table([]string{"Value", "Description"}, rows))
	} else {
		p.add(strings.Join(all, ", "))
	}
}

func isDescribed(v *model.EnumValue) bool { return v.Doc != model.Doc{} }

// docOfUse returns the text of a place that has no Doc of its own, unless the section of its type has that.
func docOfUse(u model.Use) model.Doc {
	if u.Schema == nil || u.Decl() != nil {
		return model.Doc{}
	}
	return model.Doc{Title: u.Schema.Title, Description: u.Schema.Description, Deprecated: u.Schema.Deprecated}
}

// describe returns a table's cell about a value: the schema's own text, and below it what the schema demands.
func (p *page) describe(u model.Use, doc model.Doc, name string, notes ...string) string {
	demands := strings.Join(slices.Concat(p.facts(u), p.rules(u), notes), " ")
	return strings.TrimSpace(paragraphs(doc, name) + "\n" + demands)
}

// annotations returns the sentences for what the schemas of a value say beside validity. The last default counts.
func annotations(nodes ...*graph.Node) (sentences []string) {
	parts := graph.Closure(nodes...)
	for _, n := range slices.Backward(parts) {
		if n.Default != nil {
			sentences = append(sentences, "The default is "+literal(n.Default)+".")
			break
		}
	}
	if slices.ContainsFunc(parts, func(n *graph.Node) bool { return n.ReadOnly }) {
		sentences = append(sentences, "Read-only.")
	}
	if slices.ContainsFunc(parts, func(n *graph.Node) bool { return n.WriteOnly }) {
		sentences = append(sentences, "Write-only.")
	}
	return sentences
}

func (p *page) addUsers(d *model.Decl) {
	const most = 12
	users := p.usedIn[d]
	var links []string
	for _, user := range users[:min(most, len(users))] {
		links = append(links, p.link(user))
	}
	if len(users) > most {
		links = append(links, strconv.Itoa(len(users)-most)+" more")
	}
	if links != nil {
		p.add("Used in " + list(links, "and") + ".")
	}
}
