package docs

import (
	"cmp"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/schemagen-go/schemagen/gen/internal/emit/markdown"
	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// page is the reference of one schema file.
type page struct {
	*book
	unit     *model.Unit
	path     string
	sections []*model.Decl
	blocks   []string
}

// add adds a paragraph, a table or the like, unless it is empty.
func (p *page) add(block string) {
	if block != "" {
		p.blocks = append(p.blocks, strings.TrimSuffix(block, "\n"))
	}
}

// print returns the page. The section of the root, if there is one, opens it.
func (p *page) print() string {
	sections := p.sections
	if root := p.unit.Root; root != nil {
		p.add("# " + markdown.Text(p.name(root)))
		p.add(paragraphs(root.Doc(), p.name(root)))
		p.addContents()
		p.addBody(root)
		sections = sections[1:]
	} else {
		p.add("# " + markdown.Text(p.title()))
		p.add(markdown.Paragraphs(textOf(p.about().Get("description"))))
		p.addContents()
	}
	p.addOperations()
	for _, d := range sections {
		p.add("## " + markdown.Text(p.name(d)))
		p.add(paragraphs(d.Doc(), p.name(d)))
		p.addBody(d)
	}
	return strings.Join(p.blocks, "\n\n") + "\n"
}

// about returns the object in which a file without a root has its title and its description.
func (p *page) about() *source.Value {
	document := p.unit.Input.Document
	if document.IsDescribed {
		return document.Value.Get("info")
	}
	return document.Value
}

func (p *page) title() string {
	var groups []string
	for _, r := range resourcesOf(p.unit) {
		groups = append(groups, r.Group)
	}
	written := strings.TrimSpace(textOf(p.about().Get("title")))
	return cmp.Or(written, strings.Join(distinct(groups), ", "), p.unit.Input.Document.Name)
}

func textOf(v *source.Value) string {
	if v == nil || v.Kind != source.String {
		return ""
	}
	return v.Text
}

// fewSections is how many a reader finds without a list of them.
const fewSections = 5

// addContents links to the types that the schema names, and on a short page to the inline ones too.
func (p *page) addContents() {
	if len(p.sections) <= fewSections {
		return
	}
	const shortPage = 40
	var links []string
	for _, d := range p.sections {
		isWrittenDefinition := d.Role == model.Definition && !d.Node.Derived
		isListed := isWrittenDefinition || len(p.sections) <= shortPage
		if d != p.unit.Root && isListed {
			links = append(links, p.link(d))
		}
	}
	switch list := strings.Join(links, ", "); {
	case len(links) > shortPage:
		p.add(markdown.Folded(strconv.Itoa(len(links))+" types", list+"\n"))
	case len(links) > 0:
		p.add("Types: " + list + ".")
	}
}

// link returns a type's name, with a link if some page has its section.
func (p *page) link(d *model.Decl) string {
	name := markdown.Text(p.name(d))
	at, hasSection := p.homes[d]
	if !hasSection {
		return name
	}
	file := ""
	if at.page != p {
		file = strings.TrimPrefix(paths.Relative(filepath.Dir(p.path), at.page.path), "./")
	}
	target := url.URL{Path: file}
	return "[" + name + "](" + target.String() + "#" + at.anchor + ")"
}

// paragraphs returns what the schema says of something. A title that only repeats the name is left out.
func paragraphs(doc model.Doc, name string) string {
	var all []string
	if doc.Deprecated {
		all = append(all, "**Deprecated.**")
	}
	isNews := letters(doc.Title) != letters(name) && !strings.HasPrefix(doc.Description, doc.Title)
	if title := markdown.Paragraphs(doc.Title); isNews && title != "" {
		all = append(all, title)
	}
	if description := markdown.Paragraphs(doc.Description); description != "" {
		all = append(all, description)
	}
	return strings.Join(all, "\n\n")
}

// letters returns the letters and digits of a text, in lower case.
func letters(text string) string {
	isOther := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), isOther), "")
}
